package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.claim.Table.BodyRow;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Tokenizer;
import dev.tieout.documents.internal.words.Units;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads each figure of a table by its row, its column, its sections and the titles above. */
final class TableClaims {
    private static final int INDENT_OF_A_COLUMN = 4;

    private final Table table;
    private final Tokenizer tokenizer;
    private final Candidates candidates;
    private final Setting setting;
    private final String scope;
    private final List<Line> rows = new ArrayList<>();
    private final List<Line> columns = new ArrayList<>();
    private final Map<Printed, Integer> hiddenPowers = new HashMap<>();
    private final boolean saysItsPlans;

    TableClaims(Table table, Tokenizer tokenizer, Candidates candidates, Setting setting, String scope) {
        this.table = table;
        this.tokenizer = tokenizer;
        this.candidates = candidates;
        this.setting = setting;
        this.scope = scope;
        findLines();
        Axis.link(columns, candidates.periods(), setting.period());
        Axis.link(rows, candidates.periods(), setting.period());
        this.saysItsPlans = Stream.concat(rows.stream(), columns.stream())
                .anyMatch(line -> line.terms.plan != null || line.terms.actual || line.terms.comparison != null);
    }

    private void findLines() {
        List<Integer> used = table.rows().stream()
                .flatMap(row -> row.figures().keySet().stream())
                .distinct()
                .sorted()
                .toList();
        Map<Integer, Integer> numbers = new HashMap<>();
        for (int column : used) {
            numbers.put(column, columns.size());
            columns.add(line(table.heading(column), 0));
        }
        Sections sections = new Sections();
        boolean startsBlock = true;
        for (BodyRow row : table.rows()) {
            List<Cell> labels = row.labels();
            Line line = line(
                    labels.stream().map(Cell::words).collect(Collectors.joining("; ")),
                    labels.isEmpty()
                            ? 0
                            : labels.get(0).column() * INDENT_OF_A_COLUMN
                                    + labels.get(0).indent());
            if (row.figures().isEmpty()) {
                if (!labels.isEmpty()) {
                    sections.open(line);
                    startsBlock = true;
                }
                continue;
            }
            // A row of figures with no label, under others, is their total.
            line.terms.total |= labels.isEmpty()
                    && !startsBlock
                    && !rows.get(rows.size() - 1).words.isEmpty();
            line.sections = sections.of(line);
            line.startsBlock = startsBlock;
            startsBlock = false;
            row.figures().forEach((column, figure) -> {
                int number = numbers.getOrDefault(column, 0);
                line.figures.put(number, figure);
                columns.get(number).figures.put(rows.size(), figure);
                hiddenPowers.put(
                        figure, Objects.requireNonNull(row.cells().get(column)).hiddenPower());
            });
            rows.add(line);
        }
    }

    private Line line(String words, int indent) {
        return new Line(words, Terms.ofLabel(tokenizer.of(words)), indent);
    }

    List<Sum> sumsThatFail() {
        return Option.both(
                Footing.failures(rows, columns, candidates.periods(), setting.period()),
                Footing.failures(columns, rows, candidates.periods(), setting.period()));
    }

    List<Claim> claims() {
        List<Claim> claims = new ArrayList<>();
        for (int number = 0; number < rows.size(); number++) {
            Line row = rows.get(number);
            for (Map.Entry<Integer, Printed> figure : row.figures.entrySet()) {
                claims.add(claim(figure.getValue(), row, columns.get(figure.getKey()), scope + " row " + number));
            }
        }
        return claims;
    }

