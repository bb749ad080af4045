package dev.tieout.documents.internal.claim;

import dev.tieout.Binding;
import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a ledger's own report may mean by a figure and not say: a movement, a running total, a credit. */
final class LedgerReport {
    private static final Pattern SIDES =
            Pattern.compile("(?i)\\b(?:dr|debit)\\W+(?:cr|credit)\\b|^(?:net|period) (?:change|activity)$");
    private static final Pattern ACTIVITY = Pattern.compile(
            "(?i)(net |period )?(change|movement|difference)( (debit|credit|dr|cr))?|net change,? (last|prior|previous) \\w+");
    private static final Pattern BALANCE = Pattern.compile("(?i)\\b(balance|opening|closing|beginning|ending)\\b");

    private final Setting setting;
    private final Candidates candidates;
    private final String scope;
    private final boolean ofAccounts;
    private final boolean hasPaths;
    private final boolean trial;
    private final boolean hasSides;
    final boolean rollsForward;

    /** @param all the table's rows and columns */
    LedgerReport(Setting setting, Candidates candidates, String scope, List<Line> all) {
        this.setting = setting;
        this.candidates = candidates;
        this.scope = scope;
        this.hasPaths = all.stream().anyMatch(Line::isPath);
        this.ofAccounts = hasPaths
                || setting.nearest(title -> title.dimensions.contains("account"))
                        .isPresent();
        this.trial = setting.nearest(title -> title.unknown.stream().anyMatch(word -> word.is("trial")))
                .isPresent();
        this.hasSides =
                trial || all.stream().anyMatch(line -> SIDES.matcher(line.words).find());
        this.rollsForward = all.stream().anyMatch(line -> line.terms.opening);
    }

    /** Whether a negative income is as likely to be a credit as a mistake. */
    boolean mayShowCredits(Line row) {
        return hasPaths
                || hasSides
                || (ofAccounts
                        && row.figures.size() > 1
                        && row.figures.values().stream().allMatch(Printed::isNegative));
    }

    /**
     * @param lines the figure's sections, its column and last its row
     * @param meaning gives a new copy of what their words say
     */
    List<Candidate> widen(List<Candidate> plain, Printed figure, List<Line> lines, Supplier<Meaning> meaning) {
        Line column = lines.get(lines.size() - 2);
        List<Candidate> found = plain;
        if (lines.stream().anyMatch(line -> ACTIVITY.matcher(line.words).matches())) {
            found = orAsActivity(found, figure, meaning.get());
        } else if (lines.stream().noneMatch(line -> line.terms.isCalculated())) {
            if (holdsBalances(column) || (ofAccounts && column.terms.isDated())) {
                found = orSoFar(found, figure, meaning.get(), column);
            }
            found = orAsMovement(found, figure, meaning, lines);
        }
        return hasPaths ? orWithoutChildren(found) : found;
    }

    private boolean holdsBalances(Line column) {
        return BALANCE.matcher(column.words).find() || (trial && column.terms.time.isEmpty());
    }

    /** The "net change" of an income account is what was posted to it. */
    private List<Candidate> orAsActivity(List<Candidate> changes, Printed figure, Meaning meaning) {
        boolean earlier = meaning.heading.matches("(?i).* (last|prior|previous) .*");
        if (earlier) {
            meaning.periods = candidates.periods().apply(meaning.periods, meaning.calculation.baseTime, true, scope);
        } else if (meaning.calculation.hasBase() && !rollsForward) {
            return changes;
        }
        meaning.calculation = new Terms();
        return Candidate.either(scope + " activity " + earlier, changes, only(Metric.Kind.FLOW, figure, meaning));
    }

    /** The "balance" of an income account is what has been posted to it so far in the year. */
    private List<Candidate> orSoFar(List<Candidate> plain, Printed figure, Meaning meaning, Line column) {
        meaning.periods = Option.then(meaning.periods, period -> {
            LocalDate start = TimeBucket.YEAR
                    .around(period.lastDay(), candidates.registry().calendar())
                    .start();
            LocalDate end = meaning.opening ? period.start() : period.end();
            return end.isAfter(start) ? Option.only(new Period(start, end)) : List.of();
        });
        Map<Boolean, List<Candidate>> flows = plain.stream()
                .collect(Collectors.partitioningBy(
                        level -> kind(String.valueOf(level.measure().figure().metric())) == Metric.Kind.FLOW));
        boolean said = holdsBalances(column);
        return Option.both(
                flows.getOrDefault(false, List.of()),
                Candidate.either(
                        scope + " so far " + (said ? column.words : ""),
                        meaning.opening ? List.of() : flows.getOrDefault(true, List.of()),
                        only(Metric.Kind.FLOW, figure, meaning),
                        said ? Weight.USUAL : Weight.TENTATIVE));
    }

    /** A cash flow statement shows how each account's balance moved, and a report by period may. */
    private List<Candidate> orAsMovement(
            List<Candidate> levels, Printed figure, Supplier<Meaning> words, List<Line> lines) {
        Line row = lines.get(lines.size() - 1);
        boolean ofCashFlows = (!row.terms.values.isEmpty() || row.isTotal() || ofAccounts)
                && Stream.concat(setting.titles().stream(), lines.stream().map(line -> line.terms))
                        .anyMatch(terms -> terms.statement.startsWith("cash"));
        if (!(ofCashFlows || ofAccounts) || lines.stream().anyMatch(line -> line.terms.opening || line.terms.closing)) {
            return levels;
        }
        Meaning meaning = words.get();
        meaning.calculation = new Terms();
        meaning.calculation.comparison = ofCashFlows ? Comparison.OVER : Comparison.MOVE;
        meaning.calculation.baseTime.add(Relative.PRIOR_PERIOD.token());
        meaning.overTime = false;
        meaning.heading = row.terms.metricNames().toString();
        List<Candidate> changes = only(Metric.Kind.BALANCE, figure, meaning);
        return changes.isEmpty()
                ? levels
                : Candidate.either(scope + " movement", levels, changes, ofCashFlows ? Weight.USUAL : Weight.UNUSUAL);
    }

    /** A flat list of paths gives a parent account only what was posted to it, and a tree takes in its children. */
    private List<Candidate> orWithoutChildren(List<Candidate> branches) {
        List<Candidate> own = branches.stream()
                .map(candidate -> {
                    Binding figure = candidate.measure().figure();
                    Map<String, List<String>> parents = new TreeMap<>(figure.where());
                    parents.replaceAll((dimension, values) -> values.subList(0, 1));
                    return candidate.measure().equals(Measure.of(figure))
                            ? candidate.withMeasure(Measure.of(figure.withWhere(parents)))
                            : candidate;
                })
                .toList();
        return own.equals(branches) ? branches : Candidate.either(scope + " parents", branches, own);
    }

    private List<Candidate> only(Metric.Kind kind, Printed figure, Meaning meaning) {
        meaning.metrics = meaning.metrics.stream()
                .filter(name -> kind(name.value()) == kind)
                .toList();
        return candidates.of(figure, meaning);
    }

    private Metric.Kind kind(String metric) {
        return candidates.metric(metric).kind();
    }
}
