package dev.tieout.internal.warehouse;

import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.sql.syntax.Lexer;
import dev.tieout.internal.sql.syntax.SqlToken;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table as an engine's catalog spells it, with its columns named. */
final class TableDraft {
    private final List<String> path;
    private final String name;
    private final List<Table.Field> fields = new ArrayList<>();
    private final Set<List<Integer>> keys = new LinkedHashSet<>();
    private final List<Table.Reference> references = new ArrayList<>();

    /** @param name the last parts of the path, as few as will find it */
    TableDraft(List<String> path, String name) {
        this.path = path;
        this.name = name;
    }

    void addColumn(String column, String type, boolean required) {
        fields.add(new Table.Field(column, type, false, required));
    }

    void addKey(List<String> columns) {
        keys.add(indexes(columns));
    }

    void addReference(List<String> columns, String target, List<String> targetColumns) {
        references.add(new Table.Reference(indexes(columns), target, targetColumns));
    }

    private List<Integer> indexes(List<String> columns) {
        return columns.stream()
                .map(fields.stream().map(Table.Field::name).toList()::indexOf)
                .toList();
    }

    /** @param query a view's query; empty for a table */
    Table build(String query) {
        String view =
                "CREATE VIEW " + shown(path, name) + " " + list(fields.stream().map(Table.Field::name)) + " AS\n"
                        + query.strip().replaceFirst(";$", "");
        return new Table(
                name,
                quoted(path),
                List.copyOf(fields),
                List.copyOf(keys),
                List.copyOf(references),
                query.isEmpty() ? null : view,
                Table.noRules(name));
    }

    /** For an engine that keeps no statement of its own. */
    static String ddl(Table table) {
        if (table.viewSql() != null) {
            return table.viewSql();
        }
        List<String> lines = new ArrayList<>();
        table.fields().forEach(field -> lines.add(Dialect.quoteName(field.name()) + " " + field.type()));
        table.keys().forEach(key -> lines.add("UNIQUE " + list(key.stream().map(table::nameOf))));
        for (Table.Reference reference : table.references()) {
            lines.add("FOREIGN KEY " + list(reference.columns().stream().map(table::nameOf)) + " REFERENCES "
                    + quoted(List.of(reference.target().split("\\.", -1))) + " "
                    + list(reference.targetColumns().stream()));
        }
        return "CREATE TABLE " + shown(pathOf(table), table.name()) + " (\n  " + String.join(",\n  ", lines) + "\n)";
    }

    static List<String> pathOf(Table table) {
        return Lexer.read(table.sqlName()).stream()
                .filter(SqlToken::isName)
                .map(SqlToken::value)
                .toList();
    }

    static String quoted(List<String> path) {
        return path.stream().map(Dialect::quoteName).collect(Collectors.joining("."));
    }

    private static String shown(List<String> path, String name) {
        return path.size() > 1 && !String.join(".", path).equals(name)
                ? shown(path.subList(1, path.size()), name)
                : quoted(path);
    }

    private static String list(Stream<String> columns) {
        return columns.map(Dialect::quoteName).collect(Collectors.joining(", ", "(", ")"));
    }
}
