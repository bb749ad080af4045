package dev.tieout.internal.control;

import dev.tieout.internal.control.Lookups.Lookup;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the rows that would count but fall in no period, because they have no date or no header that gives one. */
final class UndatedRows {
    /** Such a date is blank until the event happens. */
    private static final Pattern LATER_EVENT = Pattern.compile("(?i).*(?:pa(?:id|y)|ship|deliver|clos|cancel|churn"
            + "|refund|return|settle|clear|complet|approv|terminat|left|ended|won|signed|due|receiv|collect).*");

    /** A spreadsheet's number for a day. An index gives it before any date. */
    private static final Pattern SERIAL_DAY = Pattern.compile("\\d{5}(?:\\.\\d+)?");

    private static final int MOST_YEARS = 20;

    private final Lookups lookups;
    private final DataFacts data;
    private final List<Block.Join> joins = new ArrayList<>();
    private final List<Expr> conditions = new ArrayList<>();
    private final List<RowTest> tests = new ArrayList<>();

    UndatedRows(Lookups lookups, DataFacts data) {
        this.lookups = lookups;
        this.data = data;
        timeColumn().ifPresent(this::find);
    }

    /** The control's rows of every period, and of none. Of a large table, only those that an index finds by their date, if any. */
    Optional<Block> rows(List<Period> periods) {
        Expr.Column time = timeColumn().orElse(null);
        if (time == null || !data.isLarge(lookups.fact().requireTable())) {
            return Optional.of(Sql.select(List.of(), joins, conditions));
        }
        List<Integer> years = periods.stream()
                .filter(period -> shouldHoldIsoDates(time))
                .flatMap(period -> IntStream.rangeClosed(
                                period.start().getYear(), period.lastDay().getYear())
                        .boxed())
                .distinct()
                .limit(MOST_YEARS)
                .toList();
        List<String> ways = data.engine()
                .mayBeUndated("?", time.source().requireTable().fields().get(time.index()), years);
        if (ways.isEmpty()) {
            return Optional.empty();
        }
        Expr undated = Sql.around(time, value -> "(" + String.join(" OR ", ways) + ")");
        return Optional.of(Sql.select(
                List.of(),
                joins.stream().map(this::withHeaderRequired).toList(),
                Stream.concat(conditions.stream(), Stream.of(undated)).toList()));
    }

    /** No index finds the rows that lack a header. */
    private Block.Join withHeaderRequired(Block.Join join) {
        return lookups.dating().stream().anyMatch(header -> header.source().equals(join.source()))
                ? new Block.Join(Block.Kind.INNER, join.source(), join.on())
                : join;
    }

    List<RowTest> tests() {
        return tests;
    }

    private Optional<Expr.Column> timeColumn() {
        return Walk.conjuncts(lookups.rowsOfPeriod(List.of()).where()).stream()
                .filter(test -> test.is("<", "<=", ">", ">=", "BETWEEN"))
                .map(Walk::columns)
                .filter(columns ->
                        columns.size() == 1 && columns.get(0).source().isScan())
                .map(columns -> columns.get(0))
                .filter(column -> column.source().requireTable().calendarColumn() < 0)
                .findFirst();
    }

    private void find(Expr.Column time) {
        joins.addAll(Block.Join.only(lookups.fact()));
        conditions.addAll(withoutPeriod(lookups.ownTests()));
        Set<Source> placed = new HashSet<>(Set.of(lookups.fact()));
        List<Lookup> dating = lookups.dating();
        List<Expr> noHeader = new ArrayList<>();
        for (Lookup lookup : lookups.all()) {
            if (dating.contains(lookup)) {
                if (!isHeader(lookup)) {
                    tests.clear();
                    return;
                }
                joinHeader(lookup, noHeader);
            } else if (placed.containsAll(lookup.from()) && !needsDate(lookup, time)) {
                placed.add(lookup.source());
                joins.add(new Block.Join(
                        lookup.outer() ? Block.Kind.LEFT : Block.Kind.INNER,
                        lookup.source(),
                        Rewrite.all(lookup.match())));
                lookup.filters().stream()
                        .filter(test -> !PeriodFilter.isIn(test) && placed.containsAll(JoinGraph.sourcesOf(test)))
                        .forEach(conditions::add);
            }
        }
        conditions.add(hasAmount());
        noDate(time, Rewrite.notTrue(Rewrite.any(noHeader)));
    }

