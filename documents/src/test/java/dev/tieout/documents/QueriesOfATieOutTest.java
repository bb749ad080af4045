package dev.tieout.documents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Gate;
import dev.tieout.documents.result.Outcome;
import dev.tieout.internal.warehouse.Engine;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.WarehousePool;
import dev.tieout.registry.Registry;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueriesOfATieOutTest {
    private static final List<String> ACCOUNTS = List.of("Salaries", "Benefits", "Travel");
    private static final List<String> ENTITIES = List.of("Americas", "UK", "Germany");

    @TempDir
    Path folder;

    private final AtomicInteger queries = new AtomicInteger();

    @Test
    void sixTimesTheFiguresTakeHardlyMoreQueries() throws IOException {
        int few = queriesFor(3);
        int many = queriesFor(18);

        assertThat(few).isPositive();
        assertThat(many).isLessThanOrEqualTo(few + few / 4).isLessThan(18 * ACCOUNTS.size() * ENTITIES.size() / 2);
    }

    /** Every figure is wrong, so the search for causes is counted too. */
    private int queriesFor(int months) throws IOException {
        StringBuilder table = new StringBuilder("Operating expenses\n,,")
                .append(IntStream.range(0, months)
                        .mapToObj(
                                back -> YearMonth.of(2026, 6).minusMonths(back).toString())
                        .collect(Collectors.joining(",")));
        for (String entity : ENTITIES) {
            ACCOUNTS.forEach(account -> table.append("\n" + entity + "," + account + ",123".repeat(months)));
        }
        Path file = Files.writeString(folder.resolve("costs.csv"), table);
        try (Gate gate = Books.open("closed_through: 2026-06-30", this::counting)) {
            queries.set(0);
            assertThat(TieOut.of(gate, List.of(file), TieOut.Options.standard()).figures())
                    .hasSize(months * ACCOUNTS.size() * ENTITIES.size())
                    .allMatch(figure -> figure.outcome() == Outcome.DIFFERS);
            return queries.get();
        }
    }

    /** The public API takes no engine, so the gate is made by reflection. */
    private Gate counting(Registry registry, String database) {
        Engine real = Engines.of(database, ZoneOffset.UTC);
        Engine counting = (Engine) Proxy.newProxyInstance(
                Engine.class.getClassLoader(), new Class<?>[] {Engine.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("run")) {
                        queries.incrementAndGet();
                    }
                    return method.invoke(real, arguments);
                });
        Gate.Settings settings = Gate.Settings.standard();
        try {
            Constructor<Gate> gate =
                    Gate.class.getDeclaredConstructor(Registry.class, Gate.Settings.class, WarehousePool.class);
            gate.setAccessible(true);
            return gate.newInstance(
                    registry, settings, new WarehousePool(() -> counting, settings.timeLimit(), settings.rowLimit()));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The gate's constructor has changed.", e);
        }
    }
}
