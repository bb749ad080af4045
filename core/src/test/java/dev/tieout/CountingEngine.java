package dev.tieout;

import dev.tieout.internal.warehouse.Engine;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.WarehousePool;
import dev.tieout.registry.Registry;
import java.lang.reflect.Constructor;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;

/** An engine that keeps the text of each query. */
final class CountingEngine {
    private CountingEngine() {}

    static Engine of(Path database, List<String> queries) {
        Engine real = Engines.of(database.toString(), ZoneOffset.UTC);
        return (Engine) Proxy.newProxyInstance(
                Engine.class.getClassLoader(), new Class<?>[] {Engine.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("run")) {
                        queries.add(arguments[1].toString());
                    }
                    return method.invoke(real, arguments);
                });
    }

    /** The public API takes no engine, so the gate is made by reflection. */
    static Gate gate(Registry registry, Path database, List<String> queries) {
        Gate.Settings settings = Gate.Settings.standard();
        try {
            Constructor<Gate> gate =
                    Gate.class.getDeclaredConstructor(Registry.class, Gate.Settings.class, WarehousePool.class);
            gate.setAccessible(true);
            return gate.newInstance(
                    registry,
                    settings,
                    new WarehousePool(() -> of(database, queries), settings.timeLimit(), settings.rowLimit()));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The gate's constructor has changed.", e);
        }
    }
}
