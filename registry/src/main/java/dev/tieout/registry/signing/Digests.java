package dev.tieout.registry.signing;

import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.ColumnName;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.registry.Statement;
import dev.tieout.registry.TableRules;
import dev.tieout.registry.Tie;
import dev.tieout.registry.internal.Contents;
import dev.tieout.registry.yaml.ControlText;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides what goes into each digest. Users' files hold the results, so nothing here may ever change them. */
public final class Digests {
    private Digests() {}

    public static String ofRegistry(Contents contents) {
        return registry(contents, metric -> wholeMetric(metric).text("signed", signature(metric.signed())));
    }

    static String apartFromSignatures(Contents contents) {
        return registry(contents, Digests::wholeMetric);
    }

    private static String registry(Contents contents, Function<Metric, Canonical> metricForm) {
        return new Canonical()
                .set("metrics", contents.metrics().stream().map(metricForm).toList())
                .set("tables", contents.tables().stream().map(Digests::table).toList())
                .set(
                        "dimensions",
                        contents.dimensions().stream().map(Digests::dimension).toList())
                .set("functions", contents.functions())
                .set(
                        "statements",
                        contents.statements().stream().map(Digests::statement).toList())
                .set("ties", contents.ties().stream().map(Digests::tie).toList())
                .text(
                        "calendar",
                        calendar(contents.calendar(), true)
                                .text("closed_through", contents.calendar().closedThrough()))
                .sha256();
    }

    /**
     * All that gives a metric its meaning.
     *
     * @param tablesRead the tables and views that its control reads, also through views. Those that the registry's
     *     {@code references} lead to are added here, but not those of foreign keys that only the database declares.
     * @param viewSql the definition of each view among them, by name
     */
    public static String ofMetric(
            Registry registry, Metric metric, Collection<String> tablesRead, Map<String, String> viewSql) {
        Set<String> reached = reached(registry.tables(), tablesRead);
        List<String> listed = metric.dimensions();
        List<Canonical> tables = registry.tables().stream()
                .filter(table -> isAmong(table.name(), reached))
                .map(Digests::table)
                .toList();
        List<Canonical> dimensions = registry.dimensions().stream()
                .filter(dimension -> listed == null
                        ? isAmong(dimension.column().table(), reached)
                        : listed.contains(dimension.name()))
                .map(Digests::dimension)
                .toList();
        List<Canonical> views = viewSql.entrySet().stream()
                .map(view -> new Canonical().text("name", lower(view.getKey())).text("sql", sql(view.getValue())))
                .toList();
        return meaning(metric)
                .set("tables", tables)
                .set("dimensions", dimensions)
                .set("views", views)
                .text("calendar", calendar(registry.calendar(), ControlText.takesPeriod(metric.controlSql())))
                .sha256();
    }

    /**
     * All that gives a formula its meaning.
     *
     * @param inputDigests today's digest of each metric that it names, so that its signature lapses with theirs
     */
    public static String ofFormula(Metric metric, Map<String, String> inputDigests) {
        List<String> listed = metric.dimensions();
        return meaning(metric)
                .map("inputs", inputDigests)
                .text("dimensions", listed == null ? null : new Canonical().set("only", listed))
                .sha256();
    }

    /** Pieces of SQL that a warehouse stores, in any order. */
    public static String ofStoredSql(Collection<String> pieces) {
        return new Canonical()
                .set("sql", pieces.stream().map(Digests::sql).toList())
                .sha256();
    }

    private static Set<String> reached(List<TableRules> tables, Collection<String> tablesRead) {
        Set<String> reached = new HashSet<>();
        Deque<String> waiting = new ArrayDeque<>(tablesRead);
        while (!waiting.isEmpty()) {
            String name = lower(waiting.remove());
            if (reached.add(name)) {
                tables.stream()
                        .filter(table -> isAmong(table.name(), Set.of(name)))
                        .flatMap(table -> table.allReferences().stream())
                        .forEach(target -> waiting.add(target.table()));
            }
        }
        return reached;
    }

    /** Either side may leave out the schema. */
    private static boolean isAmong(String table, Set<String> lowerCaseNames) {
        String dotted = "." + lower(table);
        return lowerCaseNames.stream()
                .map(name -> "." + name)
                .anyMatch(name -> name.endsWith(dotted) || dotted.endsWith(name));
    }

