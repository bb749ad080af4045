package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Units;
import dev.tieout.text.Figures;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads each figure of a table by its row, its column, its sections and the titles above. */
final class TableClaims {
    /** A table with no figure as short is taken to be printed in full. */
    private static final int MOST_DIGITS_SCALED = 5;

    private final Candidates candidates;
    private final Setting setting;
    private final Legend legend;
    private final String scope;
    private final Set<String> ownName;
    private final List<Line> rows;
    private final List<Line> columns;
    private final Map<Printed, Integer> hiddenPowers;
    private final boolean saysItsPlans;
    private final boolean hasPercents;
    private final boolean mayBeScaled;
    private final Totals totals;
    private final Subtotals subtotals;
    private final LedgerReport ledger;
    private final boolean hasActuals;

    TableClaims(
            TableLines table, Candidates candidates, Setting titled, Legend legend, Set<String> ownName, String scope) {
        this.ownName = ownName;
        this.candidates = candidates;
        // "This year" and "Last year" count from the document's own period, whatever the title.
        boolean compares = Option.both(table.rows, table.columns).stream().anyMatch(line -> line.terms.isEarlier());
        this.setting = compares ? titled.unmoved() : titled;
        this.legend = legend;
        this.scope = scope;
        this.rows = table.rows;
        this.columns = table.columns;
        this.hiddenPowers = table.hiddenPowers;
        for (List<Line> axis : List.of(columns, rows)) {
            Bridge.link(axis, setting);
            Axis.link(axis, axis.equals(rows) ? columns : rows, candidates.periods(), setting);
        }
        List<Line> all = Option.both(rows, columns);
        this.saysItsPlans = all.stream()
                .anyMatch(line -> line.terms.plan != null || line.terms.actual || line.terms.comparison != null);
        this.hasActuals = all.stream().anyMatch(line -> line.terms.actual);
        this.hasPercents = hiddenPowers.keySet().stream().anyMatch(Printed::isPercent);
        this.mayBeScaled = hiddenPowers.keySet().stream()
                .filter(figure -> !figure.isPercent())
                .map(Printed::amount)
                .anyMatch(amount -> amount != null && amount.value().precision() <= MOST_DIGITS_SCALED);
        this.ledger = new LedgerReport(setting, candidates, scope, all);
        this.subtotals = new Subtotals(candidates, scope, rows, columns);
        this.totals = new Totals(setting, candidates, scope, all);
    }

    List<Sum> sumsThatFail() {
        return Option.both(
                Footing.failures(rows, columns, candidates, setting),
                Footing.failures(columns, rows, candidates, setting));
    }

    List<Claim> claims() {
        LabelDoubts claims = new LabelDoubts(candidates, scope);
        SharedParts shared = new SharedParts();
        for (int number = 0; number < rows.size(); number++) {
            Line row = rows.get(number);
            for (Map.Entry<Integer, Printed> figure : row.figures.entrySet()) {
                Line column = columns.get(figure.getKey());
                claims.add(
                        shared.of(claim(
                                column.withUnit(row.withUnit(figure.getValue())),
                                row,
                                column,
                                scope + " row " + number)),
                        row,
                        column);
            }
        }
        return claims.claims();
    }

