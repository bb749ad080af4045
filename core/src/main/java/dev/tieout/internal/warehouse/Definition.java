package dev.tieout.internal.warehouse;

import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.sql.syntax.Lexer;
import dev.tieout.internal.sql.syntax.SqlToken;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/**
 * SQL that the warehouse stores, and runs for a query that names it: a view, a generated column, a macro or a function.
 *
 * @param name for a generated column, its table's
 * @param visible whether the name finds it with no schema in front
 */
public record Definition(String schema, String name, boolean visible, boolean isFunction, String sql) {
    /** From a catalog's row of schema, name, visibility (1 or 0), kind (view, table or function) and SQL. */
    static List<Definition> of(List<List<String>> rows) {
        List<Definition> definitions = new ArrayList<>();
        for (List<String> row : rows) {
            String kind = row.get(3);
            for (String sql : kind.equals("table") ? generatedColumns(row.get(4)) : List.of(row.get(4))) {
                definitions.add(
                        new Definition(row.get(0), row.get(1), row.get(2).equals("1"), kind.equals("function"), sql));
            }
        }
        return definitions;
    }

    static String asList(Collection<String> names) {
        return names.stream().map(Dialect::quoteText).collect(Collectors.joining(", ", "(", ")"));
    }

    /** The clauses of a CREATE TABLE that hold {@code AS (}, so that adding a plain column changes nothing. */
    private static List<String> generatedColumns(String createTable) {
        List<String> clauses = new ArrayList<>();
        List<String> clause = new ArrayList<>();
        boolean generated = false;
        int depth = 0;
        for (SqlToken token : Lexer.read(createTable)) {
            depth -= token.is(")") ? 1 : 0;
            if (depth == 0 || (depth == 1 && token.is(","))) {
                if (generated) {
                    clauses.add(String.join(" ", clause));
                }
                clause.clear();
                generated = false;
            } else {
                clause.add(token.text());
                generated |= depth == 1 && token.is("AS");
            }
            depth += token.is("(") ? 1 : 0;
        }
        return clauses;
    }
}
