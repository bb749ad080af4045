package dev.tieout.runner.ingest.load;

import dev.tieout.registry.BadInputException;
import dev.tieout.schema.SqlText;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table that rows are appended to: the name of each column, and what it holds. */
record ExistingTable(String name, Map<String, Expectation> columns) {
    private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:\\d\\d.*)?");

    static ExistingTable read(Connection connection, String name) throws SQLException {
        Map<String, Expectation> columns = new LinkedHashMap<>();
        try (PreparedStatement query = connection.prepareStatement("SELECT name, type FROM pragma_table_info(?)")) {
            query.setString(1, name);
            try (ResultSet found = query.executeQuery()) {
                while (found.next()) {
                    String column = found.getString(1);
                    columns.put(column, expectation(found.getString(2), anyValue(connection, name, column)));
                }
            }
        }
        return new ExistingTable(name, columns);
    }

    /** The table's own spelling of a column's name. */
    Optional<String> column(String wanted) {
        return columns.keySet().stream().filter(wanted::equalsIgnoreCase).findFirst();
    }

    /** Refuses a column that the table lacks, and gives a note on those that the file lacks. */
    List<String> compare(List<StoredColumn> ofFile) {
        List<String> names = ofFile.stream().map(StoredColumn::name).toList();
        for (String column : names) {
            if (!columns.containsKey(column)) {
                throw new BadInputException("The file has a column " + column + ", and the table " + name
                        + " has not: its columns are " + String.join(", ", columns.keySet())
                        + ". Correct the heading, or load into another --table.");
            }
        }
        return columns.keySet().stream()
                .filter(column -> !names.contains(column))
                .map(column -> "Column " + column + ": not in the file, so the new rows have NULL or its default.")
                .toList();
    }

    private static @Nullable Object anyValue(Connection connection, String table, String column) throws SQLException {
        String quoted = SqlText.name(column);
        String sql = "SELECT " + quoted + " FROM " + SqlText.name(table) + " WHERE " + quoted + " <> '' LIMIT 1";
        return SqliteFile.values(connection, sql).stream().findFirst().orElse(null);
    }

    private static Expectation expectation(String declared, @Nullable Object value) {
        String type = declared.toUpperCase(Locale.ROOT);
        Matcher date = ISO_DATE.matcher(String.valueOf(value));
        if (date.matches()) {
            return date.group(1) == null ? Expectation.DATES : Expectation.TIMESTAMPS;
        }
        if (value instanceof Number || type.matches(".*(INT|REAL|FLOA|DOUB|NUM|DEC|BOOL).*")) {
            return Expectation.NUMBERS;
        }
        if (value != null) {
            return Expectation.TEXT;
        }
        if (type.matches("DATETIME.*|TIMESTAMP.*")) {
            return Expectation.TIMESTAMPS;
        }
        if (type.equals("DATE")) {
            return Expectation.DATES;
        }
        return type.isEmpty() ? Expectation.ANYTHING : Expectation.TEXT_OR_DATES;
    }
}
