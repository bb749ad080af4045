package dev.tieout.runner.ingest.load;

import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.List;

/** How the loaded rows compare with the totals that a file prints. */
final class Agreement {
    private static final int MOST_NAMED = 10;

    private final String noun;
    private final List<String> differences = new ArrayList<>();
    private long checked;
    private long differing;

    /** @param noun such as "total" */
    Agreement(String noun) {
        this.noun = noun;
    }

    void agrees() {
        checked++;
    }

    void differs(String where) {
        checked++;
        if (differing++ < MOST_NAMED) {
            differences.add(where);
        }
    }

    List<String> notes() {
        if (differing > 0) {
            return List.of("The loaded rows do not agree with " + differing + " of the file's "
                    + Prose.count(checked, noun) + ": " + String.join("; ", differences)
                    + (differing > MOST_NAMED ? "; and more." : ".") + " Check the export before you rely on it.");
        }
        return checked == 0
                ? List.of()
                : List.of("The loaded rows agree with the file's " + Prose.count(checked, noun) + ", which "
                        + (checked == 1 ? "was" : "were") + " left out.");
    }
}
