package dev.tieout.internal.control;

import dev.tieout.Rows;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums and counts of all rows before :end.
 *
 * @param terms the values that it also works out from :end alone, such as the month of a closing rate
 */
record RunningTotal(PeriodFilter filter, List<Expr> terms) {
    static Optional<RunningTotal> of(Block block) {
        List<Expr> terms =
                block.expressions().stream().flatMap(RunningTotal::termsOf).toList();
        long uses = Walk.nodes(terms).stream().filter(PeriodFilter::isEnd).count();
        if (!onlySums(block) || PeriodFilter.parameters(block).count() != uses) {
            return Optional.empty();
        }
        return PeriodFilter.upToTheEnd(block).flatMap(filter -> {
            List<Expr> others = new ArrayList<>(terms);
            Optional<Expr> bound = others.stream()
                    .filter(term -> Sql.same(term, filter.beforeEnd().operand(1)))
                    .findFirst();
            return bound.filter(others::remove)
                    .filter(any -> others.stream().noneMatch(PeriodFilter::isEnd))
                    .map(any -> new RunningTotal(filter, others));
        });
    }

    /** A sum of sums has a wider type, which would change a division of whole numbers. */
    private static boolean onlySums(Block block) {
        return Walk.nodes(block.outputs()).stream()
                .allMatch(node -> node instanceof Expr.Aggregate call
                        ? (call.isSum() || call.is("count")) && !call.distinct()
                        : !(node.is("/")
                                && Walk.holdsAggregate(node)
                                && !(node.operand(1) instanceof Expr.Literal divisor
                                        && divisor.sql().contains("."))));
    }

    /** The largest parts that hold :end and read no rows. */
    private static Stream<Expr> termsOf(Expr value) {
        if (!Walk.holds(value, PeriodFilter::isEnd)) {
            return Stream.empty();
        }
        return Walk.columns(value).isEmpty() && !Walk.holdsAggregate(value) && !Walk.holdsSubquery(value)
                ? Stream.of(value)
                : value.operands().stream().flatMap(RunningTotal::termsOf);
    }

    /** The periods whose terms are the same, each list by its ends. The last of a list reads the rows of all, and alike. */
    List<List<Period>> runs(List<Period> periods, DataFacts data) {
        List<Period> inOrder = periods.stream()
                .distinct()
                .sorted(Comparator.comparing(Period::end))
                .toList();
        if (terms.isEmpty()) {
            return List.of(inOrder);
        }
        try {
            Map<Long, List<@Nullable Object>> values = valuesOfTerms(inOrder, data);
            Map<List<@Nullable Object>, List<Period>> runs = new LinkedHashMap<>();
            for (int place = 0; place < inOrder.size(); place++) {
                runs.computeIfAbsent(Objects.requireNonNull(values.get((long) place)), first -> new ArrayList<>())
                        .add(inOrder.get(place));
            }
            return List.copyOf(runs.values());
        } catch (FaultException e) {
            // Not every part of an expression is a value that can be selected.
            return Periods.each(inOrder);
        }
    }

    private Map<Long, List<@Nullable Object>> valuesOfTerms(List<Period> periods, DataFacts data) {
        Arguments arguments = new Arguments();
        List<String> selects = IntStream.range(0, periods.size())
                .mapToObj(place -> Stream.concat(
                                Stream.of(Sql.number(place)), arguments.during(periods.get(place)).in(terms).stream())
                        .toList())
                .map(outputs -> SqlWriter.of(Sql.select(outputs, List.of(), List.of())))
                .toList();
        Map<Long, List<@Nullable Object>> values = new HashMap<>();
        for (Rows rows : Selects.run(selects, arguments, data)) {
            rows.values().forEach(row -> values.put(DataFacts.number(row.get(0)), row.subList(1, row.size())));
        }
        return values;
    }
}
