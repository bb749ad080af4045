package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.registry.Metric;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The metrics that a table's figure may be of: those that its own labels name, or else those named around it. */
record TableMetrics(Setting setting, Candidates candidates, String scope) {
    /** A flow is out of place in a balance sheet, where "Net income" is part of the equity. So is a balance among cash flows. */
    List<Option<String>> of(Line row, Line column, String rowScope) {
        boolean ofBalances = setting.nearest(title -> !title.statement.isEmpty())
                .filter(title -> title.statement.matches("balance sheets?|statements? of financial position"))
                .isPresent();
        List<Choice> doubt = List.of(new Choice(rowScope + " flow", "holds", Weight.DOUBTFUL));
        return named(row, column, rowScope).stream()
                .distinct()
                .map(name -> {
                    Metric metric = candidates.metric(name.value());
                    return (metric.kind() == Metric.Kind.FLOW ? ofBalances : isCashFlow(setting) && !isCash(metric))
                            ? name.after(doubt)
                            : name;
                })
                .toList();
    }

    static boolean isCashFlow(Setting setting) {
        Predicate<Terms> flows = title -> title.statement.contains("cash")
                || title.unknown.stream().anyMatch(word -> word.word().matches("(cash-?)?flows?"));
        return setting.nearest(flows.or(title -> !title.statement.isEmpty()))
                .filter(flows)
                .isPresent();
    }

    static boolean isCash(Metric metric) {
        return metric.name().matches("(?i).*(cash|bank).*");
    }

    private List<Option<String>> named(Line row, Line column, String rowScope) {
        List<Line> naming = Stream.of(row, column)
                .filter(line -> !line.terms.metrics.isEmpty())
                .toList();
        if (!naming.isEmpty()) {
            List<Option<String>> agreed = ofLabels(naming);
            // In "Program services: Education", the metric may only head a group of values.
            List<Line> plain =
                    naming.stream().filter(line -> line.terms.values.isEmpty()).toList();
            return agreed.isEmpty() && naming.size() == 2 && plain.size() == 1
                    ? Option.answering(ofLabels(plain), rowScope + " crossed", "holds", Weight.DOUBTFUL)
                    : agreed;
        }
        String question = rowScope + " metric " + (column.terms.values.isEmpty() ? "" : column.words);
        List<Line> parts = Stream.of(row, column)
                .filter(line -> line.terms.isBareTotal())
                .map(line -> line.parts)
                .reduce((down, across) -> down.stream().anyMatch(part -> part.terms.hasName()) ? down : across)
                .orElse(List.of());
        List<Option<String>> named = around(row, column, parts, question);
        Stream<Line> mayHaveValue = Stream.of(
                        List.of(row, column), row.sections, named.isEmpty() ? parts : List.<Line>of())
                .flatMap(List::stream);
        boolean restricted = named.isEmpty()
                && setting.nearest(title -> !title.metrics.isEmpty()).isPresent();
        // Under "Headcount", a department does not stand for its costs.
        boolean counted = !named.isEmpty()
                && Stream.of(row, column)
                        .allMatch(line -> line.terms.units.currency().isEmpty())
                && (column.terms.values.isEmpty() || column.neighbours.isEmpty())
                && named.stream()
                        .map(name -> candidates.metric(name.value()))
                        .allMatch(metric ->
                                metric.unit() != null && metric.currency().isEmpty());
        boolean titled = named.isEmpty()
                && setting.nearest(title -> !title.values.isEmpty()).isPresent();
        if (restricted || counted || (!titled && mayHaveValue.allMatch(line -> line.terms.values.isEmpty()))) {
            return named;
        }
        List<Option<String>> implied = candidates.implied(named, question);
        // Under a title that the registry does not know, "Hosting" may be any figure of that account.
        // Figures that tie as balances do not bear out a reading as flows.
        return named.isEmpty()
                ? Option.then(
                        implied,
                        name -> Option.answering(
                                Option.only(name),
                                scope + " implied " + candidates.metric(name).kind(),
                                "holds",
                                Weight.DOUBTFUL))
                : implied;
    }

    /** None where the row and the column name different metrics. */
    private List<Option<String>> ofLabels(List<Line> naming) {
        List<String> names = naming.get(0).terms.metricNames();
        boolean agree = naming.stream()
                .allMatch(line -> line.terms.metricNames().equals(names) && !line.terms.namesSeveralMetrics());
        Line line = naming.get(0);
        String question = scope + " metric " + line.words;
        List<Option<String>> named = agree ? Option.any(names, question) : List.of();
        return line.terms.percent || line.figures.values().iterator().next().isPercent()
                ? named
                : candidates.orTheirProfits(named, question);
    }

    /** Those of its section, of the lines that it adds up, or of its titles and the rows beside it. */
    private List<Option<String>> around(Line row, Line column, List<Line> parts, String question) {
        List<List<String>> ofParts = parts.stream()
                .map(part -> part.terms.metricNames())
                .filter(names -> !names.isEmpty())
                .distinct()
                .toList();
        Optional<Line> section = Option.both(row.sections, row.parents).stream()
                .filter(line -> !line.terms.metrics.isEmpty())
                .reduce((outer, inner) -> inner);
        boolean partsHaveValues = parts.stream().anyMatch(part -> !part.terms.values.isEmpty());
        if (section.isPresent() && (ofParts.size() < 2 || partsHaveValues)) {
            return usual(section.get().terms.metricNames().stream(), question);
        }
        boolean eachNamed = parts.stream().allMatch(part -> !part.terms.metrics.isEmpty() || part.isPath());
        if (!ofParts.isEmpty() && eachNamed) {
            return ofParts.size() == 1 ? usual(ofParts.get(0).stream(), question) : List.of();
        }
        // "Mix of revenue" is a share of the revenue itself.
        Stream<String> shared =
                setting.nearest(title -> title.share && title.unknown.isEmpty() && title.metrics.isEmpty()).stream()
                        .map(title -> title.percentOf)
                        .filter(whole -> whole != null && whole.is(Token.METRIC))
                        .flatMap(whole -> whole.named().metrics().stream());
        List<Option<String>> titled = setting.metrics(question);
        return Option.both(
                titled.isEmpty() ? usual(shared, question) : titled,
                usual(Stream.of(row, column).flatMap(this::ofNeighbours), question));
    }

    /** A profit is not the metric of the accounts beside it, unless it is plainly their total. Nor is a count in another section. */
    private Stream<String> ofNeighbours(Line line) {
        return line.neighbours.stream()
                .filter(other -> !line.terms.values.isEmpty() && other.terms.unknown.isEmpty())
                .flatMap(other -> other.terms.metricNames().stream()
                        .filter(name -> other.sections.equals(line.sections)
                                || candidates.metric(name).currency().isPresent())
                        .filter(name -> other.terms.total
                                || other.indent < line.indent
                                || candidates.metric(name).formula() == null));
    }

    private static List<Option<String>> usual(Stream<String> names, String question) {
        return names.map(name -> Option.of(name, question, Weight.USUAL)).toList();
    }
}
