package dev.tieout.transcripts;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Conversation;
import dev.tieout.transcripts.format.ChainBreak;
import dev.tieout.transcripts.format.TranscriptReader;
import dev.tieout.transcripts.format.TranscriptWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The record of a run: each question with every attempt, in a JSON file whose hashes show a later edit.
 *
 * <p>A file that is cut short, is no transcript, or has a newer format is refused with a {@link BadInputException} that
 * names it, and is left as it is.
 */
public final class Transcript {
    private final List<Entry> entries;
    private final List<String> tampering;

    /** One recorded question. A result that was longer than the file keeps is marked as cut. */
    public record Entry(String id, Answer answer) {}

    private Transcript(List<Entry> entries, List<String> tampering) {
        this.entries = List.copyOf(entries);
        this.tampering = List.copyOf(tampering);
    }

    /**
     * Adds an answer, making the file if there is none. It is on disk when this returns. Any number of threads and
     * processes may add to one file.
     *
     * @param id null for the next free one of q1, q2 and so on
     * @return the id that the question has in the file
     */
    public static String append(Path file, @Nullable String id, Answer answer) {
        return TranscriptWriter.append(file, id, answer, List.of());
    }

    /** Adds an analysis in one step: its finding with what was found, and then its slices as q7.1, q7.2 and so on. */
    public static String append(Path file, @Nullable String id, Analysis analysis) {
        return TranscriptWriter.append(file, id, new Conversation.Reply(analysis.finding(), analysis));
    }

    /** Refuses now what {@link #append} would refuse later, so that no model is asked in vain. */
    public static void requireWritable(Path file) {
        TranscriptWriter.requireWritable(file);
    }

    /** Reads a whole file. One that was edited still opens: see {@link #tampering()}. */
    public static Transcript read(Path file) {
        List<Entry> entries = new ArrayList<>();
        List<String> tampering =
                TranscriptReader.read(file, recorded -> entries.add(new Entry(recorded.id(), recorded.answer())))
                        .stream()
                        .map(ChainBreak::message)
                        .toList();
        return new Transcript(entries, tampering);
    }

    /** The questions, oldest first. */
    public List<Entry> entries() {
        return entries;
    }

    /** A sentence for each place where the hashes do not hold; none if the file is as it was written. */
    public List<String> tampering() {
        return tampering;
    }
}
