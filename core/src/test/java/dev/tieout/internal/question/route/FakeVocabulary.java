package dev.tieout.internal.question.route;

import dev.tieout.internal.question.time.Today;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A warehouse that is only its dimensions' values and its span.
 *
 * @param stored for a tree, its paths
 * @param rows for some metrics, the values and the roots of accounts under which they have rows
 */
record FakeVocabulary(
        Registry registry,
        Map<String, List<String>> stored,
        @Nullable Period data,
        Map<String, List<String>> rows) implements Vocabulary {

    FakeVocabulary(Registry registry, Map<String, List<String>> stored, @Nullable Period data) {
        this(registry, stored, data, Map.of());
    }

    static FakeVocabulary ledger() {
        String entities = "Americas,UK,Germany,";
        String departments = entities + "Engineering,Sales,Marketing,Support,";
        return new FakeVocabulary(
                Registry.load(resource("ledger.yaml")),
                Map.of(
                        "entity", split(entities),
                        "department", split("Engineering,Sales,Marketing,Support"),
                        "account",
                                split(
                                        "Bank,Turnover,Turnover:Subscriptions,Turnover:Services,Turnover:Other,Direct costs,"
                                                + "Direct costs:Hosting,Overheads,Overheads:People,Overheads:People:Salaries,"
                                                + "Overheads:People:Other,Overheads:Rent,Overheads:Travel,Overheads:Travel:Flights,"
                                                + "Overheads:Travel:Hotels,Overheads:Travel:Other"),
                        "segment", split("Enterprise,Mid-market,Small business"),
                        "product", split("Platform,Analytics")),
                period("2024-01..2026-06"),
                Map.of(
                        "revenue", split(entities + "Turnover"),
                        "cost_of_sales", split(entities + "Engineering,Direct costs"),
                        "operating_expenses", split(departments + "Overheads"),
                        "cash", split(entities + "Bank")));
    }

    /** A ledger whose year starts in April, with rows up to the given day. */
    static FakeVocabulary hotels(String lastDay) {
        return new FakeVocabulary(
                Registry.load(resource("hotels.yaml")),
                Map.of(
                        "entity",
                        split("Brighton,York,Leeds"),
                        "department",
                        split("Food & Beverage,Sales & Marketing,R&D,Administration"),
                        "account",
                        split(
                                "Overheads,Overheads:Staff costs,Overheads:Rates and Dues,Overheads:Wages,Overheads:Insurance Expense,Overheads:6200 Laundry,Overheads:Utilities - Kitchen,Overheads:Bank Fees,Overheads:Tax Fees,Overheads:Travel Expense,Overheads:Travel - Rail")),
                period("2024-04-01.." + lastDay),
                Map.of(
                        "revenue",
                        split("Brighton,York,Leeds,Food & Beverage"),
                        "interest",
                        split("Brighton,York,Leeds"),
                        "cash",
                        split("Brighton,York,Leeds")));
    }

    static FakeVocabulary consultancy() {
        return new FakeVocabulary(
                Registry.load(resource("consultancy.yaml")),
                Map.of(
                        "office",
                        split("Austin,Chicago,Harlow Ltd"),
                        "industry",
                        split("Healthcare,Retail"),
                        "category",
                        split("Salaries,Recruiting,Legal Fees"),
                        "vendor",
                        split("Brightside LLP,Northgate Ltd"),
                        "grade",
                        split("Partner,Analyst")),
                period("2024-01..2026-06"),
                Map.of());
    }

    /** Accounts that are written as paths, with no tree declared. */
    static FakeVocabulary charity() {
        return new FakeVocabulary(
                Registry.load(resource("charity.yaml")),
                Map.of(
                        "account",
                        split(
                                "Assets:Chase,Income:Grants,Income:Events,Expenses:Events:Food,Expenses:Office,"
                                        + "Expenses:Office:Food,Expenses:Office:Rent,Expenses:Staff:Salary,Expenses:Staff:Visas")),
                period("2015..2017"),
                Map.of("income", split("Income"), "expenses", split("Expenses"), "cash", split("Assets")));
    }

    static FakeVocabulary everrest() {
        return new FakeVocabulary(
                Registry.load(resource("everrest.yaml")),
                Map.of(
                        "category", split("Home & Garden,Fashion,Beauty,Sports,Toys,Grocery,Books,Electronics"),
                        "tier", split("plus,standard,enterprise"),
                        "region", split("North,South,East,West,Central")),
                period("2025-07..2026-06"));
    }

    static FakeVocabulary workshop() {
        return new FakeVocabulary(
                Registry.load(resource("workshop.yaml")),
                Map.of(
                        "store", split("3,12,14,2024"),
                        "country", split("US,IN,France,Côte d'Ivoire,Georgia"),
                        "origin", split("Georgia,Peru"),
                        "plan", split("Monthly,Annual,Total,Pro,PRO"),
                        "grade", split("A,A+,A-,B"),
                        "rep", split("April,O'Brien"),
                        "product_line", split("Bikes,Road Bikes,Bib-Shorts,Tires and Tubes,Summer 2024"),
                        "state", split("paid,shipped,void")),
                period("2022-05-30..2025-06-29"));
    }

    static Period period(String text) {
        return Period.parse(text, CalendarRules.standard());
    }

    static Path resource(String name) {
        try {
            return Path.of(FakeVocabulary.class.getResource(name).toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    Router router(String today) {
        return new Router(registry, this, () -> new Today(LocalDate.parse(today), false));
    }

    @Override
    public List<String> values(Dimension dimension) {
        return stored.getOrDefault(dimension.name(), List.of());
    }

    @Override
    public List<String> find(Dimension dimension, List<String> phrases) {
        return Stream.of("Acme Inc.", "North Star Trading")
                .filter(name ->
                        dimension.name().equals("customer") && phrases.stream().anyMatch(name::equalsIgnoreCase))
                .toList();
    }

    @Override
    public Map<String, List<String>> paths(Dimension dimension) {
        Map<String, List<String>> paths = new LinkedHashMap<>();
        for (String path : values(dimension)) {
            String name = path.replaceFirst(".*:", "");
            paths.put(name.equals("Other") ? path : name, List.of(path.split(":")));
        }
        return paths;
    }

    @Override
    public boolean hasRows(Metric metric, Map<String, List<String>> where) {
        return registry.withInputs(metric).stream()
                .filter(input -> input.formula() == null)
                .map(input -> rows.get(input.name().replace("_budget", "")))
                .anyMatch(held -> held == null
                        || where.values().stream()
                                .allMatch(values ->
                                        values.stream().map(this::root).anyMatch(held::contains)));
    }

    @Override
    public boolean agree(Metric one, Metric other, Map<String, List<String>> where) {
        return false;
    }

    private String root(String value) {
        return stored.getOrDefault("account", List.of()).stream()
                .filter(path -> (":" + path).endsWith(":" + value))
                .findFirst()
                .orElse(value)
                .replaceFirst(":.*", "");
    }

    @Override
    public Map<String, String> parents(Dimension inner, Dimension outer) {
        return Map.of();
    }

    @Override
    public List<Dimension> dimensionsOf(Metric metric) {
        return registry.dimensions().stream()
                .filter(dimension -> takesPeriod(metric)
                        && registry.withInputs(metric).stream()
                                .allMatch(input -> input.dimensions() == null
                                        || input.dimensions().contains(dimension.name())))
                .toList();
    }

    @Override
    public Optional<Period> span(@Nullable Metric metric) {
        return metric != null && metric.name().endsWith("_budget")
                ? Optional.of(period("2025..2026"))
                : Optional.ofNullable(data);
    }

    @Override
    public List<String> countedStatuses(Metric metric) {
        return registry.tables().stream()
                .filter(table -> table.status() != null && metric.controlSql().contains(table.name()))
                .flatMap(table -> table.status().counted().stream())
                .toList();
    }

    @Override
    public boolean takesPeriod(Metric metric) {
        return metric.formula() != null || metric.controlSql().contains(":end");
    }

    @Override
    public boolean readsOneDate(Metric metric) {
        return false;
    }

    @Override
    public boolean isCount(Metric metric) {
        return metric.currency().isEmpty() && !"percent".equals(metric.unit());
    }

    private static List<String> split(String values) {
        return List.of(values.split(","));
    }
}
