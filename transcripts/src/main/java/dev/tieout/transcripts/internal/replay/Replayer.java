package dev.tieout.transcripts.internal.replay;

import dev.tieout.Answer;
import dev.tieout.Gate;
import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.Replay;
import dev.tieout.transcripts.format.ChainBreak;
import dev.tieout.transcripts.format.Recorded;
import dev.tieout.transcripts.format.TranscriptReader;
import dev.tieout.transcripts.format.TranscriptWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One pass over a transcript. It holds one question at a time. */
public final class Replayer {
    private final Path file;
    private final Gate gate;
    private final List<Replay.Item> items = new ArrayList<>();

    public Replayer(Path file, Gate gate) {
        this.file = file;
        this.gate = gate;
    }

    public List<Replay.Item> compare(Replay.Compare compare) {
        Reruns reruns = new Reruns(gate);
        // What an edited question says is no record of anything, so it is not run.
        List<ChainBreak> breaks = TranscriptReader.read(
                file,
                recorded -> items.add(
                        recorded.edited()
                                ? item(recorded, 0, List.of())
                                : judged(recorded, reruns.of(recorded.answer()), compare)));
        addBreaks(breaks);
        requireQuestions();
        return items;
    }

    public List<Replay.Item> update() {
        Reruns reruns = new Reruns(gate);
        StandingAnalyses analyses = new StandingAnalyses(recorded -> !recorded.edited()
                && judged(recorded, reruns.of(recorded.answer()), Replay.Compare.VALUES)
                        .differences()
                        .isEmpty());
        requireIntact(TranscriptReader.read(file, analyses::add));
        TranscriptWriter.rewrite(file, sink -> {
            requireIntact(TranscriptReader.read(
                    file,
                    recorded -> sink.add(
                            recorded,
                            analyses.answer(recorded, restated(recorded, reruns)),
                            analyses.analysis(recorded))));
            requireQuestions();
        });
        return items;
    }

    private Answer restated(Recorded recorded, Reruns reruns) {
        Rerun rerun = reruns.of(recorded.answer());
        if (rerun.obstacle() != null) {
            throw new BadInputException("The transcript " + file + " was not updated, because its question "
                    + recorded.id() + " has no result today. "
                    + rerun.obstacle().message()
                    + " Mend that, or ask the questions that remain into a new transcript.");
        }
        Replay.Item item = judged(recorded, rerun, Replay.Compare.VALUES);
        items.add(item);
        return item.skipped()
                ? recorded.answer()
                : new Restatement(gate, recorded.answer(), rerun)
                        .answer(item.differences().isEmpty());
    }

    private void requireIntact(List<ChainBreak> breaks) {
        if (!breaks.isEmpty()) {
            throw new BadInputException("The transcript " + file + " was tampered with, and an update would hide that. "
                    + breaks.get(0).message() + " Restore it from a copy, or record it anew.");
        }
    }

    private void requireQuestions() {
        if (items.stream().allMatch(Replay.Item::skipped)) {
            throw new BadInputException("The transcript " + file
                    + " holds no question with SQL or a control to replay. Name another file.");
        }
    }

    private void addBreaks(List<ChainBreak> breaks) {
        if (breaks.stream().anyMatch(broken -> broken.position() == 0)) {
            items.add(new Replay.Item(null, "The file's count and last hash", 0, List.of()));
        }
        for (ChainBreak broken : breaks) {
            int index = (broken.position() == 0 ? items.size() : broken.position()) - 1;
            Replay.Item item = items.get(index);
            List<Replay.Difference> all = new ArrayList<>(item.differences());
            all.add(new Replay.Difference(
                    broken.id(), null, Replay.Cause.TAMPERED, "intact", "broken", broken.message()));
            items.set(index, new Replay.Item(item.id(), item.question(), item.queries(), List.copyOf(all)));
        }
    }

    private static Replay.Item judged(Recorded recorded, Rerun rerun, Replay.Compare compare) {
        return item(recorded, rerun.queries(), new RerunComparison(recorded, rerun, compare).differences());
    }

    private static Replay.Item item(Recorded recorded, int queries, List<Replay.Difference> differences) {
        return new Replay.Item(
                recorded.id(), recorded.answer().reading().question().text(), queries, differences);
    }
}
