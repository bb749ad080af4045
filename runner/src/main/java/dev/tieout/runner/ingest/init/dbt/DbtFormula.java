package dev.tieout.runner.ingest.init.dbt;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A dbt metric, as arithmetic on aggregates.
 *
 * @param sql writes the arithmetic, given the SQL of each measure
 */
record DbtFormula(List<Measure> measures, Function<Function<Measure, String>, String> sql) {
    private static final int MOST_MEASURES = 50;
    private static final String FINE = "day|hour|minute|\\w*second";
    private static final Pattern DIVIDES_OR_CHOOSES = Pattern.compile("(?i)/|null|coalesce|case|if|greatest|least");
    private static final Set<String> AGGREGATES =
            Set.of("sum", "min", "max", "average", "count", "count_distinct", "sum_boolean");
    private static final Set<String> INPUT_KEYS =
            Set.of("name", "alias", "filter", "fill_nulls_with", "join_to_timespine");

    /** Those that are read, and those that cannot change a period's total. */
    private static final Set<String> KEYS = Set.of(
            "name",
            "type",
            "label",
            "description",
            "config",
            "meta",
            "metadata",
            "group",
            "tags",
            "hidden",
            "is_private",
            "datatype",
            "time_granularity",
            "filter",
            "type_params",
            "measure",
            "input_measures",
            "numerator",
            "denominator",
            "expr",
            "metrics",
            "input_metrics",
            "agg",
            "agg_params",
            "agg_time_dimension",
            "fill_nulls_with",
            "join_to_timespine",
            "metric_aggregation_params",
            "semantic_model",
            "non_additive_dimension",
            "create_metric",
            "create_metric_display_name");

    private static final Set<String> CUMULATIVE_KEYS = Stream.concat(
                    KEYS.stream(),
                    Stream.of("cumulative_type_params", "window", "grain_to_date", "period_agg", "input_metric"))
            .collect(Collectors.toUnmodifiableSet());

    /** One aggregate over the rows of a model that pass some filters. */
    record Measure(
            DbtModel model,
            DbtModel.Element time,
            String aggregate,
            String expr,
            List<String> filters,
            String fill,
            DbtSpan span) {
        Measure over(DbtSpan other) {
            if (!(span instanceof DbtSpan.Within)) {
                throw new NotCarriedException("it accumulates a figure that is not additive");
            }
            return new Measure(model, time, aggregate, expr, filters, fill, other);
        }

        /** Whether each row stands for a month or longer. */
        boolean isCoarse() {
            return time.granularity().matches("month|quarter|year");
        }
    }

    /** Whether its figure is a level, which cannot be added up over periods. */
    boolean isBalance() {
        return measures.stream().anyMatch(measure -> !(measure.span instanceof DbtSpan.Within));
    }

    /**
     * Whether it only adds, subtracts and multiplies sums and counts. dbt then has no figure when one input has no rows,
     * which a control would report as 0, so the empty input must count as 0 instead.
     */
    boolean addsUpSeveral() {
        return measures.size() > 1
                && measures.stream().allMatch(measure -> measure.aggregate.matches("sum.*|count.*"))
                && !DIVIDES_OR_CHOOSES.matcher(sql.apply(measure -> "input")).find();
    }

    /** @throws NotCarriedException if any part of it would mean something else in a control */
    static DbtFormula of(String metric, DbtProject project) {
        return of(metric, List.of(), List.of(), project);
    }

    private static DbtFormula of(String name, List<String> outer, List<String> users, DbtProject project) {
        DbtProject.Definition metric = project.metrics.get(name.toLowerCase(Locale.ROOT));
        if (metric == null || users.contains(name) || users.size() > MOST_MEASURES) {
            throw new NotCarriedException("it needs the metric '" + name + "', which "
                    + (metric == null ? "is not defined" : "is defined by itself"));
        }
        String type = metric.node().word("type");
        if (!Set.of("simple", "ratio", "derived", "cumulative").contains(type)) {
            throw new NotCarriedException((users.isEmpty() ? "it" : name) + " is of type '" + type
                    + "', and only simple, ratio, derived and cumulative are read");
        }
        DbtNode parameters = metric.parameters();
        metric.node().allowOnly(type.equals("cumulative") ? CUMULATIVE_KEYS : KEYS);
        parameters.allowOnly(type.equals("cumulative") ? CUMULATIVE_KEYS : KEYS);
        List<String> filters = concat(outer, metric.node().filters());
        refuseOwnGrain(metric.node().word("time_granularity"), filters, users.isEmpty());
        Function<DbtNode, DbtFormula> input = node -> {
            node.allowOnly(Set.of("name", "alias", "filter"));
            return of(node.name(), concat(filters, node.filters()), concat(users, List.of(name)), project);
        };
        if (type.equals("ratio")) {
            return ratio(input.apply(parameters.get("numerator")), input.apply(parameters.get("denominator")));
        }
        if (type.equals("cumulative")) {
            DbtNode named = parameters
                    .get("input_metric")
                    .or(parameters.get("cumulative_type_params").get("metric"));
            return cumulative(named.isSet() ? input.apply(named) : simple(metric, filters, project), parameters);
        }
        return type.equals("derived") ? derived(parameters, input) : simple(metric, filters, project);
    }

