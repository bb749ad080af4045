package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds, among the rows of a table or its columns, the two that a variance or a movement compares. */
record Bases(List<Line> lines, Periods periods, List<Option<Period>> context) {
    private static final Pattern EXCHANGE = Pattern.compile("(?i)\\b(exchange|fx|translation|currency)\\b");

    /** A variance is against the plan before it, or else between the last two actuals. */
    void findBase(Line line, List<Line> before) {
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
            linkToNext(line, levels);
            return;
        }
        line.guess = "what '" + line.words + "' compares";
        Line near = levels.get(levels.size() - 1);
        Line far = levels.get(levels.size() - 2);
        if (near.terms.plan == null && own.unknown.isEmpty() && !far.terms.unknown.isEmpty()) {
            own.unknown.addAll(far.terms.unknown);
            line.label = far.label;
        }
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
            // In "June, May, change, last June, change", both are against June.
            boolean second = before.get(Math.max(0, before.indexOf(near) - 1)).terms.comparison != null;
            Line other = second && end(near).isBefore(end(far)) ? latest(actuals) : actuals.get(actuals.size() - 2);
            Line later = latest(List.of(other, near));
            own.time.clear();
            own.time.addAll(later.terms.time);
            own.baseTime.addAll((later.equals(near) ? other : near).terms.time);
        }
    }

    /** "Y/Y" under last year's heading is the change since then, unless this year has such a line of its own. */
    void turnToLatest(Line line, List<Line> before) {
        Terms own = line.terms;
        if (!own.isDated() || own.baseTime.size() != 1 || !Relative.isEarlier(own.baseTime.get(0))) {
            return;
        }
        Line latest = latest(before);
        List<Token> moved = Option.both(latest.terms.time, own.baseTime);
        boolean alone = lines.stream()
                .noneMatch(other -> other.terms.baseTime.stream()
                                .anyMatch(token -> token.is(own.baseTime.get(0).word()))
                        && !end(other).equals(end(line)));
        if (alone && end(latest).isAfter(end(line)) && dates(moved).equals(dates(own.time))) {
            own.time.clear();
            own.time.addAll(latest.terms.time);
            line.guess = "what '" + line.words + "' compares";
        }
    }

    /** A change between a balance at one date and that at a later one leads from the first to the second. */
    private void linkToNext(Line change, List<Line> levels) {
        int next = lines.indexOf(change) + 1;
        if (change.terms.isChange()
                && levels.size() == 1
                && next < lines.size()
                && levels.get(0).terms.isDated()
                && !lines.get(next).terms.isCalculated()
                && end(lines.get(next)).isAfter(end(levels.get(0)))) {
            change.terms.time.clear();
            change.terms.time.addAll(lines.get(next).terms.time);
            change.terms.baseTime.addAll(levels.get(0).terms.time);
            change.guess = "what '" + change.words + "' compares";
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
                .filter(span -> List.of(Relative.YEAR_TO_DATE, Relative.THIS_YEAR, Relative.QUARTER)
                        .contains(span))
                .map(span -> span == Relative.QUARTER ? TimeBucket.QUARTER : TimeBucket.YEAR)
                .map(bucket ->
                        bucket.around(end.minusDays(1), periods.calendar()).start())
                .findFirst();
    }

    /** "Net movement" between an opening and a closing balance is the change in that balance. */
    boolean linkMovement(int index) {
        Line line = lines.get(index);
        Terms own = line.terms;
        Optional<Line> opening =
                lines.subList(Math.max(0, index - Axis.LINES_BACK), Math.min(lines.size(), index + 2)).stream()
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
    static void dateThePlan(Line line, List<Line> before) {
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

    static Optional<Line> last(List<Line> lines, Predicate<Line> wanted) {
        return lines.stream().filter(wanted).reduce((earlier, later) -> later);
    }

    /** Of those that end last, the nearest. */
    Line latest(List<Line> candidates) {
        return candidates.stream()
                .reduce((best, next) -> end(next).isBefore(end(best)) ? best : next)
                .orElseThrow();
    }

    private LocalDate end(Line line) {
        return dates(line.terms.time).map(Period::end).orElse(LocalDate.MIN);
    }

    private Optional<Period> dates(List<Token> time) {
        return periods.apply(context, time, true, "").stream()
                .map(Option::value)
                .findFirst();
    }
}
