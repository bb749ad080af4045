package dev.tieout.internal.control;

import dev.tieout.Rows;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.facts.DataFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Sends SELECTs with the same columns in as few queries as the engine takes. */
final class Selects {
    private Selects() {}

    static List<Rows> run(List<String> selects, Arguments arguments, DataFacts data) {
        Function<String, Rows> run = sql -> data.catalog().warehouse().profile(sql, arguments.values());
        int most = data.engine().mostSelects();
        List<Rows> results = new ArrayList<>();
        for (int from = 0; from < selects.size(); from += most) {
            results.addAll(together(selects.subList(from, Math.min(selects.size(), from + most)), run));
        }
        return results;
    }

    /** Together they may pass a limit of the engine's, or the time limit, that each keeps to. */
    private static List<Rows> together(List<String> selects, Function<String, Rows> run) {
        try {
            return List.of(run.apply(String.join(" UNION ALL ", selects)));
        } catch (FaultException e) {
            if (selects.size() == 1) {
                throw e;
            }
            return selects.stream().map(run).toList();
        }
    }
}