    private Claim claim(Printed figure, Line row, Line column, String rowScope) {
        String context = Stream.concat(row.sections.stream(), Stream.of(row, column))
                .map(line -> line.words)
                .filter(words -> !words.isEmpty())
                .collect(Collectors.joining(" · "));
        List<Line> lines = Option.both(row.sections, List.of(column, row));
        List<String> unknown = lines.stream()
                .filter(line -> !line.terms.unknown.isEmpty())
                .filter(line -> line.equals(row) || line.equals(column) || line.terms.restricted)
                .map(line -> line.label)
                .toList();
        Meaning meaning = meaning(figure, row, column, lines, rowScope);
        if (!unknown.isEmpty() || setting.isRestricted()) {
            String doubt = unknown.isEmpty()
                    ? "Its title leaves something out, or adjusts it."
                    : "The registry does not know "
                            + Prose.list(
                                    unknown.stream()
                                            .map(label -> "'" + label + "'")
                                            .toList(),
                                    "or") + ".";
            boolean plain = !meaning.calculation.isCalculated()
                    && column.terms.unknown.isEmpty()
                    && !column.terms.hasName()
                    && row.sections.isEmpty()
                    && setting.nearest(Terms::hasName).isEmpty();
            String subject =
                    plain && meaning.plan == null && meaning.units.stream().allMatch(units -> units.power() == 0)
                            ? Claim.subject(row.words, meaning.periods, figure)
                            : "";
            return new Claim(figure, context, List.of(), Claim.Bound.EXACT, doubt, unknown, subject);
        }
        List<Candidate> found = candidates.of(figure, meaning);
        String obstacle = candidates.obstacle();
        found = orAsTitled(found, figure, meaning);
        found = orAsValue(found, figure, row, column, lines, rowScope);
        if (found.isEmpty()) {
            return Claim.unplaced(figure, context, obstacle.isEmpty() ? "It is not clear what it measures." : obstacle);
        }
        String doubt = setting.nearest(title -> !title.metrics.isEmpty() && !title.unknown.isEmpty())
                .map(title ->
                        "The registry does not know '" + title.unknown.get(0).typed() + "' in its title.")
                .orElse("");
        return new Claim(figure, context, found, Claim.Bound.EXACT, doubt, List.of(), "");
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
        meaning.slices = lines.stream().anyMatch(line -> line.terms.whole)
                ? Option.only(Map.of())
                : setting.slices(scope, Weight.FALLBACK);
        for (Line line : lines) {
            meaning.slices = Meaning.narrowed(meaning.slices, line.terms, scope);
            meaning.plan = line.terms.actual ? null : line.terms.plan == null ? meaning.plan : line.terms.plan;
            meaning.opening |= line.terms.opening;
            meaning.loss |= line.terms.loss;
            meaning.cost |= line.terms.cost;
            meaning.units.add(0, line.terms.units);
            if (line.terms.isCalculated() || (line.terms.percent && !meaning.calculation.isCalculated())) {
                calculate(meaning, line);
            }
            // The parents of a long path may or may not take in their children.
            if (line.terms.values.size() > 1 && !line.terms.listed && line.words.contains(":")) {
                meaning.doubt(line.words);
            }
        }
        meaning.units.addAll(setting.units());
        meaning.units.add(new Units("", hiddenPowers.getOrDefault(figure, 0)));
        Printed first = (column.terms.comparison == null ? column : row)
                .figures
                .values()
                .iterator()
                .next();
        meaning.besideNegative =
                first.amount() != null && first.amount().value().signum() < 0;
        fromTitles(meaning, figure);
        if (setting.isQualified()) {
            meaning.doubt(row.terms.metrics.isEmpty() ? "title of parts" : "title");
        }
        meaning.metrics = metrics(row, column, rowScope);
        Totals totals = new Totals(setting, candidates, scope);
        totals.date(meaning, row, column, lines);
        for (Line line : List.of(row, column)) {
            if (line.terms.isBareTotal() && !line.terms.whole) {
                totals.addUp(meaning, line, rowScope);
            }
        }
        if (row.terms.metrics.isEmpty()
                && row.sections.stream().anyMatch(section -> !section.terms.unknown.isEmpty())
                && column.terms.metrics.isEmpty()) {
            meaning.doubt("section " + row.sections.get(row.sections.size() - 1).words);
        }
        return meaning;
    }

    /** A change in a margin, or in a share, is two steps of arithmetic, which no measure has. */
    private static void calculate(Meaning meaning, Line line) {
        if (meaning.calculation.isCalculated() && line.terms.isCalculated()) {
            meaning.choices.add(new Choice(meaning.scope + " two steps", "", Weight.RIVAL));
        }
        meaning.calculation = line.terms;
        meaning.heading = line.words;
    }

