package dev.tieout.runner.ingest.init;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Registry;
import dev.tieout.runner.ingest.init.dbt.DbtProject;
import dev.tieout.schema.RefusedQueryException;
import dev.tieout.schema.Schema;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A drafted registry.
 *
 * @param registry the text, as it was loaded and linted
 * @param leftOut each table, metric or part of a dbt project that is not in it, with the reason
 */
public record Draft(String yaml, Registry registry, List<String> leftOut) {
    /**
     * What to draft.
     *
     * @param tables names and patterns; none for all tables, or for dbt's
     * @param timeLimit for each query
     */
    public record Request(
            String database, List<String> tables, @Nullable DbtProject dbt, String owner, Duration timeLimit) {}

    /** Profiles the warehouse, which is only read, and tells the name of each table as it starts on it. */
    public static Draft of(Request request, Consumer<String> progress) {
        try {
            return Schema.read(
                    request.database(), request.timeLimit(), schema -> new Drafter(request, schema, progress).draft());
        } catch (RefusedQueryException e) {
            throw new BadInputException(
                    "The warehouse could not be profiled. " + e.getMessage()
                            + " Raise --time-limit, or choose other tables with --tables.",
                    e);
        }
    }
}