    private Claim claim(Printed figure, Line row, Line column, String rowScope) {
        String context = Stream.of(row.sections, row.parents, List.of(row, column))
                .flatMap(List::stream)
                .map(line -> line.words)
                .filter(words -> !words.isEmpty())
                .collect(Collectors.joining(" · "));
        List<Line> lines = Option.both(Option.both(row.sections, row.parents), List.of(column, row));
        List<String> unknown = lines.stream()
                .filter(line -> !line.terms.unknown.isEmpty() || line.terms.namesSeveralMetrics())
                .filter(line -> line.equals(row) || line.equals(column) || line.terms.restricted)
                .map(line -> line.label)
                .toList();
        Meaning meaning = meaning(figure, row, column, lines, rowScope);
        if (setting.nearest(title -> title.expected).isPresent() && !isSaidToBeKnown(meaning, lines)) {
            return Claim.unplaced(figure, context, "Its title makes it an expectation.");
        }
        if (!unknown.isEmpty() || setting.isRestricted()) {
            String doubt = unknown.isEmpty()
                    ? "Its title leaves something out, or adjusts it."
                    : "The registry does not know " + Labels.quoted(unknown) + ".";
            String subject =
                    isOnlyItsRow(meaning, row, column) ? Claim.subject(row.words, meaning.periods, figure) : "";
            List<Candidate> found = unknown.equals(List.of(row.label)) && row.isTotal() && !setting.isRestricted()
                    ? subtotals.ofParts(figure, row, meaning(figure, row, column, lines, rowScope))
                    : List.of();
            if (found.isEmpty() && new Guesses(setting, scope).ignoreUnknown(meaning, row, column, ownName)) {
                found = candidates.of(figure, meaning);
            }
            return new Claim(figure, context, found, Claim.Bound.EXACT, doubt, unknown, subject);
        }
        if (!row.obstacle.isEmpty() || !column.obstacle.isEmpty()) {
            return Claim.unplaced(figure, context, row.obstacle.isEmpty() ? column.obstacle : row.obstacle);
        }
        if (column.terms.debit != 0 && hasBothSides(row, column)) {
            return Claim.unplaced(
                    figure, context, "It is one side of an account, and the control gives the net figure.");
        }
        List<Candidate> found = candidates.of(figure, meaning);
        String obstacle = candidates.obstacle();
        found = subtotals.orWithCharges(orAsTitled(found, figure, meaning), row);
        found = orAsValue(found, figure, row, column, lines, rowScope);
        found = ledger.widen(found, figure, lines, () -> meaning(figure, row, column, lines, rowScope));
        if (found.isEmpty()) {
            return Claim.unplaced(figure, context, obstacle.isEmpty() ? "It is not clear what it measures." : obstacle);
        }
        String doubt = setting.nearest(title -> !title.metrics.isEmpty() && !title.unknown.isEmpty())
                .map(title ->
                        "The registry does not know '" + title.unknown.get(0).typed() + "' in its title.")
                .orElse("");
        return new Claim(figure, context, found, Claim.Bound.EXACT, doubt, List.of(), "");
    }

    /** Whether it is called a plan's or an actual, or is a variance in a table of actuals. */
    private boolean isSaidToBeKnown(Meaning meaning, List<Line> lines) {
        return meaning.plan != null
                || meaning.actual
                || (hasActuals
                        && (meaning.calculation.basePlan != null
                                || lines.get(lines.size() - 2).terms.comparison != null))
                || setting.nearest(title -> title.actual && title.plan == null).isPresent();
    }

    /** Whether the row's label and the period say all of a figure, so that it can be known again elsewhere. */
    private boolean isOnlyItsRow(Meaning meaning, Line row, Line column) {
        return !meaning.calculation.isCalculated()
                && meaning.plan == null
                && meaning.units.stream().allMatch(units -> units.power() == 0)
                && column.terms.unknown.isEmpty()
                && !column.terms.hasName()
                && row.sections.isEmpty()
                && row.parents.isEmpty()
                && setting.nearest(Terms::hasName).isEmpty();
    }

    /** Whether the row has a debit and a credit side by side. An empty side may be printed as zero. */
    private boolean hasBothSides(Line row, Line column) {
        int own = columns.indexOf(column);
        int other = own + column.terms.debit;
        Printed opposite = row.figures.get(other);
        return opposite != null
                && columns.get(other).terms.debit == -column.terms.debit
                && opposite.amount() != null
                && opposite.amount().value().signum() != 0;
    }

    /** Under "Variances to budget" a table may hold the variances, and under "Revenue vs budget" the revenue. */
    private List<Candidate> orAsTitled(List<Candidate> levels, Printed figure, Meaning meaning) {
        Optional<Terms> title = setting.nearest(Terms::hasBase);
        if (saysItsPlans || meaning.calculation.isCalculated() || title.isEmpty()) {
            return levels;
        }
        meaning.calculation = title.get();
        return Candidate.either(scope + " title", levels, candidates.of(figure, meaning));
    }

