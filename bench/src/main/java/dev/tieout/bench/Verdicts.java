package dev.tieout.bench;

import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.Verdict;
import dev.tieout.registry.Period;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Objects;

/** Times whole verdicts that end VERIFIED, and so run every check and probe, in turns with their bare queries. */
public final class Verdicts {
    private static final int WARM_UP_ROUNDS = 8;
    private static final int NEW_PERIODS = 40;

    private Verdicts() {}

    public static void main(String[] arguments) throws Exception {
        Folder folder = new Folder(Path.of(arguments[0]));
        List<Case> right = folder.cases().stream()
                .filter(each -> each.label() == Label.VERIFIED)
                .toList();
        for (int round = 0; round < WARM_UP_ROUNDS; round++) {
            measure(folder, Folder.SMALLEST, right, new Stopwatch(), new Stopwatch(), true);
        }
        for (String word : List.of(arguments).subList(1, arguments.length)) {
            int scale = Integer.parseInt(word);
            report("Verdict, scale " + scale, folder, scale, right, true);
            report(
                    "Verdict with a new period each, scale " + scale,
                    folder,
                    scale,
                    Case.withNewPeriods(NEW_PERIODS),
                    false);
        }
    }

    private static void report(String what, Folder folder, int scale, List<Case> cases, boolean askedBefore)
            throws Exception {
        Stopwatch gated = new Stopwatch();
        Stopwatch bare = new Stopwatch();
        for (int round = 0; round < (scale == Folder.SMALLEST ? WARM_UP_ROUNDS : 1); round++) {
            measure(folder, scale, cases, gated, bare, askedBefore);
        }
        gated.report(what, bare);
    }

    /** Each round has a new gate, so no gate sees a timed query twice. */
    private static void measure(
            Folder folder, int scale, List<Case> cases, Stopwatch gated, Stopwatch bare, boolean askedBefore)
            throws Exception {
        try (Gate gate = folder.gate(scale);
                Connection connection = folder.connect(scale)) {
            for (Question question : askedBefore
                    ? cases.stream().map(Case::question).distinct().toList()
                    : List.of(Question.of("").withMetric("gmv").withPeriod("2026-06"))) {
                askWithItsControl(gate, question);
            }
            for (Case each : cases) {
                bare.time(() -> BareQuery.run(connection, each.sql()));
                requireVerified(gated.time(() -> gate.check(each.question(), each.sql())), each.sql());
            }
        }
    }

    /** A warm gate has profiled the warehouse, and has run the control of a question that it was asked before. */
    private static void askWithItsControl(Gate gate, Question question) {
        Reading reading = gate.read(question);
        Period period = Objects.requireNonNull(reading.period());
        String sql = Objects.requireNonNull(reading.control())
                .sql()
                .replace(":start", "'" + period.start() + "'")
                .replace(":end", "'" + period.end() + "'");
        requireVerified(gate.check(reading, sql), sql);
    }

    private static void requireVerified(Verdict verdict, String sql) {
        if (verdict.label() != Label.VERIFIED) {
            throw new IllegalStateException("A right query ended " + verdict.label() + ": " + sql + verdict.checks());
        }
    }
}