    private static Canonical meaning(Metric metric) {
        Period window = metric.window();
        BigDecimal tolerance = metric.tolerancePct();
        return new Canonical()
                .text("name", composed(metric.name()))
                .set("aliases", metric.aliases().stream().map(Digests::composed).toList())
                .text("definition", prose(metric.definition()))
                .text("unit", metric.unit())
                .text("kind", metric.kind() == Metric.Kind.BALANCE ? "balance" : "flow")
                .text("window", window == null ? null : window.start() + "/" + window.end())
                .text("control_sql", sql(metric.controlSql()))
                .text("formula", metric.formula())
                .map("plans", metric.plans())
                .text("better", metric.better())
                .text("decimals", metric.decimals())
                .text(
                        "tolerance_pct",
                        tolerance == null
                                ? null
                                : tolerance.stripTrailingZeros().toPlainString());
    }

    private static Canonical wholeMetric(Metric metric) {
        String trap = metric.trap();
        List<String> dimensions = metric.dimensions();
        return meaning(metric)
                .text("owner", metric.owner())
                .text("grain", metric.grain())
                .text("requires_status_filter", metric.requiresStatusFilter())
                .text("trap", trap == null ? null : prose(trap))
                .text("dimensions", dimensions == null ? null : new Canonical().set("only", dimensions))
                .text("volume", metric.volume());
    }

    private static @Nullable Canonical signature(Metric.@Nullable Signature signed) {
        return signed == null
                ? null
                : new Canonical()
                        .text("by", signed.by())
                        .text("on", signed.on())
                        .text("digest", signed.digest())
                        .text("definitions", signed.definitions())
                        .text("ssh", signed.ssh());
    }

    private static Canonical table(TableRules table) {
        TableRules.Status status = table.status();
        Map<String, String> references = new HashMap<>();
        table.references().forEach((column, target) -> references.put(column, column(target)));
        return new Canonical()
                .text("name", lower(table.name()))
                .text("grain", table.grain())
                .set("key", table.key())
                .text("time", table.time())
                .text("calendar", table.calendar())
                .text(
                        "status",
                        status == null
                                ? null
                                : new Canonical()
                                        .text("column", status.column())
                                        .set("counted", status.counted()))
                .map("entities", table.entities())
                .map("repeated", table.repeated())
                .map("references", references)
                .text("currency", table.currency())
                .set("sensitive", table.sensitive())
                .text("time_grain", table.timeGrain())
                .text("valid", valid(table.valid()))
                .text("counted_when", table.countedWhen())
                .set("levels", table.levels())
                .set(
                        "composite_references",
                        table.compositeReferences().stream()
                                .map(Digests::reference)
                                .toList());
    }

    private static @Nullable Canonical valid(TableRules.@Nullable Valid valid) {
        return valid == null
                ? null
                : new Canonical()
                        .set("of", valid.of())
                        .text("from", valid.from())
                        .text(valid.inclusive() ? "through" : "before", valid.until());
    }

    private static Canonical reference(TableRules.Reference reference) {
        return new Canonical()
                .list("columns", reference.columns())
                .text("table", lower(reference.table()))
                .list("targets", reference.targetColumns());
    }

    private static Canonical statement(Statement statement) {
        return new Canonical()
                .text("name", composed(statement.name()))
                .set(
                        "aliases",
                        statement.aliases().stream().map(Digests::composed).toList())
                .list("lines", statement.lines());
    }

    private static Canonical tie(Tie tie) {
        String query = tie.noRows();
        return new Canonical()
                .text("name", composed(tie.name()))
                .set("equal", tie.equal())
                .text("no_rows", query == null ? null : sql(query))
                .set("guards", tie.guards());
    }

    private static Canonical dimension(Dimension dimension) {
        return new Canonical()
                .text("name", dimension.name())
                .text("column", column(dimension.column()))
                .text("parent", dimension.parent())
                .set(
                        "aliases",
                        dimension.aliases().stream().map(Digests::composed).toList());
    }

    /** Leaves out {@code closed_through}, which moves at every close and changes no figure. */
    private static Canonical calendar(CalendarRules calendar, boolean takesPeriod) {
        Canonical rules = new Canonical().text("timezone", calendar.timezone().getId());
        return takesPeriod
                ? rules.text("fiscal_year_starts", calendar.fiscalYearStarts().getValue())
                        .text("fiscal_year_named_by", calendar.fiscalYearNamedByEnd() ? "end" : "start")
                        .text("week_starts", calendar.weekStarts().getValue())
                        .text("weeks", calendar.weeks().isEmpty() ? null : calendar.weeks())
                : rules;
    }

    private static String column(ColumnName name) {
        return lower(name.table()) + "." + name.column();
    }

    private static String sql(String text) {
        return text.replaceAll("\\r\\n?", "\n").strip();
    }

    private static String prose(String text) {
        return composed(text).strip().replaceAll("\\s+", " ");
    }

    /** For words only: a database tells the two encodings of an accent apart. */
    private static String composed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
