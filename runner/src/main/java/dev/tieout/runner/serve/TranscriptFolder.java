package dev.tieout.runner.serve;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.Transcript;
import dev.tieout.transcripts.format.AtomicFile;
import dev.tieout.transcripts.format.Recorded;
import dev.tieout.transcripts.format.TranscriptReader;
import dev.tieout.transcripts.format.TranscriptWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The server's transcripts: numbered files in one folder, each kept short so that adding stays cheap. */
final class TranscriptFolder implements AutoCloseable {
    private static final int QUESTIONS_IN_A_FILE = 50;
    private static final long FULL_FILE = 2_000_000;
    private static final Pattern NAME = Pattern.compile("transcript-(\\d{1,9})\\.json");

    /** Where a question is recorded. */
    record Place(int page, String id) {
        @Override
        public String toString() {
            return page + "/" + id;
        }
    }

    private final Path folder;
    private final FileChannel lock;
    private int page;
    private int held;

    TranscriptFolder(Path folder) {
        this.folder = folder;
        try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
            page = files.map(file -> NAME.matcher(file.getFileName().toString()))
                    .filter(Matcher::matches)
                    .mapToInt(name -> Integer.parseInt(name.group(1)))
                    .max()
                    .orElse(1);
            Transcript.requireWritable(file(page));
            held = read(page).size();
            lock = FileChannel.open(folder.resolve(".serve.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            // Each server keeps its own count of the files, and would not list the other's.
            if (lock.tryLock() == null) {
                lock.close();
                throw new BadInputException(
                        "Another server records in " + folder + ". Stop it, or name another folder with --records.");
            }
        } catch (IOException e) {
            throw new BadInputException(
                    folder + " cannot hold the records: " + AtomicFile.reason(e)
                            + ". Name another folder with --records.",
                    e);
        }
    }

    /** Records an answer, and after it the slices that it rests on. */
    Place add(Answer answer, List<Answer> slices) {
        return add(1 + slices.size(), file -> TranscriptWriter.append(file, null, answer, slices));
    }

    Place add(Analysis analysis) {
        return add(1 + analysis.slices().size(), file -> Transcript.append(file, null, analysis));
    }

    private synchronized Place add(int questions, Function<Path, String> append) {
        if (held >= QUESTIONS_IN_A_FILE || file(page).toFile().length() > FULL_FILE) {
            page++;
            held = 0;
        }
        try {
            String id = append.apply(file(page));
            held += questions;
            return new Place(page, id);
        } catch (BadInputException unwritten) {
            throw Refusal.unstored(unwritten.getMessage());
        }
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    synchronized int lastPage() {
        return page;
    }

    Path file(int number) {
        return folder.resolve(String.format(Locale.ROOT, "transcript-%04d.json", number));
    }

    List<Recorded> read(int number) {
        List<Recorded> questions = new ArrayList<>();
        if (Files.exists(file(number))) {
            TranscriptReader.read(file(number), questions::add);
        }
        return questions;
    }

    Recorded read(Place place) {
        return read(place.page()).stream()
                .filter(question -> question.id().equals(place.id()))
                .findFirst()
                .orElseThrow(() -> new BadInputException("No question is recorded as " + place + "."));
    }
}
