package dev.tieout.runner.serve;

import dev.tieout.Answer;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.signing.Sha256;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a question is recorded: the number of its transcript, and its id there. */
record Place(int page, String id) {
    private static final Pattern SPELLING = Pattern.compile("(\\d{1,9})/(.+)");

    static Optional<Place> find(String text) {
        Matcher parts = SPELLING.matcher(text);
        return parts.matches()
                ? Optional.of(new Place(Integer.parseInt(parts.group(1)), parts.group(2)))
                : Optional.empty();
    }

    static Place parse(String text) {
        return find(text)
                .orElseThrow(() ->
                        new BadInputException("A \"place\" is a page and an id, such as 1/q7, as an answer gives it."));
    }

    /** The page's address for this answer. Its end differs for any other that comes to stand here, as in a new folder. */
    String link(Answer answer) {
        return "#answer/" + this + "/" + stamp(answer);
    }

    static String stamp(Answer answer) {
        return Sha256.hex(answer.askedAt() + answer.reading().question().text()).substring(0, 10);
    }

    @Override
    public String toString() {
        return page + "/" + id;
    }
}
