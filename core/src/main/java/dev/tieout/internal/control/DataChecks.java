package dev.tieout.internal.control;

import dev.tieout.internal.control.SlicedQuery.Filter;
import dev.tieout.internal.control.SlicedQuery.Fork;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.Currency;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks what a control relies on, for the rows of some periods, and says which rows break it. */
final class DataChecks {
    private final ControlQuery control;
    private final List<Period> periods;
    private final DataFacts data;
    private final Evidence evidence;
    private final Set<String> doubts = new LinkedHashSet<>();

    private DataChecks(ControlQuery control, List<Period> periods, Arguments arguments, DataFacts data) {
        this.control = control;
        this.periods = periods;
        this.evidence = new Evidence(Periods.covering(control, periods, data), arguments, data);
        this.data = data;
    }

    /** Each cause with its remedy. Empty where the data holds. */
    static List<String> of(ControlQuery control, List<Filter> filters, List<Period> periods, DataFacts data) {
        Arguments arguments = new Arguments();
        SlicedQuery sliced = SlicedQuery.of(control, filters, arguments, data);
        DataChecks checks = new DataChecks(control, periods, arguments, data);
        checks.run(sliced);
        checks.doubts.addAll(DateChecks.of(control, periods, data));
        return List.copyOf(checks.doubts);
    }

    private void run(SlicedQuery sliced) {
        for (Block written : SlicedQuery.measuring(sliced.query(), data.catalog())) {
            Block block = Subqueries.valuesJoined(written);
            JoinGraph graph = new JoinGraph(block, data.catalog());
            Optional<Lookups> lookups = Lookups.of(block, graph);
            if (lookups.isPresent()) {
                checkRepeats(lookups.get());
                checkRows(Subqueries.testsJoined(block, data.catalog())
                        .flatMap(joined -> Lookups.of(joined, new JoinGraph(joined, data.catalog())))
                        .orElse(lookups.get()));
            } else {
                graph.facts()
                        .forEach(fact ->
                                count(block, fact, UnusableAmounts.in(block, graph, fact, data.engine(), currency())));
            }
        }
        keysOfViews(control.query());
        sliced.forks().forEach(this::fork);
    }

    private void checkRepeats(Lookups lookups) {
        RepeatedRows repeated = new RepeatedRows(lookups, evidence, data.catalog());
        List<String> repeats = repeated.byLookups();
        doubts.addAll(repeats);
        // A repeated header would make its lines look repeated too.
        if (repeats.isEmpty()) {
            repeated.byKey(isReadWhole(lookups.fact())).ifPresent(doubts::add);
        }
    }

    /** Beyond the period, only a small table is read. */
    private boolean isReadWhole(Source fact) {
        return fact.isScan() && !data.isLarge(fact.requireTable());
    }

    private Optional<Currency> currency() {
        return Optional.ofNullable(control.metric()).flatMap(Metric::currency);
    }

    private void checkRows(Lookups lookups) {
        LostRows lost = new LostRows(lookups, currency());
        List<RowTest> tests = new ArrayList<>(lost.tests());
        for (RowTest test :
                UnusableAmounts.in(lookups.block(), lookups.graph(), lookups.fact(), data.engine(), currency())) {
            tests.add(new RowTest(
                    Rewrite.all(List.of(test.fails(), lost.isKept())), test.values(), test.names(), test.message()));
        }
        count(lost.rows(), lookups.fact(), tests);
        if (control.takesPeriod() && lookups.fact().isScan()) {
            UndatedRows undated = new UndatedRows(lookups, data);
            undated.rows(periods).ifPresent(rows -> count(rows, lookups.fact(), undated.tests()));
        }
    }

    /** One pass counts the rows that fail each test. Only where there are some are they fetched. */
    private void count(Block rows, Source fact, List<RowTest> tests) {
        if (tests.isEmpty()) {
            return;
        }
        List<Expr> conditions = Walk.conjuncts(rows.where());
        List<List<@Nullable Object>> counts = evidence.rows(Sql.withoutUnusedLookups(
                Sql.select(tests.stream().map(test -> Sql.count(test.fails())).toList(), rows.joins(), conditions)));
        for (int index = 0; index < tests.size(); index++) {
            int column = index;
            RowTest test = tests.get(index);
            long count = counts.stream()
                    .mapToLong(row -> DataFacts.number(row.get(column)))
                    .sum();
            if (count > 0) {
                Block failing = Sql.distinct(
                        test.values().isEmpty() ? List.of(Sql.number(1)) : test.values(),
                        rows.joins(),
                        Stream.concat(conditions.stream(), Stream.of(test.fails()))
                                .toList());
                doubts.add(test.message()
                        .apply(
                                count + (count == 1 ? " row of " : " rows of ") + fact.label(),
                                evidence.examples(failing, test.names()).orElse("")));
                // One missing rate fails several tests, and the first says it best.
                return;
            }
        }
    }

    /** A view's own key is lost when the view is written into the SELECT that reads it. */
    private void keysOfViews(Query query) {
        for (Block block : Walk.blocks(query)) {
            boolean bounded = !control.takesPeriod()
                    || PeriodFilter.required(block).stream().anyMatch(PeriodFilter::isIn);
            if (bounded && doubts.isEmpty() && Walk.standsAlone(block)) {
                Lookups.of(block, new JoinGraph(block, data.catalog()))
                        .filter(lookups -> !lookups.fact().isScan())
                        .flatMap(lookups -> new RepeatedRows(lookups, evidence, data.catalog()).byKey(false))
                        .ifPresent(doubts::add);
            }
        }
    }

    private void fork(Fork fork) {
        Block rows = fork.conflicts();
        evidence.examples(Sql.select(rows.outputs(), rows).withDistinct(true), List.of("one gives", "the other"))
                .ifPresent(examples -> doubts.add("The rows of " + control.name() + " lead to " + fork.dimension()
                        + " in two ways, by " + fork.taken().inWords() + " and by "
                        + fork.other().inWords()
                        + ", which disagree (" + examples
                        + "). Have its owner join the one that is meant in the control."));
    }
}
