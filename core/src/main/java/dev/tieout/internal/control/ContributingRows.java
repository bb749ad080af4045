package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.Rows;
import dev.tieout.internal.control.SlicedQuery.Filter;
import dev.tieout.internal.control.Summands.Summand;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Sensitivity;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Registry;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that a control adds up, each with what it contributes to the figure. */
public final class ContributingRows {
    /** A column of one use of a table. */
    private record Place(Source source, int column) {}

    /** The rows of one SELECT: the columns that are shown, by their headings, and what is added up over them. */
    private record Part(Block rows, Map<String, Expr> shown, List<Summand> summands) {}

    private final DataFacts data;
    private final Map<String, Object> parameters = new HashMap<>();
    private final Set<Place> hiddenByAView = new HashSet<>();
    private final Set<Place> sensitiveInAView = new HashSet<>();
    private final List<Part> parts = new ArrayList<>();

    /** Throws a {@link BadInputException} if the figure is not made by adding up rows. */
    public ContributingRows(ControlQuery control, Binding binding, Registry registry, DataFacts data) {
        this.data = data;
        Slices slices = new Slices(control, binding, registry, data);
        List<Filter> filters = new ArrayList<>(slices.filters());
        slices.dimensions().forEach(name -> filters.add(Filter.any(slices.slicer(name))));
        Arguments arguments = new Arguments();
        SlicedQuery sliced = SlicedQuery.of(control, filters, arguments, data);
        parameters.putAll(arguments.values());
        parameters.putAll(ControlQuery.parameters(slices.whole()));
        Walk.sources(control.query()).forEach(this::noteView);
        List<Summand> summands = (sliced.query() instanceof Block block
                        ? Summands.of(block)
                        : Optional.<List<Summand>>empty())
                .orElseThrow(
                        () -> new BadInputException(
                                "The control of " + control.name() + " is no sum or count of"
                                        + " rows, so no rows add up to its figure. Ask for the rows of the metrics that it is made of."));
        // Each distinct count has rows of its own: its values.
        Map<Object, List<Summand>> bySelect = summands.stream()
                .collect(Collectors.groupingBy(
                        summand -> summand.aggregate().distinct() ? summand : summand.rows(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        for (List<Summand> together : bySelect.values()) {
            Block rows = together.get(0).rows();
            Map<String, Expr> shown = new LinkedHashMap<>();
            if (together.get(0).aggregate().distinct()) {
                Expr counted = together.get(0).aggregate().arguments().get(0);
                shown.put(counted instanceof Expr.Column column ? heading(column) : "counted", counted);
            } else {
                for (String name : rows.equals(sliced.query()) ? slices.dimensions() : List.<String>of()) {
                    sliced.value(slices.slicer(name)).ifPresent(value -> shown.put(name, value));
                }
                rows.sources().forEach(source -> show(source, shown));
            }
            parts.add(new Part(rows, shown, together));
        }
    }

    /** A view is written into the query, and what it leaves out or marks as sensitive must stay so. */
    private void noteView(Source view) {
        if (view.table() == null || !(view.query() instanceof Block definition)) {
            return;
        }
        Set<Place> exposed = new HashSet<>();
        for (int index = 0; index < definition.outputs().size(); index++) {
            List<Place> places = places(definition.output(index));
            exposed.addAll(places);
            if (view.table().isSensitive(index)) {
                sensitiveInAView.addAll(places);
            }
        }
        Walk.sources(definition)
                .flatMap(source ->
                        IntStream.range(0, source.columns().size()).mapToObj(index -> new Place(source, index)))
                .filter(place -> !exposed.contains(place))
                .forEach(hiddenByAView::add);
    }

    private static List<Place> places(Expr value) {
        return Stream.of(value, Rewrite.expand(value))
                .flatMap(form -> Walk.columns(form).stream())
                .map(column -> new Place(column.source(), column.index()))
                .toList();
    }

    private void show(Source source, Map<String, Expr> shown) {
        for (int index = 0; index < source.columns().size(); index++) {
            boolean hidden = source.table() != null
                    && index < source.table().fields().size()
                    && source.table().fields().get(index).hidden();
            if (!hidden && !hiddenByAView.contains(new Place(source, index))) {
                Expr.Column column = source.column(index);
                String heading = heading(column);
                for (int use = 2; shown.containsKey(heading); use++) {
                    heading = heading(column) + " (" + use + ")";
                }
                shown.put(heading, column);
            }
        }
    }

    private static String heading(Expr.Column column) {
        Source source = column.source();
        return (source.table() == null ? source.label() : source.table().name()) + "." + column.name();
    }

    /** Those of every part, then the contribution's. */
    public List<String> headings() {
        return Stream.concat(
                        parts.stream()
                                .flatMap(part -> part.shown().keySet().stream())
                                .distinct(),
                        Stream.of("contribution"))
                .toList();
    }

    /** Hands over each row, masked, with its contribution, which is not. */
    public void forEach(BiConsumer<List<@Nullable Object>, BigDecimal> each) {
        parts.forEach(part -> stream(part, each));
    }

    private void stream(Part part, BiConsumer<List<@Nullable Object>, BigDecimal> each) {
        List<String> headings = headings();
        List<Integer> places =
                part.shown().keySet().stream().map(headings::indexOf).toList();
        List<Expr> outputs = new ArrayList<>(part.shown().values());
        part.summands().forEach(summand -> outputs.add(share(summand.aggregate())));
        Block query = Sql.select(outputs, part.rows())
                .withDistinct(part.summands().get(0).aggregate().distinct());
        List<Boolean> masked = masked(query);
        boolean masksContribution = masked.subList(places.size(), masked.size()).contains(true);
        boolean picksRows = part.summands().stream().allMatch(summand -> picksRows(summand.aggregate()));
        data.catalog().warehouse().stream(SqlWriter.of(query), parameters, row -> {
            BigDecimal contribution = BigDecimal.ZERO;
            for (int index = 0; index < part.summands().size(); index++) {
                contribution = contribution.add(number(row.get(places.size() + index))
                        .multiply(part.summands().get(index).factor()));
            }
            if (contribution.signum() != 0 || !picksRows) {
                List<@Nullable Object> cells = Arrays.asList(new Object[headings.size()]);
                for (int index = 0; index < places.size(); index++) {
                    cells.set(places.get(index), masked.get(index) ? Sensitivity.MASK : row.get(index));
                }
                cells.set(headings.size() - 1, masksContribution ? Sensitivity.MASK : contribution);
                each.accept(cells, contribution);
            }
        });
    }

    private List<Boolean> masked(Block query) {
        List<@Nullable Object> blank = Collections.nCopies(query.names().size(), null);
        List<@Nullable Object> row = Sensitivity.mask(new Rows(query.names(), List.of(blank), false), query)
                .values()
                .get(0);
        return IntStream.range(0, row.size())
                .mapToObj(index -> row.get(index) != null
                        || places(query.output(index)).stream().anyMatch(sensitiveInAView::contains))
                .toList();
    }

    /** What one row gives to an aggregate. */
    private static Expr share(Expr.Aggregate aggregate) {
        List<Expr> arguments = aggregate.arguments();
        Expr value = aggregate.isSum()
                ? arguments.get(0)
                : arguments.isEmpty() ? Sql.number(1) : Sql.flag(Sql.isNotNull(arguments.get(0)));
        Expr filter = aggregate.filter();
        return filter == null ? value : Sql.of("CASE WHEN ? THEN ? END", filter, value);
    }

    /** Whether the aggregate has a condition of its own, so that a row which gives it nothing is not behind it. */
    private static boolean picksRows(Expr.Aggregate aggregate) {
        return aggregate.filter() != null
                || !aggregate.isSum()
                || aggregate.arguments().get(0).is("CASE", "CASE OF", "iif", "if");
    }

    /** A text that is no number counts for nothing, and the sum then shows that it is not the figure. */
    private static BigDecimal number(@Nullable Object cell) {
        if (cell instanceof BigDecimal number) {
            return number;
        } else if (cell instanceof String text && text.strip().matches("[-+]?(?:\\d+\\.?\\d*|\\.\\d+)")) {
            return new BigDecimal(text.strip());
        }
        return cell instanceof Boolean truth && truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
}