    /** A row called "Sales" among departments may be the department, although a metric has that name too. */
    private List<Candidate> orAsValue(
            List<Candidate> asMetric, Printed figure, Line row, Line column, List<Line> lines, String rowScope) {
        if (!row.compound.isEmpty() && row.terms.metrics.isEmpty()) {
            Token value = row.terms.values.remove(0);
            row.terms.metrics.addAll(row.compound);
            Meaning meaning = meaning(figure, row, column, lines, rowScope);
            row.terms.metrics.clear();
            row.terms.values.add(0, value);
            return Candidate.either(scope + " name " + row.words, asMetric, candidates.of(figure, meaning));
        }
        for (Line line : List.of(row, column)) {
            Terms terms = line.terms;
            if (terms.metrics.size() == 1
                    && terms.values.isEmpty()
                    && !terms.metrics.get(0).named().values().isEmpty()) {
                terms.values.add(terms.metrics.remove(0));
                Meaning meaning = meaning(figure, row, column, lines, rowScope);
                terms.metrics.add(terms.values.remove(0));
                return Candidate.either(scope + " name " + line.words, asMetric, candidates.of(figure, meaning));
            }
        }
        return asMetric;
    }

    private Meaning meaning(Printed figure, Line row, Line column, List<Line> lines, String rowScope) {
        Meaning meaning = new Meaning(scope);
        meaning.inTable = true;
        meaning.mayBeScaled = mayBeScaled;
        meaning.inLedger = ledger.mayShowCredits(row);
        meaning.rollsForward = ledger.rollsForward;
        meaning.legend = legend;
        meaning.inCashFlow = TableMetrics.isCashFlow(setting)
                || row.sections.stream()
                        .anyMatch(section -> section.terms.isChange()
                                && section.words.matches("(?i).*(working capital|assets and liabilities).*"));
        meaning.slices = totals.slicesOfTitles(lines);
        for (Line line : lines) {
            List<Option<Map<String, List<String>>>> wider = meaning.slices;
            take(meaning, line);
            // "Bank" over the bank accounts may also be the name of an expense.
            if (row.sections.contains(line)
                    && !line.terms.values.isEmpty()
                    && !row.terms.values.isEmpty()
                    && !row.isTotal()) {
                String question = scope + " section " + System.identityHashCode(line);
                meaning.slices = Option.both(
                        Option.answering(meaning.slices, question, "part", Weight.USUAL),
                        Option.answering(wider, question, "whole", Weight.FALLBACK));
            }
        }
        // An entity's own currency, in a cell of the row, does not hold in a column that is translated.
        if (!column.terms.units.currency().isEmpty()
                && List.of(row.words.split("; ", -1)).contains(row.terms.units.currency())) {
            meaning.units.add(0, column.terms.units);
        }
        excludeAsTitled(meaning, lines);
        meaning.units.addAll(setting.units());
        meaning.units.add(new Units("", hiddenPowers.getOrDefault(figure, 0)));
        Map<Integer, Printed> beside = (column.terms.comparison == null ? column : row).figures;
        int first = beside.keySet().iterator().next();
        meaning.besideNegative = Objects.requireNonNull(beside.get(first)).isNegative()
                && (column.terms.comparison == null || columns.get(first).terms.comparison == null);
        fromTitles(meaning, figure, namesAPercentage(row) || namesAPercentage(column));
        if (setting.isQualified()) {
            meaning.doubt(row.terms.metrics.isEmpty() ? "title of parts" : "title");
        }
        if (!isSaidToBeKnown(meaning, lines)) {
            meaning.choices.add(new Choice(scope + " actual", "holds", Weight.UNSAID));
        }
        meaning.metrics = new TableMetrics(setting, candidates, scope).of(row, column, rowScope);
        totals.date(meaning, row, column, lines);
        for (Line line : List.of(row, column)) {
            if (line.terms.isBareTotal() && !line.terms.whole) {
                totals.addUp(meaning, line, rowScope);
            }
        }

        for (Line line : List.of(row, column)) {
            if (line.doubt != null) {
                meaning.choices.add(new Choice(scope + " label " + System.identityHashCode(line), "holds", line.doubt));
            }
        }
        new Guesses(setting, scope).addTo(meaning, lines);
        return meaning;
    }

