package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Units;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lets the rows of a table, or its columns, take from each other what their own labels leave out. */
final class Axis {
    /** Only the order of two periods is asked for, so any year will do where none is known. */
    private static final Period ANY_YEAR = new Period(LocalDate.of(2025, 1, 1), LocalDate.of(2026, 1, 1));

    private static final int LINES_BACK = 40;
    private static final Pattern EXCHANGE = Pattern.compile("(?i)\\b(exchange|fx|translation|currency)\\b");

    private final List<Line> lines;
    private final Periods periods;
    private final List<Option<Period>> context;
    private final Map<String, Long> repeats;

    private Axis(List<Line> lines, Periods periods, List<Option<Period>> context) {
        this.lines = lines;
        this.periods = periods;
        this.context = context.isEmpty() ? Option.only(ANY_YEAR) : context;
        this.repeats = lines.stream().collect(Collectors.groupingBy(line -> line.words, Collectors.counting()));
    }

    static void link(List<Line> lines, Periods periods, List<Option<Period>> context) {
        Axis axis = new Axis(lines, periods, context);
        Set<Token> current = lines.stream()
                .map(line -> line.terms.time)
                .filter(time -> time.stream().noneMatch(Relative::isEarlier))
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        // A period that also heads the actuals is the one that "Prior year" counts back from.
        lines.stream()
                .map(line -> line.terms.time)
                .filter(time -> time.stream().anyMatch(Relative::isEarlier))
                .forEach(time -> time.replaceAll(
                        token -> token.is(Token.PERIOD) && current.contains(token) ? Periods.inherited(token) : token));
        for (int index = 1; index < lines.size(); index++) {
            Line line = lines.get(index);
            List<Line> before = lines.subList(Math.max(0, index - LINES_BACK), index);
            if (!line.standsAlone && !axis.linkMovement(index)) {
                if (isDerived(line.terms) && line.sections.equals(lines.get(index - 1).sections)) {
                    axis.inherit(line, before);
                }
                if (line.terms.comparison != null && !line.terms.hasBase()) {
                    axis.findBase(line, before);
                }
                dateThePlan(line, before);
            }
            if (line.isTotal() || line.terms.average) {
                line.parts = axis.parts(index);
            }
        }
        axis.findNeighbours();
    }

    /** "Budget", "Variance" and "Prior year" say nothing without the line before them. */
    private static boolean isDerived(Terms terms) {
        return !terms.hasName()
                && terms.unknown.isEmpty()
                && !terms.total
                && !terms.whole
                && !terms.average
                && (terms.plan != null
                        || terms.actual
                        || terms.isCalculated()
                        || terms.cumulative
                        || !terms.excluded.isEmpty()
                        || terms.time.stream().anyMatch(token -> !token.is(Token.PERIOD)));
    }

    private void inherit(Line line, List<Line> before) {
        Terms own = line.terms;
        Line last = before.get(before.size() - 1);
        own.metrics.addAll(last.terms.metrics);
        own.values.addAll(last.terms.values);
        own.unknown.addAll(last.terms.unknown);
        own.loss = last.terms.loss;
        if (own.excluded.isEmpty()) {
            own.excluded.addAll(last.terms.excluded);
        }
        if (own.cumulative && own.plan == null && !own.actual && own.comparison == null) {
            own.plan = last.terms.plan;
            own.comparison = last.terms.comparison;
            own.basePlan = last.terms.basePlan;
        }
        own.cumulative |= last.terms.cumulative && own.isCalculated();
        own.monthsOfAverage = Math.max(own.monthsOfAverage, last.terms.monthsOfAverage);
        line.parents = last.parents;
        if (last.terms.hasName() || !last.terms.time.isEmpty()) {
            line.guess = "that '" + line.words + "' goes with '" + last.words + "'";
        }
        own.units = own.units.equals(Units.NONE) ? last.terms.units : own.units;
        line.label = last.label;
        boolean bare = own.percent && own.comparison == null && own.percentOf == null && !own.share && !own.margin;
        if (bare && last.terms.comparison != null) {
            own.comparison = last.terms.comparison;
        }
        boolean ofPlan = own.percentOf != null && own.percentOf.is(Token.PLAN);
        if (own.percent && own.comparison == null && own.plan == null && !ofPlan) {
            own.plan = last.terms.plan;
        }
        if (last.terms.isBareTotal() && !last.terms.isDated() && !own.isDated()) {
            own.total = true;
        } else if (own.time.stream().noneMatch(token -> token.is(Token.PERIOD))) {
            boolean spans = own.time.stream().anyMatch(token -> !Relative.isEarlier(token));
            boolean sameFigure = own.percent && own.comparison == null && own.time.isEmpty();
            Line source = sameFigure || repeats.getOrDefault(line.words, 0L) > 1 ? last : latest(before);
            own.time.addAll(
                    0,
                    source.terms.time.stream()
                            .filter(token ->
                                    token.is(Token.PERIOD) || (!spans && (sameFigure || !Relative.isEarlier(token))))
                            .map(token -> token.is(Token.PERIOD) ? Periods.inherited(token) : token)
                            .toList());
        }
    }

