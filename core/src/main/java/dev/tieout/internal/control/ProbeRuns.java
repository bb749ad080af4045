package dev.tieout.internal.control;

import dev.tieout.Rows;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.model.OnePass;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.SqlWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One query's result on each probe. They come from one run where the query's shape allows, else as they are asked for. */
public final class ProbeRuns {
    private final Query query;
    private final List<Overlay> probes;
    private final Function<String, Rows> engine;

    /** Null until a result is asked for, and empty where each needs a run of its own. */
    private @Nullable List<Rows> together;

    /** @param engine runs SQL */
    public ProbeRuns(Query query, List<Overlay> probes, Function<String, Rows> engine) {
        this.query = query;
        this.probes = probes;
        this.engine = engine;
    }

    private Optional<List<Rows>> run(OnePass pass) {
        try {
            return pass.split(engine.apply(SqlWriter.of(pass.query())));
        } catch (FaultException e) {
            // Such as a division by zero on one probe, which must not cost the others.
            return Optional.empty();
        }
    }

    /** Its rows are in no particular order, unless the query has a limit. */
    public Rows on(int probe) {
        if (together == null) {
            together = probes.size() < 2
                    ? List.of()
                    : OnePass.of(query, probes).flatMap(this::run).orElse(List.of());
        }
        return together.isEmpty() ? engine.apply(SqlWriter.of(query, probes.get(probe))) : together.get(probe);
    }
}
