package dev.tieout.runner.ingest.load;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which of several ways of writing, such as day first or month first, a column's cells allow. */
final class WritingStyles<C extends Enum<C>> {
    private final List<C> all;
    private final Tally[] against;
    private final Tally[][] disagreeing;

    WritingStyles(Class<C> kind) {
        all = List.of(kind.getEnumConstants());
        against = tallies();
        disagreeing = all.stream().map(convention -> tallies()).toArray(Tally[][]::new);
    }

    private Tally[] tallies() {
        return all.stream().map(convention -> new Tally()).toArray(Tally[]::new);
    }

    /** Takes what a cell is under each convention in turn: null where it is nothing. */
    void add(long line, String text, @Nullable Object... readings) {
        for (int one = 0; one < readings.length; one++) {
            Object reading = readings[one];
            if (reading == null) {
                against[one].add(line, text);
                continue;
            }
            for (int other = 0; other < one; other++) {
                if (readings[other] != null && !reading.equals(readings[other])) {
                    disagreeing[one][other].add(line, text);
                }
            }
        }
    }

    List<C> all() {
        return all;
    }

    List<C> allowed() {
        return all.stream().filter(convention -> !against(convention).any()).toList();
    }

    Tally against(C convention) {
        return against[all.indexOf(convention)];
    }

    /** The cells whose value depends on the choice among these. */
    Tally ambiguousAmong(List<C> open) {
        return Tally.of(open.stream()
                .flatMap(one -> open.stream().map(other -> disagreeing[all.indexOf(one)][all.indexOf(other)]))
                .toList());
    }
}