    /** "Net movement" between an opening and a closing balance is the change in that balance. */
    private boolean linkMovement(int index) {
        Line line = lines.get(index);
        Terms own = line.terms;
        Optional<Line> opening =
                lines.subList(Math.max(0, index - LINES_BACK), Math.min(lines.size(), index + 2)).stream()
                        .filter(other -> other.terms.opening && other.sections.equals(line.sections))
                        .reduce((farther, nearer) -> nearer);
        if (!own.isChange() || own.hasBase() || own.percent || !own.unknown.isEmpty() || opening.isEmpty()) {
            return false;
        }
        if (!own.hasName()) {
            own.metrics.addAll(opening.get().terms.metrics);
            own.values.addAll(opening.get().terms.values);
            own.unknown.addAll(opening.get().terms.unknown);
        }
        own.baseTime.add(Relative.PRIOR_PERIOD.token());
        line.guess = "that '" + line.words + "' is all of the change in the balance";
        if (lines.stream().anyMatch(other -> EXCHANGE.matcher(other.words).find())) {
            line.obstacle = "It may leave out the effect of exchange rates, which the balances take in.";
        }
        return true;
    }

    /** "Remaining" or "% used" after the year's budget holds the actual so far against that budget. */
    private static void dateThePlan(Line line, List<Line> before) {
        Terms own = line.terms;
        boolean ofPlan = own.basePlan != null || (own.percentOf != null && own.percentOf.is(Token.PLAN));
        Optional<Line> plan = last(before, other -> other.terms.plan != null && !other.terms.isCalculated());
        Optional<Line> actual = last(
                before,
                other -> other.terms.plan == null
                        && !other.terms.isCalculated()
                        && other.terms.time.stream().noneMatch(Relative::isEarlier));
        if (ofPlan
                && plan.isPresent()
                && actual.isPresent()
                && isForTheYear(plan.get())
                && !isForTheYear(actual.get())) {
            own.time.clear();
            own.time.addAll(actual.get().terms.time);
            own.baseTime.clear();
            own.baseTime.add(Relative.WHOLE_YEAR.token());
            line.guess = "that it holds '" + actual.get().words + "' against '" + plan.get().words + "'";
        }
    }

    private static boolean isForTheYear(Line line) {
        return line.terms.time.stream().anyMatch(token -> token.is(Relative.WHOLE_YEAR.name()))
                || line.words.matches("(?i)(FY ?(20)?\\d\\d|20\\d\\d) ?\\p{L}*");
    }

    private static Optional<Line> last(List<Line> lines, Predicate<Line> wanted) {
        return lines.stream().filter(wanted).reduce((earlier, later) -> later);
    }

    /** Of those that end last, the nearest. */
    private Line latest(List<Line> candidates) {
        return candidates.stream()
                .reduce((best, next) -> end(next).isBefore(end(best)) ? best : next)
                .orElseThrow();
    }

    private LocalDate end(Line line) {
        return periods.apply(context, line.terms.time, true, "").stream()
                .map(period -> period.value().end())
                .findFirst()
                .orElse(LocalDate.MIN);
    }

