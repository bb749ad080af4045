package dev.tieout.internal.insight;

import dev.tieout.Analysis.Movement;
import dev.tieout.Analysis.Split;
import dev.tieout.registry.Metric;
import dev.tieout.text.Phrases;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Judges how much a split tells of a metric's change, and says no more than that. */
record Causes(Metric metric, boolean isRatio) {
    private static final int FEW = 3;
    private static final double LARGE_GROUP = 0.05;
    private static final double OUT_OF_STEP = 0.2;
    private static final double LEAST_PACE = 0.25;
    private static final double MOSTLY = 2.0 / 3;
    private static final double ROUNDING = 0.01;
    /** That a change is broad tells more than a split whose leaders stand out by less than this. */
    private static final double BROAD = 0.25;

    /** From -1, for groups that cannot account for the whole, to 1. */
    double weight(Split split) {
        if (isUnweighted(split)) {
            return -1;
        }
        return isBroad(split) ? BROAD : Math.max(concentration(split), mixShare(split));
    }

    private boolean isUnweighted(Split split) {
        return isRatio && split.mix() == null;
    }

    /** The share of all movement that lies in the few largest groups, beyond what so many groups would have by chance. */
    private static double concentration(Split split) {
        List<Movement> groups = split.contributors();
        int few = Math.min(FEW, Math.max(1, groups.size() / FEW));
        double gross = sum(groups, group -> Math.abs(change(group)));
        return gross == 0
                ? 0
                : sum(groups.subList(0, few), group -> Math.abs(change(group))) / gross - (double) few / groups.size();
    }

    /** A shift between one dimension's groups shows in every other dimension as a change of rates, and so is the cause. */
    private double mixShare(Split split) {
        if (!isRatio
                || split.mix() == null
                || split.rate() == null
                || split.mix().signum() == 0) {
            return 0;
        }
        double mix = split.mix().abs().doubleValue();
        double share = mix / (mix + split.rate().abs().doubleValue());
        return share >= MOSTLY ? share : 0;
    }

    /** Where all groups move in step, the largest moves most, and that makes it no cause. */
    private boolean isBroad(Split split) {
        List<Movement> groups = split.contributors();
        double base = sum(groups, Causes::before);
        double change = sum(groups, Causes::change);
        if (isRatio || base <= 0 || change == 0) {
            return false;
        }
        double pace = change / base;
        List<Movement> large = groups.stream()
                .filter(group -> before(group) >= LARGE_GROUP * base)
                .toList();
        return large.size() > 1
                && large.stream().allMatch(group -> change(group) / before(group) / pace >= LEAST_PACE)
                && sum(groups, group -> Math.abs(change(group) - pace * before(group))) / 2
                        <= OUT_OF_STEP * Math.abs(change);
    }

    /** The group that moved most in the direction of the whole, and the parts of the change. It starts in lower case. */
    String sentence(Split split, int direction, BigDecimal change) {
        Movement leader = split.contributors().stream()
                .filter(group -> group.change().signum() == direction)
                .findFirst()
                .orElse(split.contributors().get(0));
        String by = "by " + Prose.name(split.dimension()) + ", ";
        String amount = " (" + Phrases.signed(leader.change(), metric) + ")";
        if (isUnweighted(split)) {
            return by + "the groups cannot be weighed against each other, so none is named as a cause.";
        }
        if (Phrases.rounded(leader.change(), metric).signum() == 0) {
            return by + "no group moved it.";
        }
        if (!isRatio && !accountsFor(split, change)) {
            return by + leader.slice() + " changed most" + amount + ", but the groups do not add up to the whole.";
        }
        List<String> parts = new ArrayList<>();
        BiConsumer<String, @Nullable BigDecimal> part = (word, value) ->
                parts.addAll(value == null ? List.of() : List.of(word + " " + Phrases.signed(value, metric)));
        part.accept("volume", split.volume());
        part.accept("rate", split.rate());
        part.accept("mix", split.mix());
        String who = isBroad(split)
                ? "the groups moved roughly in step, led by " + leader.slice() + amount
                : leader.slice() + (direction == 0 ? " moved most" : " moved it most") + amount;
        return by
                + who
                + (parts.isEmpty() ? "." : ", and the change is " + Prose.list(parts, "and") + ".")
                + (mixShare(split) > 0
                        ? " That is mostly mix: the groups' shares moved more than their own figures."
                        : "");
    }

    /** A customer who moves between two shops changes the count of each, and not the whole. */
    private static boolean accountsFor(Split split, BigDecimal change) {
        List<Movement> groups = split.contributors();
        return Math.abs(sum(groups, Causes::change) - change.doubleValue())
                <= ROUNDING * sum(groups, group -> Math.abs(change(group)));
    }

    private static double before(Movement group) {
        return group.before() == null ? 0 : group.before().doubleValue();
    }

    private static double change(Movement group) {
        return group.change().doubleValue();
    }

    private static double sum(List<Movement> groups, ToDoubleFunction<Movement> figure) {
        return groups.stream().mapToDouble(figure).sum();
    }
}
