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

/** One query's result on each probe. They come from one run where the query's shape allows, else as they are asked for. */
public final class ProbeRuns {
    private final Query query;
    private final List<Overlay> probes;
    private final Function<String, Rows> engine;
    private final Optional<List<Rows>> together;

    /** @param engine runs SQL */
    public ProbeRuns(Query query, List<Overlay> probes, Function<String, Rows> engine) {
        this.query = query;
        this.probes = probes;
        this.engine = engine;
        this.together =
                probes.size() < 2 ? Optional.empty() : OnePass.of(query, probes).flatMap(this::run);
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
        return together.map(results -> results.get(probe))
                .orElseGet(() -> engine.apply(SqlWriter.of(query, probes.get(probe))));
    }
}