    /** A variance is against the plan before it, or else between the last two actuals. */
    private void findBase(Line line, List<Line> before) {
        Terms own = line.terms;
        Terms last = before.get(before.size() - 1).terms;
        List<Line> levels = before.stream()
                .filter(other -> !other.terms.isCalculated() && other.sections.equals(line.sections))
                .filter(other -> other.terms.metrics.equals(own.metrics) && other.terms.values.equals(own.values))
                .toList();
        if (last.comparison != null && last.hasBase() && own.percent != last.percent) {
            own.comparison = own.comparison == Comparison.VARIANCE ? last.comparison : own.comparison;
            own.basePlan = last.basePlan;
            own.baseTime.addAll(last.baseTime);
            own.time.clear();
            own.time.addAll(last.time);
            return;
        }
        if (levels.size() < 2) {
            return;
        }
        line.guess = "what '" + line.words + "' compares";
        Line near = levels.get(levels.size() - 1);
        Line far = levels.get(levels.size() - 2);
        List<Line> actuals =
                levels.stream().filter(other -> other.terms.plan == null).toList();
        Optional<Line> start = startOfSpan(own, latest(levels))
                .flatMap(day -> last(actuals, other -> end(other).equals(day)));
        if (own.isChange() && start.isPresent()) {
            own.time.clear();
            own.time.addAll(latest(actuals).terms.time);
            own.baseTime.addAll(start.get().terms.time);
        } else if (near.terms.plan != null || (far.terms.plan != null && end(far).equals(end(near)))) {
            own.basePlan = near.terms.plan == null ? far.terms.plan : near.terms.plan;
        } else if (actuals.size() > 1 && !end(actuals.get(actuals.size() - 2)).equals(end(near))) {
            Line other = actuals.get(actuals.size() - 2);
            Line later = latest(List.of(other, near));
            own.time.clear();
            own.time.addAll(later.terms.time);
            own.baseTime.addAll((later.equals(near) ? other : near).terms.time);
        }
    }

    /** The day that "movement in the year" or "in the quarter" counts from, beside balances at dates. */
    private Optional<LocalDate> startOfSpan(Terms change, Line closing) {
        LocalDate end = end(closing);
        if (end.equals(LocalDate.MIN) || closing.terms.time.stream().anyMatch(token -> !token.is(Token.PERIOD))) {
            return Optional.empty();
        }
        return change.time.stream()
                .flatMap(token -> Relative.of(token).stream())
                .filter(span -> List.of(Relative.YEAR_TO_DATE, Relative.THIS_YEAR, Relative.QUARTER).contains(span))
                .map(span -> span == Relative.QUARTER ? TimeBucket.QUARTER : TimeBucket.YEAR)
                .map(bucket -> bucket.around(end.minusDays(1), periods.calendar()).start())
                .findFirst();
    }

    /** The lines since the block's start or the last total. For a total over periods, all that have one. */
    private List<Line> parts(int index) {
        Line total = lines.get(index);
        Predicate<Line> alike = line -> !line.terms.isCalculated() && Objects.equals(line.terms.plan, total.terms.plan);
        List<Line> parts = new ArrayList<>();
        for (int at = index - 1; at >= 0; at--) {
            Line line = lines.get(at);
            boolean dated = line.terms.time.stream().anyMatch(token -> token.is(Token.PERIOD));
            if (line.isTotal() && !parts.isEmpty() && !dated) {
                break;
            }
            if (alike.test(line) && !line.isTotal() && line.parents.size() <= total.parents.size()) {
                parts.add(line);
            }
            if (line.startsBlock) {
                break;
            }
        }
        Collections.reverse(parts);
        return parts;
    }

    /** Parts stand under the row of their metric, or over it. */
    private void findNeighbours() {
        Line above = null;
        List<Line> waiting = new ArrayList<>();
        for (Line line : lines) {
            if (line.terms.metrics.isEmpty()) {
                line.neighbours = above == null ? List.of() : List.of(above);
                if (above == null || line.indent <= above.indent) {
                    waiting.add(line);
                }
            } else if (!line.terms.isCalculated()) {
                for (Line part : waiting) {
                    part.neighbours = line.terms.total ? List.of(line) : Option.both(part.neighbours, List.of(line));
                }
                waiting.clear();
                above = line;
            }
        }
    }
}
