package dev.tieout.registry;

/** A column as the registry writes it: {@code table.column}. The table may itself be qualified. */
public record ColumnName(String table, String column) {
    @Override
    public String toString() {
        return table + "." + column;
    }
}
