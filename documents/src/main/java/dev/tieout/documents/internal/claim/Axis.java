package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Units;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Lets the rows of a table, or its columns, take from each other what their own labels leave out. */
final class Axis {
    /** Only the order of two periods is asked for, so any year will do where none is known. */
    private static final Period ANY_YEAR = new Period(LocalDate.of(2025, 1, 1), LocalDate.of(2026, 1, 1));

    static final int LINES_BACK = 40;

    private final List<Line> lines;
    private final Bases bases;
    private final boolean undated;
    private final boolean crossesValues;
    private final Map<String, Long> repeats;

    private Axis(List<Line> lines, List<Line> across, Periods periods, List<Option<Period>> context) {
        this.crossesValues = across.stream().anyMatch(line -> !line.terms.values.isEmpty());
        this.lines = lines;
        this.undated = context.isEmpty();
        this.bases = new Bases(lines, periods, context.isEmpty() ? Option.only(ANY_YEAR) : context);
        this.repeats = lines.stream().collect(Collectors.groupingBy(line -> line.words, Collectors.counting()));
    }

    static void link(List<Line> lines, List<Line> across, Periods periods, Setting setting) {
        if (setting.nearest(title -> !title.metrics.isEmpty()).isEmpty()
                && across.stream().allMatch(line -> line.terms.metrics.isEmpty() && line.sections.isEmpty())) {
            shareSoleMetric(lines);
        }
        Axis axis = new Axis(lines, across, periods, setting.period());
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
            takeSolePlan(line, before);
            if (!line.standsAlone && !axis.bases.linkMovement(index)) {
                if (isDerived(line.terms) && line.sections.equals(lines.get(index - 1).sections)) {
                    axis.inherit(line, before);
                }
                if (line.terms.comparison != null && !line.terms.hasBase()) {
                    axis.bases.findBase(line, before);
                }
                axis.bases.turnToLatest(line, before);
                Bases.dateThePlan(line, before);
            }
            if (line.isTotal() || line.terms.average) {
                line.parts = axis.parts(index);
                // The budget beside a total of months is for the same months.
                if (line.parts.isEmpty()
                        && line.terms.plan != null
                        && lines.get(index - 1).terms.isBareTotal()) {
                    line.parts = lines.get(index - 1).parts;
                }
            }
        }
        axis.findNeighbours();
    }

    /** After "Cash", a bare "31 May" is of cash too, where nothing else names a metric. */
    private static void shareSoleMetric(List<Line> lines) {
        List<Line> named = lines.stream().filter(line -> line.terms.hasName()).toList();
        if (named.size() != 1
                || !named.get(0).terms.unknown.isEmpty()
                || !named.get(0).terms.values.isEmpty()) {
            return;
        }
        Line first = named.get(0);
        for (Line line : lines.subList(lines.indexOf(first) + 1, lines.size())) {
            if (line.terms.isDated() && line.sections.equals(first.sections)) {
                line.terms.metrics.addAll(first.terms.metrics);
                line.guess = "that '" + line.words + "' goes with '" + first.words + "'";
            }
        }
    }

    /** After nothing but months of budget, "YTD" or "Total" is of the budget too. */
    private static void takeSolePlan(Line line, List<Line> before) {
        Terms own = line.terms;
        String plan = before.get(0).terms.plan;
        boolean sums = own.isBareTotal()
                || (!own.hasName()
                        && !own.isCalculated()
                        && own.time.stream()
                                .anyMatch(token -> token.is(Relative.YEAR_TO_DATE.name())
                                        || token.is(Relative.WHOLE_YEAR.name())));
        if (sums
                && plan != null
                && own.plan == null
                && !own.actual
                && before.size() > 1
                && before.stream().allMatch(other -> plan.equals(other.terms.plan) && !other.terms.time.isEmpty())) {
            own.plan = plan;
            line.guess = "that '" + line.words + "' is of the " + plan;
        }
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
        // Across departments, "Share of opex" goes with the opex, wherever that stands.
        Token whole = crossesValues && own.share && own.percentOf != null && own.percentOf.is(Token.METRIC)
                ? own.percentOf
                : null;
        Line last = Bases.last(
                        before,
                        other -> whole != null
                                && other.terms
                                        .metricNames()
                                        .equals(whole.named().metrics()))
                .orElse(before.get(before.size() - 1));
        own.takeNames(last.terms);
        // Before "Actual", a bare unknown word such as "RF1" is a plan, and not what both are of.
        if (!own.actual || last.terms.hasName() || last.terms.plan != null || !last.terms.time.isEmpty()) {
            own.unknown.addAll(last.terms.unknown);
        }
        own.loss = last.terms.loss;
        line.opposite = last.opposite;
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
        if (line.doubt == null && (last.terms.plan == null || (own.isCalculated() && !own.hasBase()))) {
            line.doubt = last.doubt;
        }
        if (last.terms.hasName() || !last.terms.time.isEmpty()) {
            line.guess = "that '" + line.words + "' goes with '" + last.words + "'";
        }
        own.units = own.units.equals(Units.NONE) ? last.terms.units : own.units;
        line.label = own.unknown.isEmpty() ? line.label : last.label;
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
        } else if (!own.isDated() || (undated && isYearToDate(own))) {
            boolean spans = own.time.stream().anyMatch(token -> !Relative.isEarlier(token));
            boolean sameFigure = own.percent && own.comparison == null && own.time.isEmpty();
            // The year to date ends with the actuals, although months of budget may follow them.
            List<Line> actuals = before.stream()
                    .filter(other -> spans && other.terms.plan == null && other.terms.isDated())
                    .toList();
            Line source = sameFigure || repeats.getOrDefault(line.words, 0L) > 1
                    ? last
                    : bases.latest(actuals.isEmpty() ? before : actuals);
            line.mayEndSooner = spans && source.terms.plan != null;
            own.time.addAll(
                    0,
                    source.terms.time.stream()
                            .filter(token ->
                                    token.is(Token.PERIOD) || (!spans && (sameFigure || !Relative.isEarlier(token))))
                            .map(token -> token.is(Token.PERIOD) ? Periods.inherited(token) : token)
                            .toList());
        }
    }

    /** With no title to say how far the year has got, the lines before "2026 YTD" do. */
    private static boolean isYearToDate(Terms terms) {
        return terms.time.size() == 2
                && terms.time.stream()
                        .allMatch(token -> token.is(Relative.YEAR_TO_DATE.name())
                                || token.typed().matches("(FY ?)?(20)?\\d\\d"));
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
