package dev.tieout.runner.serve;

import dev.tieout.registry.signing.Sha256;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line for each recorded question, with its place and its conversation. It lets a conversation outlast the server,
 * and shows when the newest transcript is gone, which no chain of hashes can.
 */
final class RecordIndex {
    private static final int MOST_CONVERSATIONS = 1_000;
    private static final int MOST_ANSWERS = 30;
    private static final String NO_CONVERSATION = "-";
    private static final Pattern LINE = Pattern.compile("(\\d{1,9}/\\S+) (-|[0-9a-f]{64})");

    private final Path file;
    private final NavigableMap<Integer, String> lastIds = new TreeMap<>();
    private final Recent<Deque<Place>> conversations = new Recent<>(MOST_CONVERSATIONS);

    RecordIndex(Path folder) throws IOException {
        this.file = folder.resolve("index.txt");
        if (Files.exists(file)) {
            // A kill can leave part of a line.
            try (Stream<String> lines = Files.lines(file, StandardCharsets.ISO_8859_1)) {
                lines.map(LINE::matcher)
                        .filter(Matcher::matches)
                        .forEach(line -> remember(Place.parse(line.group(1)), line.group(2)));
            }
        }
    }

    synchronized void add(Place place, @Nullable String conversation) throws IOException {
        // A conversation's name lets its holder ask in it, so only a digest is kept.
        String digest = conversation == null ? NO_CONVERSATION : Sha256.hex(conversation);
        remember(place, digest);
        Files.writeString(file, "\n" + place + " " + digest, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** Its latest questions, the newest first. */
    synchronized List<Place> of(String conversation) {
        return conversations.find(Sha256.hex(conversation)).map(List::copyOf).orElse(List.of());
    }

    synchronized int lastPage() {
        return lastIds.isEmpty() ? 1 : lastIds.lastKey();
    }

    /** The last question that was recorded on a page. */
    synchronized Optional<String> lastId(int page) {
        return Optional.ofNullable(lastIds.get(page));
    }

    private void remember(Place place, String conversation) {
        lastIds.put(place.page(), place.id());
        if (!conversation.equals(NO_CONVERSATION)) {
            Deque<Place> places = conversations.keep(conversation, ArrayDeque::new);
            places.addFirst(place);
            if (places.size() > MOST_ANSWERS) {
                places.removeLast();
            }
        }
    }
}
