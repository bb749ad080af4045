package dev.tieout.runner.ingest.init.dbt;

import dev.tieout.runner.ingest.init.profile.DraftMetric;
import dev.tieout.runner.ingest.init.profile.Naming;
import dev.tieout.runner.ingest.init.profile.Profiler;
import dev.tieout.schema.SqlText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Writes a control for each dbt metric that can have one with the same meaning. */
public record DbtMetrics(DbtProject project, DbtTables tables, Profiler profiler) {

    public List<DraftMetric> carry(List<String> leftOut) {
        List<DraftMetric> carried = new ArrayList<>();
        for (DbtProject.Definition metric : project.metrics.values()) {
            try {
                if (isHidden(metric)) {
                    throw new NotCarriedException("dbt hides it, so it serves only as an input");
                }
                carried.add(carry(metric.node()));
            } catch (NotCarriedException e) {
                leftOut.add("Metric " + metric.node().name() + ": " + e.getMessage() + ".");
            }
        }
        return carried;
    }

    private DraftMetric carry(DbtNode metric) {
        DbtFormula formula = DbtFormula.of(metric.name(), project);
        Map<String, Object> keys = new LinkedHashMap<>();
        String label = metric.get("label").text();
        if (!label.isEmpty() && !Naming.snake(label).equals(Naming.snake(metric.name()))) {
            keys.put("aliases", List.of(label));
        }
        String evidence = "dbt's " + metric.word("type") + " metric.";
        if (formula.measures().stream()
                .anyMatch(measure -> tables.profileOf(measure.model())
                        .pathTo(table -> table.status != null)
                        .isPresent())) {
            keys.put("requires_status_filter", "false");
            evidence += " It counts the statuses that dbt does, whatever the table's rule says.";
        }
        if (formula.addsUpSeveral()) {
            DbtFormula bare = formula;
            formula = new DbtFormula(
                    bare.measures(),
                    sql -> bare.sql()
                            .apply(measure -> measure.aggregate().startsWith("sum")
                                            && measure.fill().isEmpty()
                                    ? "COALESCE(" + sql.apply(measure) + ", 0)"
                                    : sql.apply(measure)));
            evidence += " An input with no rows counts as 0, where dbt would give no figure.";
        }
        String description = metric.get("description").text();
        boolean described = !description.isEmpty() && !description.contains("{{");
        String definition = described ? description : "The dbt metric " + metric.name() + ".";
        Optional<String> arithmetic = isOneSelect(formula) ? Optional.empty() : asFormula(metric);
        String control = control(formula);
        DraftMetric drafted = new DraftMetric(metric.name(), definition, arithmetic.isEmpty() ? control : "", evidence)
                .doubting(doubts(metric, formula));
        if (arithmetic.isPresent()) {
            return drafted.with("aliases", keys.get("aliases")).with("formula", arithmetic.get());
        }
        keys.forEach(drafted::with);
        // A slice would choose its own last date, where dbt chooses one for all.
        boolean chooses = formula.measures().stream().anyMatch(measure -> measure.span() instanceof DbtSpan.OneDate);
        return drafted.with("kind", formula.isBalance() ? "balance" : null)
                .with("dimensions", chooses ? DraftMetric.NONE : null);
    }

    /** A chosen date depends on the filters, so measures that choose one share a SELECT only if they share those. */
    private static boolean isOneSelect(DbtFormula formula) {
        DbtFormula.Measure first = formula.measures().get(0);
        return formula.measures().stream()
                .allMatch(other -> other.model().equals(first.model())
                        && other.time().equals(first.time())
                        && other.span().equals(first.span())
                        && (!(first.span() instanceof DbtSpan.OneDate)
                                || other.filters().equals(first.filters())));
    }