    /** A title's plan or comparison holds only where the table names none of its own. */
    private void fromTitles(Meaning meaning, Printed figure) {
        if (saysItsPlans || meaning.plan != null) {
            return;
        }
        setting.nearest(title -> title.plan != null || title.actual)
                .filter(title -> !title.actual)
                .ifPresent(title -> {
                    meaning.plan = title.plan;
                    meaning.doubt("plan");
                });
        if (!meaning.calculation.isCalculated()) {
            setting.nearest(title -> (title.isCalculated() && figure.isPercent()) || title.percentOf != null)
                    .ifPresent(title -> meaning.calculation = title);
            if (meaning.calculation.isCalculated()
                    || setting.nearest(title ->
                                    title.comparison == Comparison.VARIANCE || title.comparison == Comparison.CHANGE)
                            .isPresent()) {
                meaning.doubt("calculation");
            }
        }
    }

    private List<Option<String>> metrics(Line row, Line column, String rowScope) {
        List<Line> naming = Stream.of(row, column)
                .filter(line -> !line.terms.metrics.isEmpty())
                .toList();
        if (!naming.isEmpty()) {
            Terms first = naming.get(0).terms;
            boolean agree = naming.stream()
                    .allMatch(line ->
                            line.terms.metricNames().equals(first.metricNames()) && !line.terms.namesSeveralMetrics());
            return agree ? Option.any(first.metricNames(), scope + " metric " + naming.get(0).words) : List.of();
        }
        String question = rowScope + " metric " + (column.terms.values.isEmpty() ? "" : column.words);
        List<Line> parts = row.terms.isBareTotal() ? row.parts : column.terms.isBareTotal() ? column.parts : List.of();
        List<List<String>> ofParts = parts.stream()
                .filter(part -> part.terms.values.isEmpty() || !part.terms.metrics.isEmpty())
                .map(part -> part.terms.metricNames())
                .filter(names -> !names.isEmpty())
                .distinct()
                .toList();
        Optional<Line> section = row.sections.stream()
                .filter(line -> !line.terms.metrics.isEmpty())
                .reduce((outer, inner) -> inner);
        List<Option<String>> named = new ArrayList<>();
        if (section.isPresent()
                && (ofParts.size() < 2 || parts.stream().anyMatch(part -> !part.terms.values.isEmpty()))) {
            section.get().terms.metricNames().forEach(name -> named.add(Option.of(name, question, Weight.USUAL)));
        } else if (ofParts.size() == 1 && parts.stream().noneMatch(part -> part.terms.metrics.isEmpty())) {
            ofParts.get(0).forEach(name -> named.add(Option.of(name, question, Weight.USUAL)));
        } else if (ofParts.isEmpty() || parts.stream().anyMatch(part -> part.terms.metrics.isEmpty())) {
            named.addAll(setting.metrics(question));
            Stream.of(row, column)
                    .filter(line -> !line.terms.values.isEmpty())
                    .flatMap(line -> line.neighbours.stream()
                            .filter(other -> other.terms.unknown.isEmpty())
                            .flatMap(other -> other.terms.metricNames().stream()
                                    .filter(name -> other.terms.total
                                            || other.indent < line.indent
                                            || candidates.metric(name).formula() == null)))
                    .forEach(name -> named.add(Option.of(name, question, Weight.USUAL)));
        }
        boolean hasValue = Stream.concat(
                        Stream.of(row, column),
                        Stream.concat(row.sections.stream(), named.isEmpty() ? parts.stream() : Stream.empty()))
                .anyMatch(line -> !line.terms.values.isEmpty());
        boolean restricted = named.isEmpty()
                && setting.nearest(title -> !title.metrics.isEmpty()).isPresent();
        if (!hasValue || restricted) {
            return named;
        }
        // Under a title that the registry does not know, "Hosting" may be any figure of that account.
        return Option.then(
                candidates.implied(named, question),
                name -> named.isEmpty()
                        ? List.of(new Option<>(name, List.of(new Choice(scope + " implied", "holds", Weight.DOUBTFUL))))
                        : Option.only(name));
    }
}
