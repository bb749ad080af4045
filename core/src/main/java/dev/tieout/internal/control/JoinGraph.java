package dev.tieout.internal.control;

import dev.tieout.internal.sql.facts.JoinFacts;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells a SELECT's fact table, whose rows it measures, from the tables in which it looks things up. */
final class JoinGraph {
    private static final Pattern RATES =
            Pattern.compile("(?i)(?:.*[_.])?(?:fx|forex|(?:fx|x)?rates?|exchange|to_[a-z]{3})(?:_.*)?");
    private static final Pattern EXCHANGE_RATE =
            Pattern.compile("(?i)(?:.*_)?(?:fx|(?:fx|forex|exch(?:ange)?|conv(?:ersion)?|x)_?rate)(?:_to_.*)?");
    private static final Pattern CURRENCY = Pattern.compile("(?i)(?:.*_)?(?:cur|curr|ccy|currency)(?:_?code)?");
    private static final Pattern LIST = Pattern.compile(
            "(?i)(?:.*_)?(?:\\w*list|watch|key_|vip|top_|select|eligib|includ|scope|member|promo|campaign|tag|flag).*");
    private static final Pattern KEY_SUFFIX = Pattern.compile("_?(?:id|key|code|no|number|sk)$");

    /** A column of one source that a join holds equal to a value from others. */
    record Equality(Expr.Column own, Expr other) {}

    private final Block block;
    private final Catalog catalog;
    private final Set<Source> real;
    private final List<Set<Source>> measures;

    JoinGraph(Block block, Catalog catalog) {
        this.block = block;
        this.catalog = catalog;
        this.real = JoinFacts.of(block, Set.of(), List.of()).real();
        this.measures = block.aggregates()
                ? Walk.aggregates(block.outputs()).stream()
                        .map(call -> valueSources(call.arguments()))
                        .toList()
                : List.of(valueSources(block.outputs()));
    }

