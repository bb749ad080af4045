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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The server's transcripts: numbered files in one folder, each kept short so that adding stays cheap. */
final class TranscriptFolder implements AutoCloseable {
    private static final int QUESTIONS_IN_A_FILE = 50;
    private static final long FULL_FILE = 2_000_000;
    private static final Pattern NAME = Pattern.compile("transcript-(\\d{1,9})\\.json");

    /** A file's questions, and what shows that it is not as it was written. */
    record Page(List<Recorded> questions, List<String> warnings) {}

    /** A question, just as it was added. */
    record Added(Place place, Recorded recorded) {}

    private final Path folder;
    private final FileChannel lock;
    private final RecordIndex index;
    private final int lastMarked;
    private int page;
    private int held;
    private long written;

    /** @param lastMarked the newest page that a reviewer's mark is on, or 0 */
    TranscriptFolder(Path folder, int lastMarked) {
        this.folder = folder;
        this.lastMarked = lastMarked;
        try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
            index = new RecordIndex(folder);
            page = files.map(file -> NAME.matcher(file.getFileName().toString()))
                    .filter(Matcher::matches)
                    .mapToInt(name -> Integer.parseInt(name.group(1)))
                    .reduce(Math.max(index.lastPage(), lastMarked), Math::max);
            Transcript.requireWritable(file(page));
            Page newest = page(page);
            // New questions never take the places of lost ones, and so never their marks or links.
            held = newest.warnings().isEmpty() ? newest.questions().size() : QUESTIONS_IN_A_FILE;
            written = file(page).toFile().length();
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
    synchronized Added add(Answer answer, @Nullable Analysis analysis, List<Answer> slices, Caller caller) {
        long size = file(page).toFile().length();
        if (held >= QUESTIONS_IN_A_FILE || size > FULL_FILE || size < written) {
            page++;
            held = 0;
            written = 0;
        }
        try {
            Recorded recorded = TranscriptWriter.appendWhole(file(page), answer, analysis, slices, caller.user());
            Place place = new Place(page, recorded.id());
            held += 1 + slices.size();
            written = file(page).toFile().length();
            index.add(place, caller.conversation());
            return new Added(place, recorded);
        } catch (BadInputException unwritten) {
            throw Refusal.unstored(unwritten.getMessage());
        } catch (IOException e) {
            throw Refusal.unstored("The index in " + folder + " could not be written: " + AtomicFile.reason(e) + ".");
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

    /** A file that was edited or does not open is named in a warning, and hides no other. */
    Page page(int number) {
        // Asked before the file is read, since another question may be added meanwhile.
        Optional<String> last = index.lastId(number);
        String name = file(number).getFileName().toString();
        if (!Files.exists(file(number))) {
            boolean existed = last.isPresent() || number <= lastMarked || number < lastPage();
            return new Page(List.of(), existed ? List.of(name + " is missing, with all its questions.") : List.of());
        }
        List<Recorded> questions = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        try {
            TranscriptReader.read(file(number), questions::add)
                    .forEach(broken -> warnings.add(name + ": " + broken.message()));
            last.filter(id -> questions.stream()
                            .noneMatch(question -> question.id().equals(id)))
                    .ifPresent(id -> warnings.add(name + " lacks " + id + ", the last question recorded in it."));
        } catch (BadInputException unreadable) {
            warnings.add(String.valueOf(unreadable.getMessage()));
        }
        return new Page(questions, warnings);
    }

    Recorded read(Place place) {
        return find(page(place.page()), place)
                .orElseThrow(() -> new BadInputException("No question is recorded as " + place + "."));
    }

    /** Those of a conversation's latest questions that are still there, the newest first. */
    Map<Place, Recorded> conversation(String name, int most) {
        Map<Integer, Page> pages = new HashMap<>();
        Map<Place, Recorded> found = new LinkedHashMap<>();
        index.of(name).stream()
                .limit(most)
                .forEach(place -> find(pages.computeIfAbsent(place.page(), this::page), place)
                        .ifPresent(recorded -> found.put(place, recorded)));
        return found;
    }

    private static Optional<Recorded> find(Page page, Place place) {
        return page.questions().stream()
                .filter(question -> question.id().equals(place.id()))
                .findFirst();
    }
}