    /** A line may still show what the title leaves out, and "Group" may take it in again. */
    private void excludeAsTitled(Meaning meaning, List<Line> lines) {
        for (Token left : setting.excluded()) {
            if (lines.stream()
                    .flatMap(line -> line.terms.values.stream())
                    .noneMatch(
                            value -> value.named().values().equals(left.named().values()))) {
                meaning.exclude(left);
                lines.stream()
                        .filter(line -> line.terms.group)
                        .forEach(line -> meaning.doubt("excludes " + line.words));
            }
        }
    }

    /** Adds what a section, the column or the row says. A later one is nearer to the figure. */
    private void take(Meaning meaning, Line line) {
        Terms terms = line.terms;
        meaning.slices = Meaning.narrowed(meaning.slices, terms, scope);
        terms.excluded.forEach(meaning::exclude);
        if (terms.actual || terms.plan != null) {
            meaning.plan = terms.actual ? null : terms.plan;
        }
        meaning.actual |= terms.actual;
        meaning.opening |= terms.opening;
        meaning.loss |= terms.loss;
        meaning.opposite |= line.opposite;
        meaning.cost |= terms.cost;
        meaning.deducted |= line.words.matches("(?i)\\W*(less|deduct|minus)\\b(?! than).*");
        meaning.ownScale |= !terms.metrics.isEmpty()
                && terms.units.power() > 0
                && terms.units.currency().isEmpty()
                && line.words.matches(".*(\\)|; .*)");
        meaning.debit += terms.debit;
        meaning.monthsOfAverage = Math.max(meaning.monthsOfAverage, terms.monthsOfAverage);
        meaning.units.add(0, terms.units);
        if (terms.isCalculated() || terms.margin || (terms.percent && !meaning.calculation.isCalculated())) {
            calculate(meaning, line);
        }
        // The parents of a long path may or may not take in their children.
        if (terms.values.size() > 1 && !terms.listed && line.words.contains(":")) {
            boolean parent = rows.stream().anyMatch(other -> other.words.startsWith(line.words + ":"));
            meaning.doubt(parent ? line.words : "paths");
        }
    }

    /** A change in a margin is one in points. No measure has any other two steps of arithmetic. */
    private void calculate(Meaning meaning, Line line) {
        Terms earlier = meaning.calculation;
        Terms own = line.terms;
        if (earlier.comparison != null && own.comparison == null && whole(own).isPresent()) {
            meaning.per = whole(own).get();
            return;
        }
        if (own.comparison != null
                && earlier.comparison == null
                && whole(earlier).isPresent()) {
            meaning.per = whole(earlier).get();
        } else if (earlier.isCalculated() && own.isCalculated()) {
            meaning.choices.add(new Choice(meaning.scope + " two steps", "", Weight.RIVAL));
        }
        meaning.calculation = own;
        meaning.heading = line.words;
    }

    /** The metric that a margin, or a "% of revenue", is a percentage of. */
    private Optional<String> whole(Terms terms) {
        if (terms.percentOf != null && terms.percentOf.is(Token.METRIC)) {
            return terms.percentOf.named().metrics().stream().findFirst();
        }
        return UsualNames.revenue(candidates.registry()).filter(name -> terms.margin);
    }

    /** "Gross margin" needs no title to explain its percent sign. */
    private boolean namesAPercentage(Line line) {
        return line.terms.metricNames().stream().map(candidates::metric).anyMatch(Figures::isPercent);
    }

    /** A title's plan or comparison holds only where the table names none of its own. */
    private void fromTitles(Meaning meaning, Printed figure, boolean percentage) {
        if (saysItsPlans || meaning.plan != null) {
            return;
        }
        setting.nearest(title -> title.plan != null || title.actual)
                .filter(title -> !title.actual)
                .ifPresent(title -> {
                    meaning.plan = title.plan;
                    meaning.doubt("plan");
                });
        if (!meaning.calculation.isCalculated() && !meaning.calculation.margin && !percentage) {
            setting.nearest(title ->
                            figure.isPercent() ? title.isCalculated() : title.percentOf != null && !hasPercents)
                    .ifPresent(title -> meaning.calculation = title);
            if (meaning.calculation.isCalculated()
                    || setting.nearest(title ->
                                    title.comparison == Comparison.VARIANCE || title.comparison == Comparison.CHANGE)
                            .isPresent()) {
                meaning.doubt("calculation");
            }
        }
    }
}
