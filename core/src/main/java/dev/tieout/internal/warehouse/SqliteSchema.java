package dev.tieout.internal.warehouse;

import dev.tieout.internal.sql.syntax.Dialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads SQLite's catalog. */
record SqliteSchema(Connection connection) {
    private static final String ROWID = "rowid";

    List<String> tableNames() throws SQLException {
        String sql = "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND substr(name, 1, 7) <> ?";
        return TypedEngine.column(rows(sql + " ORDER BY name", "sqlite_"), 0);
    }

    String ddl(String name) throws SQLException {
        return rows("SELECT sql FROM sqlite_schema WHERE name = ?", name).get(0).get(0);
    }

    Optional<Table> find(String name) throws SQLException {
        List<List<String>> found = rows(
                "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name = ? COLLATE NOCASE AND substr(name, 1, 7) <> 'sqlite_'",
                name);
        return found.isEmpty()
                ? Optional.empty()
                : Optional.of(describe(found.get(0).get(0)));
    }

    private Table describe(String name) throws SQLException {
        List<String> kind =
                rows("SELECT type, wr FROM pragma_table_list(?)", name).get(0);
        boolean view = kind.get(0).equals("view");
        List<Table.Field> fields = new ArrayList<>();
        for (List<String> field : rows("SELECT name, type, hidden, \"notnull\" FROM pragma_table_xinfo(?)", name)) {
            fields.add(new Table.Field(
                    field.get(0),
                    field.get(1),
                    field.get(2).equals("1"),
                    field.get(3).equals("1")));
        }
        boolean hasRowid = !view
                && kind.get(1).equals("0")
                && fields.stream().noneMatch(field -> field.name().equalsIgnoreCase(ROWID));
        if (hasRowid) {
            fields.add(new Table.Field(ROWID, "INTEGER", true));
        }
        List<String> names = fields.stream().map(Table.Field::name).toList();
        List<List<Integer>> keys = keys(name, names);
        if (hasRowid) {
            keys.add(List.of(fields.size() - 1));
        }
        return new Table(
                name,
                "main." + Dialect.quoteName(name),
                List.copyOf(fields),
                List.copyOf(keys),
                references(name, names),
                view ? ddl(name) : null,
                Table.noRules(name));
    }

    private List<List<Integer>> keys(String table, List<String> columns) throws SQLException {
        List<List<String>> named = new ArrayList<>();
        named.add(TypedEngine.column(rows("SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", table), 0));
        for (List<String> index :
                rows("SELECT name FROM pragma_index_list(?) WHERE \"unique\" AND NOT partial", table)) {
            named.add(TypedEngine.column(rows("SELECT name FROM pragma_index_info(?)", index.get(0)), 0));
        }
        return named.stream()
                .filter(key -> !key.isEmpty() && columns.containsAll(key))
                .map(key -> key.stream().map(columns::indexOf).toList())
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private List<Table.Reference> references(String table, List<String> columns) throws SQLException {
        String sql = "SELECT id, \"table\", \"from\", \"to\" FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq";
        return TypedEngine.groups(rows(sql, table)).stream()
                .map(parts -> new Table.Reference(
                        TypedEngine.column(parts, 2).stream()
                                .map(columns::indexOf)
                                .toList(),
                        parts.get(0).get(1),
                        TypedEngine.column(parts, 3).stream()
                                .filter(to -> !to.isEmpty())
                                .toList()))
                .toList();
    }

    private List<List<String>> rows(String sql, String argument) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, argument);
            try (ResultSet result = statement.executeQuery()) {
                return Cells.texts(result);
            }
        }
    }
}
