package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.resolve.Resolver;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.Warehouse;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Breaks right queries in the ways that models do. With no control to lean on, each that changes the result must fail. */
class MutationTest {
    private static final Pattern DATE = Pattern.compile("'(\\d{4}-\\d\\d-\\d\\d)");
    private static final Pattern STATUS_OR_TIME =
            Pattern.compile("(?i)status|_ts\\b|date_key +BETWEEN|\\bd\\.(?:year|month|quarter|date)\\b");

    @Test
    void everyMutantThatChangesTheResultIsRejected() {
        Gate gate = Fixture.EVERREST.gate();
        List<GateCase> right = new ArrayList<>(GateCase.fromJsonLines(Fixture.EVERREST.text("gate-cases.jsonl")));
        right.removeIf(each -> !each.expect().passed()
                || each.question().period() == null
                || each.question().text().matches(".*(?:status|cancelled).*"));
        Collections.shuffle(right, new Random(42));
        List<String> missed = new ArrayList<>();
        int changed = 0;
        try (Warehouse warehouse = new Warehouse(
                Engines.of(Fixture.EVERREST.database().toString(), ZoneOffset.UTC), Duration.ofSeconds(15), 100)) {
            for (GateCase each : right.subList(0, 45)) {
                // The added words keep the question from being bound to a control.
                Question unbound = Question.of(each.question().text() + " Check twice.")
                        .withPeriod(each.question().period());
                Verdict original = gate.check(unbound, each.sql());
                assertThat(original.label()).as(each.id()).isEqualTo(Label.CHECKED);
                for (String mutant :
                        warehouse.inSnapshot(fresh -> mutants(each.sql(), new Catalog(warehouse, List.of())))) {
                    Verdict verdict = gate.check(unbound, mutant);
                    if (!sameFigures(verdict.rows(), original.rows())) {
                        changed++;
                        missed.addAll(
                                verdict.label() == Label.REJECTED ? List.of() : List.of(each.id() + " " + mutant));
                    }
                }
            }
        }
        assertThat(missed).isEmpty();
        assertThat(changed).isGreaterThan(150);
    }

    private static boolean sameFigures(Rows one, Rows other) {
        Function<Rows, List<String>> cells = rows -> rows.values().stream()
                .flatMap(List::stream)
                .map(cell -> cell instanceof BigDecimal number
                        ? number.setScale(4, RoundingMode.HALF_UP).toString()
                        : String.valueOf(cell))
                .toList();
        return cells.apply(one).equals(cells.apply(other));
    }

    private static Set<String> mutants(String sql, Catalog catalog) {
        Set<String> mutants = new LinkedHashSet<>();
        Walk.blocks(Resolver.resolve(sql, catalog, List.of(), Set.of()).query()).stream()
                .flatMap(block -> block.predicates().stream())
                .flatMap(predicate -> Walk.conjuncts(predicate).stream())
                .map(Expr::span)
                .filter(span -> STATUS_OR_TIME.matcher(span.of(sql)).find()
                        || span.of(sql).matches("\\w+\\.\\w+ = \\w+\\.\\w+"))
                .forEach(span -> mutants.add(sql.substring(0, span.start()) + "1 = 1" + sql.substring(span.end())));
        Pattern.compile("DISTINCT ")
                .matcher(sql)
                .results()
                .forEach(word -> mutants.add(sql.substring(0, word.start()) + sql.substring(word.end())));
        DATE.matcher(sql)
                .results()
                .forEach(date -> Stream.of(-1, 1)
                        .forEach(days -> mutants.add(sql.substring(0, date.start(1))
                                + LocalDate.parse(date.group(1)).plusDays(days)
                                + sql.substring(date.end(1)))));
        return mutants;
    }
}