    /** Plain arithmetic on metrics that are imported as they are. Unlike subqueries, a formula can be sliced. */
    private Optional<String> asFormula(DbtNode metric) {
        DbtNode parameters = metric.get("type_params").or(metric);
        boolean ratio = metric.word("type").equals("ratio");
        List<DbtNode> inputs = ratio
                ? List.of(parameters.get("numerator"), parameters.get("denominator"))
                : parameters.get("metrics").or(parameters.get("input_metrics")).items();
        Map<String, String> names = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (DbtNode input : inputs) {
            DbtProject.Definition own = project.metrics.get(input.name().toLowerCase(Locale.ROOT));
            if (own == null
                    || isHidden(own)
                    || !input.filters().isEmpty()
                    || !input.name().matches("[A-Za-z_]\\w*")
                    || !own.node().word("time_granularity").matches("|day")) {
                return Optional.empty();
            }
            names.put(
                    input.get("alias").or(new DbtNode(input.name())).text(),
                    own.node().name());
        }
        String expr = ratio
                ? inputs.get(0).name() + " / " + inputs.get(1).name()
                : parameters.get("expr").text();
        boolean plain = SqlText.words(expr).stream()
                .allMatch(word -> names.containsKey(word.text()) || word.text().matches("[-+*/()]|\\d+(?:\\.\\d+)?"));
        return plain && !inputs.isEmpty() && metric.filters().isEmpty()
                ? Optional.of(DbtSql.rewrite(expr, name -> Optional.ofNullable(names.get(name))))
                : Optional.empty();
    }

    private static boolean isHidden(DbtProject.Definition metric) {
        return metric.node()
                .get("hidden")
                .or(metric.parameters().get("is_private"))
                .isSet();
    }

    private static List<String> doubts(DbtNode metric, DbtFormula formula) {
        List<String> doubts = new ArrayList<>();
        if (formula.measures().stream()
                .anyMatch(measure -> measure.span() instanceof DbtSpan.Cumulative span && !span.atEnd())) {
            doubts.add("This is dbt's figure for the period's last day. By month or year, dbt shows another day's, or"
                    + " their average, unless its period_agg is last.");
        }
        String grain = metric.word("time_granularity");
        if (grain.matches("month|quarter|year")) {
            doubts.add("By metric_time, dbt widens a period to whole " + grain
                    + "s, so for a part of one it gives another figure.");
        }
        return doubts;
    }

    /** One SELECT can be sliced, so subqueries are only for measures of different tables or dates. */
    private String control(DbtFormula formula) {
        if (isOneSelect(formula)) {
            return select(formula, false);
        }
        return "SELECT "
                + formula.sql()
                        .apply(measure -> "(\n"
                                + select(new DbtFormula(List.of(measure), sql -> sql.apply(measure)), false) + "\n)");
    }

    private String select(DbtFormula formula, boolean qualified) {
        DbtFormula.Measure first = formula.measures().get(0);
        DbtScope scope = new DbtScope(first.model(), first.time(), project, tables, profiler, qualified);
        List<String> shared = first.filters().stream()
                .filter(filter -> formula.measures().stream()
                        .allMatch(measure -> measure.filters().contains(filter)))
                .toList();
        String figure = formula.sql().apply(measure -> aggregate(measure, shared, scope));
        List<String> tests = shared.stream().map(scope::filter).toList();
        return scope.hasJoins() && !qualified
                ? select(formula, true)
                : "SELECT " + figure + "\n" + scope.fromWhere(tests, first);
    }

    private static String aggregate(DbtFormula.Measure measure, List<String> shared, DbtScope scope) {
        String value = scope.own(measure.expr());
        if (measure.aggregate().equals("sum_boolean")) {
            value = "CASE WHEN " + value + " THEN 1 ELSE 0 END";
        }
        List<String> tests = measure.filters().stream()
                .filter(filter -> !shared.contains(filter))
                .map(scope::filter)
                .toList();
        if (!tests.isEmpty()) {
            value = "CASE WHEN " + String.join(" AND ", tests) + " THEN " + value + " END";
        }
        String call = switch (measure.aggregate()) {
                    case "sum_boolean" -> "SUM(";
                    case "average" -> "AVG(";
                    case "count_distinct" -> "COUNT(DISTINCT ";
                    default -> measure.aggregate().toUpperCase(Locale.ROOT) + "(";
                }
                + value + ")";
        return measure.fill().isEmpty() ? call : "COALESCE(" + call + ", " + measure.fill() + ")";
    }
}
