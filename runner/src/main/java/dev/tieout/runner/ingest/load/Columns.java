package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Cells;
import dev.tieout.registry.BadInputException;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches a file's headings with what the user, and the table that is appended to, say of each column. */
final class Columns {
    /** How many parsed values are kept, over all of a file's columns. */
    private static final int MOST_RECENT = 32_768;

    private Columns() {}

    static List<ColumnProfile> profiles(
            List<String> headings, LoadChoices choices, @Nullable ExistingTable appendedTo) {
        List<String> names = new ArrayList<>(SqlNames.columns(headings));
        List<Expectation> expected = new ArrayList<>(Collections.nCopies(names.size(), Expectation.ANYTHING));
        if (appendedTo != null) {
            for (int column = 0; column < names.size(); column++) {
                Optional<String> stored = appendedTo.column(names.get(column));
                if (stored.isEmpty() && Collections.frequency(headings, headings.get(column)) == 1) {
                    stored = appendedTo.column(headings.get(column));
                }
                if (stored.isPresent()) {
                    names.set(column, stored.get());
                    expected.set(
                            column, Objects.requireNonNull(appendedTo.columns().get(stored.get())));
                }
            }
        }
        choices.types().forEach((typed, type) -> {
            int column = find(typed.strip(), names, headings);
            expected.set(column, combine(names.get(column), type, expected.get(column)));
        });
        return IntStream.range(0, names.size())
                .mapToObj(column -> new ColumnProfile(
                        names.get(column),
                        headings.get(column),
                        expected.get(column),
                        choices,
                        MOST_RECENT / names.size()))
                .toList();
    }

    private static Expectation combine(String name, LoadChoices.Type type, Expectation ofTable) {
        Expectation given = Expectation.of(type);
        // SQLite would turn 00420 back into 420, and add up words as zero.
        if (ofTable == Expectation.NUMBERS && !given.isNumeric()) {
            throw new BadInputException("The table's column " + name + " holds numbers, so --type " + name + "="
                    + Prose.hyphenated(type) + " cannot be appended to it. Load all the files again with that flag,"
                    + " the first with --if-exists replace.");
        }
        return given.isTemporal() && ofTable.isTemporal() ? ofTable : given;
    }

    private static int find(String typed, List<String> names, List<String> headings) {
        return Stream.of(names, headings)
                .flatMapToInt(known -> IntStream.range(0, known.size())
                        .filter(column -> known.get(column).equalsIgnoreCase(typed)))
                .findFirst()
                .orElseThrow(() -> new BadInputException("--type names " + Cells.quote(typed)
                        + ", which is not a column of the file. Its columns are " + String.join(", ", names) + "."));
    }
}
