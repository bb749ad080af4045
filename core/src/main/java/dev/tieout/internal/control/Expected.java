package dev.tieout.internal.control;

import dev.tieout.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * What a control says that a result must be.
 *
 * @param rows a cell may also be a {@link PeriodLabel}
 * @param figures for each column, whether it is a figure and not a label
 * @param ranks for a ranking, each row's place, which tied rows share; else empty
 * @param fewestRows less than all where a ranking has ties at its cut
 * @param zeroIsBlank whether a missing row, NULL and 0 all say the same
 */
public record Expected(Rows rows, List<Boolean> figures, List<Integer> ranks, int fewestRows, boolean zeroIsBlank) {
    public static Expected of(Rows rows, List<Boolean> figures, boolean zeroIsBlank) {
        return new Expected(rows, figures, List.of(), rows.values().size(), zeroIsBlank);
    }

    /** Rows with no value in them agree with any other query that finds nothing. */
    public boolean isEmpty() {
        return rows.values().stream().flatMap(List::stream).allMatch(Objects::isNull);
    }

    public Expected lenient() {
        return new Expected(rows, figures, ranks.size() == fewestRows ? List.of() : ranks, fewestRows, true);
    }

    /** Each row's place in a sorted list, given what it was sorted on. */
    static <T> List<Integer> ranksOf(List<T> keys) {
        List<Integer> ranks = new ArrayList<>();
        for (int index = 0; index < keys.size(); index++) {
            ranks.add(index > 0 && keys.get(index).equals(keys.get(index - 1)) ? ranks.get(index - 1) : index);
        }
        return ranks;
    }
}