    private static Set<Source> valueSources(List<Expr> values) {
        return values.stream()
                .flatMap(value -> Values.leaves(value).stream())
                .flatMap(leaf -> Walk.columns(leaf).stream())
                .map(Expr.Column::source)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The fact table, then any source beside it with figures of its own, such as a budget beside actuals. */
    List<Source> facts() {
        List<Source> candidates = block.sources().stream()
                .filter(source -> source.id() < Sql.FIRST_ADDED_ID && !isCalendar(source))
                .toList();
        List<Source> leading =
                candidates.stream().filter(source -> !followsHeader(source)).toList();
        List<Source> finest = leading.stream()
                .filter(source -> leading.stream().noneMatch(child -> leadsTo(child, source)))
                .sorted(likeliestFactFirst())
                .toList();
        List<Source> facts = new ArrayList<>();
        for (Source source : finest.isEmpty() ? leading : finest) {
            if (facts.isEmpty() || measures.stream().anyMatch(measure -> isAlone(source, measure, facts))) {
                facts.add(source);
            }
        }
        return facts;
    }

    private boolean isAlone(Source source, Set<Source> measure, List<Source> facts) {
        return measure.contains(source)
                && (!block.aggregates() ? isDated(source) : facts.stream().noneMatch(measure::contains));
    }

    private Comparator<Source> likeliestFactFirst() {
        List<Source> measured = measures.stream().flatMap(Set::stream).toList();
        return Comparator.comparing((Source source) -> !real.contains(source) && !measured.contains(source))
                .thenComparing(JoinGraph::isRates)
                .thenComparing(this::isFoundByKey)
                .thenComparing(source -> !measured.contains(source))
                .thenComparing(source -> !isDated(source))
                .thenComparing(measured::indexOf);
    }

    static boolean isRates(Source source) {
        return isRate(source.label());
    }

    static boolean isRate(String name) {
        return RATES.matcher(name).matches();
    }

    /** Whether a column converts amounts: by its name, or as a factor that is looked up by currency. */
    boolean isExchangeRate(Expr.Column column) {
        Source source = column.source();
        return EXCHANGE_RATE.matcher(column.name()).matches()
                || (!facts().contains(source) && equalities(source).stream().anyMatch(JoinGraph::isOfCurrency));
    }

    static boolean isOfCurrency(Equality equality) {
        List<Expr.Column> others = Walk.columns(equality.other());
        return !others.isEmpty()
                && Stream.concat(Stream.of(equality.own()), others.stream()).anyMatch(JoinGraph::isCurrency);
    }

    static boolean isCurrency(Expr.Column column) {
        return CURRENCY.matcher(column.name()).matches();
    }

    /** What amounts are multiplied or divided by, and those amounts. */
    List<Expr> factors() {
        return Walk.nodes(block.outputs()).stream()
                .filter(node -> node.is("*", "/"))
                .flatMap(product -> product.operands().stream())
                .flatMap(factor -> Choice.of(factor).map(Choice::values).orElse(List.of(factor)).stream())
                .map(JoinGraph::bare)
                .toList();
    }

    /** A value without the casts and defaults around it. */
    static Expr bare(Expr value) {
        return Values.keepsValue(value) ? bare(value.operand(0)) : value;
    }

    /**
     * Whether a table that no reference names seems to describe the rows joined to it, as a chart of accounts does,
     * and not to list some of them.
     */
    boolean seemsToDescribe(Source source) {
        Table table = source.table();
        List<Equality> links = equalities(source);
        boolean filtered = Walk.conjuncts(block.predicates()).stream()
                .anyMatch(test -> sourcesOf(test).equals(Set.of(source)));
        return source.isScan()
                && table != null
                && table.fields().size() > links.size()
                && links.size() == 1
                && (filtered || isFoundByKey(source))
                && !isMeasured(source)
                && !isDated(source)
                && !isCalendar(source)
                && !LIST.matcher(source.label()).matches()
                && links.get(0).other() instanceof Expr.Column other
                && !pointsElsewhere(links.get(0).own())
                && !pointsElsewhere(other);
    }

    private boolean pointsElsewhere(Expr.Column column) {
        Table table = column.source().table();
        return table != null
                && catalog.links(table).stream().anyMatch(link -> link.columns().contains(column.index()));
    }

    private boolean isDated(Source source) {
        return source.table() != null
                && catalog.reachedFrom(source.table()).stream()
                        .anyMatch(table -> Timeline.clockOf(table, catalog) >= 0);
    }

    private static boolean isCalendar(Source source) {
        return source.table() != null && source.table().calendarColumn() >= 0;
    }

    /** Claims that are outer-joined to their policies, with both counted, only follow those policies. */
    boolean followsHeader(Source source) {
        return !real.contains(source)
                && !measures.stream().allMatch(measure -> measure.contains(source))
                && real.stream().anyMatch(header -> !isCalendar(header) && refersTo(source, header));
    }

    /** Whether another source points at it, and it does not point back. */
    boolean isReferenced(Source source) {
        return block.sources().stream().anyMatch(child -> leadsTo(child, source));
    }

    private boolean leadsTo(Source child, Source parent) {
        return refersTo(child, parent) && !refersTo(parent, child);
    }

    /** Whether one source is joined to another by a reference: a declared one, or a column named after that table. */
    boolean refersTo(Source child, Source parent) {
        Table table = parent.table();
        if (table == null || child.equals(parent)) {
            return false;
        }
        for (Equality equality : equalities(parent)) {
            if (equality.other() instanceof Expr.Column from
                    && from.source().equals(child)
                    && (isDeclared(from, equality.own())
                            || (!table.equals(child.table()) && isNamedAfter(from.name(), table)))) {
                return true;
            }
        }
        return false;
    }

    private boolean isDeclared(Expr.Column from, Expr.Column to) {
        return from.source().table() != null
                && catalog.links(from.source().requireTable()).stream()
                        .anyMatch(link -> link.parent().equals(to.source().table())
                                && link.columns().contains(from.index())
                                && link.parentColumns().get(link.columns().indexOf(from.index())) == to.index());
    }

    private static boolean isNamedAfter(String column, Table table) {
        String thing = KEY_SUFFIX.matcher(column.toLowerCase(Locale.ROOT)).replaceFirst("");
        return !thing.isEmpty()
                && table.name()
                        .toLowerCase(Locale.ROOT)
                        .matches("(?:.*\\.)?(?:dim_?|fact_?|fct_)?(?:" + Pattern.quote(thing) + "(?:e?s)?|"
                                + Pattern.quote(thing.replaceFirst("y$", "ies")) + ")");
    }

    /** Whether the joins give every column of one of its keys. */
    boolean isFoundByKey(Source source) {
        List<Integer> given = equalities(source).stream()
                .map(equality -> equality.own().index())
                .toList();
        return source.table() != null && source.table().keys().stream().anyMatch(given::containsAll);
    }

    boolean isMeasured(Source source) {
        return measures.stream().anyMatch(measure -> measure.contains(source));
    }

    /** Whether it gives each joined row a row of its own, and never an outer join's NULLs. */
    boolean isRequired(Source source) {
        return real.contains(source);
    }

    private List<Equality> equalities(Source source) {
        return equalities(source, Walk.conjuncts(block.predicates())).stream()
                .filter(equality -> !Walk.columns(equality.other()).isEmpty() || PeriodFilter.isIn(equality.other()))
                .toList();
    }

    static List<Equality> equalities(Source source, List<Expr> tests) {
        return tests.stream()
                .filter(test -> test.is("="))
                .flatMap(test -> Stream.of(0, 1)
                        .filter(side -> test.operand(side) instanceof Expr.Column column
                                && column.source().equals(source)
                                && !sourcesOf(test.operand(1 - side)).contains(source))
                        .map(side -> new Equality((Expr.Column) test.operand(side), test.operand(1 - side))))
                .toList();
    }

    static Set<Source> sourcesOf(Expr value) {
        return Walk.columns(value).stream()
                .map(Expr.Column::source)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
