package dev.tieout.results;

import dev.tieout.Analysis;
import dev.tieout.Analysis.Movement;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shortens a table of causes so that it still adds up. */
public final class Contributors {
    private Contributors() {}

    /** At most so many rows: the largest groups, and the rest as one. The levels of a ratio's groups have no sum. */
    public static List<Movement> top(Analysis.Split split, int most) {
        List<Movement> all = split.contributors();
        if (all.size() <= most) {
            return all;
        }
        List<Movement> rest = all.subList(most - 1, all.size());
        boolean levelsAddUp = split.mix() == null || split.volume() != null;
        Movement others = new Movement(
                all.get(0).metric(),
                rest.size() + " others",
                levelsAddUp ? sum(rest, Movement::before) : null,
                levelsAddUp ? sum(rest, Movement::after) : null,
                sum(rest, Movement::change),
                null);
        return Stream.concat(all.stream().limit(most - 1), Stream.of(others)).toList();
    }

    /** Whether the groups' changes make the whole's, so that some of them may be summed. */
    public static boolean addUp(Analysis.Split split, Movement whole) {
        BigDecimal gross = sum(split.contributors(), group -> group.change().abs());
        return sum(split.contributors(), Movement::change)
                        .subtract(whole.change())
                        .abs()
                        .compareTo(gross.movePointLeft(3))
                <= 0;
    }

    private static BigDecimal sum(List<Movement> groups, Function<Movement, @Nullable BigDecimal> figure) {
        return groups.stream()
                .flatMap(group -> Stream.ofNullable(figure.apply(group)))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
