package dev.tieout.runner.ingest.init;

import dev.tieout.runner.ingest.init.profile.Column;
import dev.tieout.runner.ingest.init.profile.DraftMetric;
import dev.tieout.runner.ingest.init.profile.Entities;
import dev.tieout.runner.ingest.init.profile.Guess;
import dev.tieout.runner.ingest.init.profile.Hint;
import dev.tieout.runner.ingest.init.profile.Naming;
import dev.tieout.runner.ingest.init.profile.Profiler;
import dev.tieout.runner.ingest.init.profile.Scope;
import dev.tieout.runner.ingest.init.profile.TableProfile;
import dev.tieout.schema.SqlText;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sums and counts of one table. Each is named for what it computes, since only its owner can call it revenue. */
final class FirstMetrics {
    private static final int MOST_SUMS = 6;
    private static final int MOST_CURRENCIES = 3;
    private static final Set<String> VAGUE = Set.of("amount", "amt", "total", "value", "sum");

    private final TableProfile profile;
    private final Profiler profiler;
    private final Set<String> taken;
    private final Scope scope;
    private final List<DraftMetric> metrics = new ArrayList<>();

    private record Sum(
            String name, String sql, String words, @Nullable String entity, boolean money, String evidence) {}

    private FirstMetrics(TableProfile profile, Profiler profiler, Set<String> taken) {
        this.profile = profile;
        this.profiler = profiler;
        this.taken = taken;
        this.scope = new Scope(profile, profiler);
    }

    /** The tables of events. Where nothing has a date, any table will do. */
    static List<TableProfile> measured(List<TableProfile> all) {
        List<TableProfile> filled = all.stream()
                .filter(profile -> profile.rows > 0 && profile.calendar == null)
                .toList();
        List<TableProfile> dated = filled.stream()
                .filter(profile -> profile.pathToDate().isPresent())
                .toList();
        return dated.isEmpty() ? filled : dated;
    }

    static List<DraftMetric> of(TableProfile profile, Profiler profiler, Set<String> taken) {
        FirstMetrics first = new FirstMetrics(profile, profiler, taken);
        first.sums().forEach(first::addInEachCurrency);
        first.counts();
        return first.metrics;
    }

    private List<Sum> sums() {
        List<Sum> sums = new ArrayList<>();
        List<Column> amounts = profile.amounts().stream()
                .filter(column -> isNamedAmount(column) || profile.pathToDate().isPresent())
                .sorted(Comparator.comparing(column -> !Hint.AMOUNT.fits(column.name())))
                .limit(MOST_SUMS)
                .toList();
        Optional<Column> quantity = amounts.stream()
                .filter(column -> Hint.QUANTITY.fits(column.name()))
                .findFirst();
        Optional<Column> price = profile.columns.stream()
                .filter(column -> column.isNumber() && Hint.PRICE.fits(column.name()))
                .findFirst();
        boolean hasOwnTotal = amounts.stream()
                .anyMatch(
                        column -> Naming.snake(column.name()).matches("(?:.*_)?(?:amount|total|revenue|sales|value)"));
        if (quantity.isPresent() && price.isPresent() && !hasOwnTotal) {
            sums.add(new Sum(
                    "line_value",
                    scope.sql(quantity.get()) + " * " + scope.sql(price.get()),
                    quantity.get().name() + " times " + price.get().name(),
                    null,
                    true,
                    "The table has a quantity and a price, and no total." + negatives(quantity.get())
                            + negatives(price.get())));
        }
        for (Column amount : amounts) {
            String name = Naming.snake(amount.name());
            Guess<String> repeated = profile.repeated.get(amount);
            sums.add(new Sum(
                    VAGUE.contains(name) ? profile.noun + "_" + name : name,
                    scope.sql(amount),
                    amount.name(),
                    repeated == null ? null : repeated.value(),
                    !Hint.QUANTITY.fits(amount.name()),
                    (isNamedAmount(amount)
                                    ? "Named like an amount."
                                    : "A decimal that is not named like a price or a rate.")
                            + negatives(amount)));
        }
        return sums;
    }

    private static boolean isNamedAmount(Column column) {
        return Hint.AMOUNT.fits(column.name()) || Hint.QUANTITY.fits(column.name());
    }

    private String negatives(Column column) {
        return column.least() instanceof BigDecimal least && least.signum() < 0
                ? " " + column.name() + " is negative on "
                        + Prose.count(profiler.count(profile, column.sql() + " < 0"), "row")
                        + ", which the sum nets off."
                : "";
    }

    private void addInEachCurrency(Sum sum) {
        if (profile.currency == null || !sum.money) {
            add(sum, sum.name, List.of(), "", new LinkedHashMap<>());
            return;
        }
        Column column = profile.currency.value();
        profiler.values(profile, column).keySet().stream()
                .limit(MOST_CURRENCIES)
                .forEach(value -> {
                    String code = SqlText.plain(value);
                    Map<String, String> keys = new LinkedHashMap<>();
                    if (code.matches("[A-Za-z]{3}")) {
                        keys.put("unit", code.toUpperCase(Locale.ROOT));
                    }
                    add(
                            sum,
                            column.distinct() == 1 ? sum.name : sum.name + "_" + Naming.snake(code),
                            List.of(scope.sql(column) + " = " + SqlText.literal(value)),
                            " with " + column.name() + " " + code,
                            keys);
                });
    }

    private void add(Sum sum, String name, List<String> tests, String testWords, Map<String, String> keys) {
        String sql = "SELECT SUM(" + sum.sql + ")\n" + scope.fromWhere(tests);
        String words = "The sum of " + sum.words + testWords;
        if (sum.entity != null) {
            sql = "SELECT SUM(amount) FROM (\nSELECT MAX(" + sum.sql + ") AS amount\n" + scope.fromWhere(tests)
                    + "\nGROUP BY " + scope.sql(Entities.columnOf(profile, sum.entity)) + "\n) once";
            words += ", taken once for each " + sum.entity + ",";
        }
        String grain = sum.entity != null || profile.grain == null ? sum.entity : profile.grain.value();
        if (grain != null) {
            keys.put("grain", grain);
        }
        metrics.add(new DraftMetric(claim(name), words + scope.inWords(), sql, keys, sum.evidence));
    }

    private void counts() {
        if (profile.documents.isEmpty()) {
            String thing = profile.grain == null ? profile.noun + "_row" : profile.grain.value();
            count(
                    thing,
                    "*",
                    "rows",
                    profile.grain == null ? "Its rows have no key." : "One row is one " + thing + ".");
        }
        profile.entities.forEach((name, entity) -> {
            // A header counts its own rows, including those with no lines.
            boolean hasHeader = profile.references.containsKey(entity.value());
            boolean buyer = Hint.BUYER.fits(name) && profile.pathToDate().isPresent();
            if ((profile.documents.contains(name) && !hasHeader) || buyer) {
                count(
                        name,
                        "DISTINCT " + scope.sql(entity.value()),
                        "different values of " + entity.value().name(),
                        entity.evidence());
            }
        });
    }

    private void count(String thing, String argument, String words, String evidence) {
        metrics.add(new DraftMetric(
                claim(thing + "_count"),
                "The number of " + words + scope.inWords(),
                "SELECT COUNT(" + argument + ")\n" + scope.fromWhere(List.of()),
                profile.grain == null && argument.equals("*") ? Map.of() : Map.of("grain", thing),
                evidence));
    }

    private String claim(String name) {
        return Naming.claim(taken, name, profile.noun + "_" + name);
    }
}
