package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Origin;
import dev.tieout.schema.SqlText;
import dev.tieout.text.Prose;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an appended file that the table already holds. Each row of the table answers for one of the file, so of
 * two equal coffees in the file and one in the table, one is new.
 */
final class Overlap {
    /** Holds their places in the staged table. */
    static final String TABLE = "temp.tieout_overlap";

    private Overlap() {}

    /** Fills {@link #TABLE} with the rows to leave out, and gives their number. */
    static long find(
            Connection connection,
            String table,
            List<StoredColumn> columns,
            LoadChoices.@Nullable Repeats choice,
            Origin origin,
            List<String> notes)
            throws SQLException {
        SqliteFile.execute(connection, "CREATE TABLE " + TABLE + " AS " + query(SqlText.name(table), columns));
        long count = SqliteFile.number(connection, "SELECT COUNT(*) FROM " + TABLE);
        if (count == 0) {
            return 0;
        }
        long line = SqliteFile.number(connection, "SELECT MIN(line) FROM " + TABLE);
        String rows = Prose.count(count, "row");
        if (choice == null) {
            throw origin.mistake(
                    line,
                    "the table " + table + " already holds " + rows + " of this file, of which this is the first."
                            + " Leave them out with --overlap skip, or add them again with --overlap keep.");
        }
        boolean skip = choice == LoadChoices.Repeats.SKIP;
        notes.add((skip ? "Left out " : "Added again ") + rows + " that the table already held, the first on "
                + origin.at(line) + ".");
        if (!skip) {
            SqliteFile.execute(connection, "DELETE FROM " + TABLE);
        }
        return skip ? count : 0;
    }

    private static String query(String table, List<StoredColumn> columns) {
        String values = IntStream.range(0, columns.size())
                .mapToObj(index -> SqlText.name(columns.get(index).name()) + " AS c" + index)
                .collect(Collectors.joining(", "));
        String names = IntStream.range(0, columns.size())
                .mapToObj(index -> "c" + index)
                .collect(Collectors.joining(", "));
        String near = StoredColumn.dates(columns).stream()
                .limit(1)
                .map(column -> SqlText.name(column.name()))
                .map(date -> " WHERE " + date + " IS NULL OR " + date + " BETWEEN (SELECT MIN(" + date
                        + ") FROM scratch." + table + ") AND (SELECT MAX(" + date + ") FROM scratch." + table + ")")
                .collect(Collectors.joining());
        return "SELECT place, line FROM (SELECT place, line, COUNT(place) OVER (PARTITION BY " + names
                + " ORDER BY place) AS copy, SUM(place IS NULL) OVER (PARTITION BY " + names
                + " ORDER BY place) AS held"
                + " FROM (SELECT _rowid_ AS place, " + TableWriter.LINE_COLUMN + " AS line, " + values
                + " FROM scratch."
                + table + " UNION ALL SELECT NULL, NULL, " + values + " FROM main." + table + near + "))"
                + " WHERE place IS NOT NULL AND copy <= held";
    }
}
