package dev.tieout.internal.warehouse;

import dev.tieout.Rows;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a result into plain values, within the limits on rows and size. */
public final class Cells {
    private static final long MOST_CHARACTERS = 20_000_000;
    private static final int CHARACTERS_FOR_ANY_CELL = 16;

    /** Takes one value from the current row. */
    public interface Reader {
        @Nullable
        Object read(ResultSet result, int column) throws SQLException;
    }

    /** Takes a whole result. */
    public interface Consumer<T> {
        T take(ResultSet result, Reader reader) throws SQLException;
    }

    private Cells() {}

    static List<@Nullable Object> row(ResultSet result, Reader reader) throws SQLException {
        int columns = result.getMetaData().getColumnCount();
        List<@Nullable Object> row = new ArrayList<>(columns);
        for (int index = 1; index <= columns; index++) {
            row.add(plain(reader.read(result, index)));
        }
        return row;
    }

    /** A catalog's rows, with NULL as an empty text. */
    static List<List<String>> texts(ResultSet result) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            List<String> row = new ArrayList<>();
            for (int index = 1; index <= result.getMetaData().getColumnCount(); index++) {
                row.add(Objects.requireNonNullElse(result.getString(index), ""));
            }
            rows.add(row);
        }
        return rows;
    }

    static Rows read(ResultSet result, int rowLimit, Reader reader) throws SQLException {
        ResultSetMetaData meta = result.getMetaData();
        List<String> columns = new ArrayList<>();
        for (int index = 1; index <= meta.getColumnCount(); index++) {
            columns.add(meta.getColumnLabel(index));
        }
        List<List<@Nullable Object>> values = new ArrayList<>();
        long size = 0;
        boolean cut = false;
        while (!cut && result.next()) {
            List<@Nullable Object> row = new ArrayList<>(columns.size());
            for (int index = 1; index <= columns.size() && size <= MOST_CHARACTERS; index++) {
                Object cell = plain(reader.read(result, index));
                size += CHARACTERS_FOR_ANY_CELL + (cell instanceof String text ? text.length() : 0);
                row.add(cell);
            }
            cut = values.size() == rowLimit || size > MOST_CHARACTERS;
            if (!cut) {
                values.add(Collections.unmodifiableList(row));
            }
        }
        return new Rows(List.copyOf(columns), Collections.unmodifiableList(values), cut);
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value == null || value instanceof Boolean || value instanceof BigDecimal) {
            return value;
        }
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            BigDecimal decimal = new BigDecimal(number.toString());
            return decimal.scale() < 0 ? decimal.setScale(0) : decimal;
        }
        return value instanceof byte[] bytes ? "x'" + HexFormat.of().formatHex(bytes) + "'" : value.toString();
    }
}
