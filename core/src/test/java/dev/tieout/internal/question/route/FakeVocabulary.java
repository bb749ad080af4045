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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A warehouse that is only its dimensions' values and its span. */
record FakeVocabulary(
        Registry registry,
        Map<String, List<String>> stored,
        @Nullable Period data) implements Vocabulary {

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
    public Map<String, String> parents(Dimension inner, Dimension outer) {
        return Map.of();
    }

    @Override
    public List<Dimension> dimensionsOf(Metric metric) {
        return registry.dimensions().stream()
                .filter(dimension -> metric.dimensions() == null
                        ? takesPeriod(metric)
                        : metric.dimensions().contains(dimension.name()))
                .toList();
    }

    @Override
    public Optional<Period> span(@Nullable Metric metric) {
        return Optional.ofNullable(data);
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
        return metric.controlSql().contains(":start");
    }

    @Override
    public boolean isCount(Metric metric) {
        return metric.currency().isEmpty() && !"percent".equals(metric.unit());
    }

    private static List<String> split(String values) {
        return List.of(values.split(","));
    }
}
