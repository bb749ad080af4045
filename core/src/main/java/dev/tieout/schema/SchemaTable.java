package dev.tieout.schema;

import java.util.List;

/**
 * A table or view, as the database declares it.
 *
 * @param sqlName the name as SQL, qualified so that nothing in a query can shadow it
 * @param keys the names of each set of columns that is unique, the primary key first
 */
public record SchemaTable(String name, String sqlName, boolean isView, List<Field> fields, List<List<String>> keys) {
    /** A column, with its declared type. */
    public record Field(String name, String type) {}

    /** Many rows of a table point at one row of the parent. */
    public record ForeignKey(List<String> columns, SchemaTable parent, List<String> parentColumns) {}
}
