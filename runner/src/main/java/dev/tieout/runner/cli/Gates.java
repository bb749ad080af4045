package dev.tieout.runner.cli;

import dev.tieout.Gate;
import dev.tieout.registry.BadInputException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** The gates of a batch whose lines name their own warehouses. Only the most recently used stay open. */
final class Gates implements AutoCloseable {
    private static final int MOST_OPEN = 8;

    private final Map<String, Gate> leastRecentFirst = new LinkedHashMap<>(MOST_OPEN, 1, true);
    private final Function<String, Gate> opener;

    Gates(Function<String, Gate> opener) {
        this.opener = opener;
    }

    /** A JDBC URL as it is, or a path as seen from a folder. */
    static String locate(String database, Path folder) {
        try {
            return database.matches("(?is)\\s*(?:jdbc:|[\\w+-]{2,}://).*")
                    ? database
                    : folder.resolve(database).toString();
        } catch (InvalidPathException notAPath) {
            throw new BadInputException("The warehouse's path cannot be used: " + notAPath.getReason() + ".", notAPath);
        }
    }

    Gate at(String location) {
        Gate gate = leastRecentFirst.computeIfAbsent(location, opener);
        if (leastRecentFirst.size() > MOST_OPEN) {
            Iterator<Gate> open = leastRecentFirst.values().iterator();
            open.next().close();
            open.remove();
        }
        return gate;
    }

    @Override
    public void close() {
        leastRecentFirst.values().forEach(Gate::close);
    }
}