    /** By metric_time, dbt shows whole units of the metric's own grain, and it cuts a filter's metric_time down to it. */
    private static void refuseOwnGrain(String grain, List<String> filters, boolean asked) {
        boolean months = grain.matches("month|quarter|year");
        if (grain.matches("|" + FINE) || !(asked || filters.toString().contains("metric_time"))) {
            return;
        }
        if (!months || filters.toString().contains("metric_time")) {
            throw new NotCarriedException("its time_granularity is '" + grain
                    + "', to which dbt widens a period or a filter, and a control does not");
        }
    }

    private static DbtFormula cumulative(DbtFormula input, DbtNode parameters) {
        if (input.measures.size() != 1) {
            throw new NotCarriedException("it accumulates a figure that is not additive");
        }
        Measure summed = input.measures.get(0).over(DbtSpan.Cumulative.of(parameters));
        return new DbtFormula(List.of(summed), sql -> input.sql.apply(measure -> sql.apply(summed)));
    }

    /** dbt divides as floating point, whatever the types. */
    private static DbtFormula ratio(DbtFormula above, DbtFormula below) {
        return combined(
                List.of(above, below),
                sql -> "CAST(" + above.sql.apply(sql) + " AS DOUBLE PRECISION) / NULLIF(" + below.sql.apply(sql)
                        + ", 0)");
    }

    private static DbtFormula derived(DbtNode parameters, Function<DbtNode, DbtFormula> input) {
        Map<String, DbtFormula> inputs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (DbtNode node :
                parameters.get("metrics").or(parameters.get("input_metrics")).items()) {
            String alias = node.get("alias").isSet() ? node.get("alias").text() : node.name();
            if (inputs.put(alias, input.apply(node)) != null) {
                throw new NotCarriedException("two of its inputs are called " + alias);
            }
        }
        return combined(
                inputs.values(),
                sql -> DbtSql.rewrite(
                        parameters.get("expr").text(),
                        name -> Optional.ofNullable(inputs.get(name)).map(part -> "(" + part.sql.apply(sql) + ")")));
    }

    private static DbtFormula combined(Collection<DbtFormula> parts, Function<Function<Measure, String>, String> sql) {
        List<Measure> measures =
                parts.stream().flatMap(part -> part.measures.stream()).toList();
        if (measures.isEmpty() || measures.size() > MOST_MEASURES) {
            throw new NotCarriedException(
                    "it has " + measures.size() + " inputs, and 1 to " + MOST_MEASURES + " are read");
        }
        return new DbtFormula(measures, sql);
    }

    /** The older form points at a measure, and the newer is its own. */
    private static DbtFormula simple(DbtProject.Definition metric, List<String> filters, DbtProject project) {
        DbtNode parameters = metric.parameters();
        DbtNode input = parameters.get("measure");
        input.allowOnly(INPUT_KEYS);
        DbtNode own = parameters.get("metric_aggregation_params").or(parameters);
        String home = own.get("semantic_model").or(new DbtNode(metric.model())).text();
        Predicate<DbtNode> named = measure -> measure.name().equalsIgnoreCase(input.name());
        DbtModel model = only(
                project.models.stream()
                        .filter(candidate -> input.isSet()
                                ? candidate.measures().stream().anyMatch(named)
                                : candidate.name().equals(home)),
                "measure");
        DbtNode measure = input.isSet() ? only(model.measures().stream().filter(named), "measure") : own;
        measure.allowOnly(input.isSet() ? KEYS : CUMULATIVE_KEYS);
        if (!AGGREGATES.contains(measure.word("agg"))) {
            throw new NotCarriedException(
                    "it aggregates by '" + measure.word("agg") + "', which engines compute in different ways");
        }
        DbtNode expr = input.isSet()
                ? measure.get("expr").or(measure.get("name"))
                : parameters.get("expr").or(own.get("expr")).or(metric.node().get("name"));
        String fill = input.get("fill_nulls_with")
                .or(parameters.get("fill_nulls_with"))
                .text();
        if (!fill.matches("(?:-?\\d+)?")) {
            throw new NotCarriedException("its fill_nulls_with is not a whole number");
        }
        DbtNode level = measure.get("non_additive_dimension");
        Measure read = new Measure(
                model,
                time(model, measure),
                measure.word("agg"),
                expr.text(),
                concat(filters, input.filters()),
                fill,
                level.isSet() ? DbtSpan.OneDate.of(level, model) : new DbtSpan.Within());
        return new DbtFormula(List.of(read), sql -> sql.apply(read));
    }

    private static DbtModel.Element time(DbtModel model, DbtNode measure) {
        String name = measure.get("agg_time_dimension")
                .or(new DbtNode(model.defaultTime()))
                .text();
        DbtModel.Element time =
                only(model.dimension(name).filter(DbtModel.Element::isTime).stream(), "agg_time_dimension");
        // A table has one time_grain, which keeps questions to whole months, quarters or years of its own time.
        boolean kept = time.granularity().matches("month|quarter|year") && name.equalsIgnoreCase(model.defaultTime());
        if (!time.granularity().matches(FINE) && !kept) {
            throw new NotCarriedException("its time has the grain '" + time.granularity()
                    + "', to which dbt widens a period and a control does not");
        }
        return time;
    }

    private static <T> T only(Stream<T> candidates, String what) {
        List<T> found = candidates.toList();
        if (found.size() != 1) {
            throw new NotCarriedException("its " + what + " is " + (found.isEmpty() ? "not defined" : "defined twice"));
        }
        return found.get(0);
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