    private boolean isHeader(Lookup lookup) {
        Source source = lookup.source();
        return source.isScan()
                && !lookup.outer()
                && !lookup.equalities().isEmpty()
                && (lookups.graph().isReferenced(source) || lookups.graph().isFoundByKey(source));
    }

    private void joinHeader(Lookup header, List<Expr> noHeader) {
        List<Expr> link = withoutPeriod(header.match());
        joins.add(new Block.Join(Block.Kind.LEFT, header.source(), Rewrite.all(link)));
        Expr missing = header.missing().orElseThrow();
        noHeader.add(missing);
        List<Source> joined = joins.stream().map(Block.Join::source).toList();
        withoutPeriod(header.filters()).stream()
                .filter(test -> joined.containsAll(JoinGraph.sourcesOf(test)))
                .forEach(test -> conditions.add(Rewrite.any(List.of(test, missing))));
        List<JoinGraph.Equality> keys = JoinGraph.equalities(header.source(), link);
        List<Expr> values = keys.stream().map(JoinGraph.Equality::other).toList();
        String table = header.source().label();
        tests.add(new RowTest(
                Rewrite.all(Stream.concat(Stream.of(missing), values.stream().map(Sql::isNotNull))
                        .toList()),
                values,
                keys.stream().map(key -> key.own().name()).toList(),
                (rows, examples) -> "No period holds " + rows + " with no match in " + table + " (" + examples
                        + "), which gives the date. Add what is missing to " + table + ", or remove those rows."));
    }

    /** A rate is found by a row's date, so a row without one has none. */
    private static boolean needsDate(Lookup lookup, Expr.Column time) {
        return lookup.match().stream()
                .anyMatch(test -> PeriodFilter.isIn(test)
                        || Walk.columns(test).stream().anyMatch(column -> Sql.same(column, time)));
    }

    private static List<Expr> withoutPeriod(List<Expr> tests) {
        return tests.stream().filter(test -> !PeriodFilter.isIn(test)).toList();
    }

    /** An empty line at the end of an export is missing from no figure. */
    private Expr hasAmount() {
        List<Expr> amounts = Walk.aggregates(lookups.block().outputs()).stream()
                .flatMap(call -> call.arguments().stream())
                .flatMap(argument -> Values.leaves(argument).stream())
                .filter(leaf ->
                        leaf instanceof Expr.Column column && column.source().equals(lookups.fact()))
                .map(Sql::isNotNull)
                .toList();
        return amounts.isEmpty() ? Rewrite.TRUE : Rewrite.any(amounts);
    }

    /** Whether a value of the column is such a date, or the control compares its text with one. */
    private boolean shouldHoldIsoDates(Expr.Column time) {
        String sample = String.valueOf(
                data.sample(time.source().requireTable(), time.index()).orElse(""));
        return sample.matches("\\d{4}-\\d\\d-\\d\\d.*")
                || ((SERIAL_DAY.matcher(sample).matches() || !sample.matches("[\\d.]+|\\d{4}-\\d\\d"))
                        && PeriodFilter.required(lookups.block()).stream()
                                .anyMatch(test -> test.operands().stream().anyMatch(PeriodFilter::isEnd)
                                        && test.operands().stream().anyMatch(side -> Sql.same(side, time))));
    }

    private void noDate(Expr.Column time, Expr hasHeader) {
        Table table = time.source().requireTable();
        int clock = Timeline.clockOf(table, data.catalog());
        boolean required = (clock < 0 || clock == time.index())
                && !LATER_EVENT.matcher(time.name()).matches();
        List<Expr> faults = new ArrayList<>();
        Expr blank = Rewrite.any(List.of(Sql.isNull(time), Sql.of("CAST(? AS VARCHAR) = ''", time)));
        if (required) {
            faults.add(blank);
        }
        if (shouldHoldIsoDates(time)) {
            faults.add(Rewrite.all(
                    List.of(Rewrite.notTrue(blank), Sql.of("CAST(? AS VARCHAR) NOT LIKE '____-__-__%'", time))));
        }
        if (!faults.isEmpty()) {
            tests.add(new RowTest(
                    Rewrite.all(List.of(hasHeader, Rewrite.any(faults))),
                    UnusableAmounts.withKey(time.source(), List.of(time)),
                    (rows, examples) -> "There is no date in the form 2026-01-31 for " + rows + " (" + examples
                            + "), so the figure may lack some. Correct the dates, or have the control's owner"
                            + " leave such rows out by name."));
        }
    }
}
