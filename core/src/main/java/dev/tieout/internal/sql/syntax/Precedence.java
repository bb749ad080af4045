package dev.tieout.internal.sql.syntax;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How tightly each operator between two values binds, of those tighter than a comparison. JSqlParser has one order for
 * all engines, in which {@code ||} and {@code &} bind as {@code +} does. No engine agrees.
 */
public final class Precedence {
    /** From the loosest to the tightest. */
    private static final List<Set<String>> SQLITE = levels("ESCAPE", "& | << >>", "+ -", "* / %", "|| -> ->>");

    private static final List<Set<String>> STANDARD =
            levels("ESCAPE", "|| & | << >> -> ->> ~ ~* !~ !~*", "+ -", "* / % //", "^ **", "AT");

    private static final List<Set<String>> DUCKDB =
            levels("ESCAPE", "~ ~* !~ !~*", "|| -> ->>", "& | << >>", "+ -", "* / % //", "^ **", "AT");

    private Precedence() {}

    /** A higher rank binds tighter. It is -1 for any other token. */
    public static int of(SqlToken operator, Dialect dialect) {
        return rank(operator.key(), dialect);
    }

    private static int rank(String operator, Dialect dialect) {
        List<Set<String>> levels =
                dialect.has(Quirk.LOOSE_GRAMMAR) ? SQLITE : dialect.has(Quirk.RANKED_OPERATORS) ? DUCKDB : STANDARD;
        int rank = levels.size() - 1;
        while (rank >= 0 && !levels.get(rank).contains(operator)) {
            rank--;
        }
        return rank;
    }

    /** The lowest rank of the operators that a prefix takes into its operand. */
    public static int underPrefix(SqlToken prefix, Dialect dialect) {
        if (prefix.is("NOT")) {
            return 0;
        }
        return prefix.is("~") && !dialect.has(Quirk.LOOSE_GRAMMAR) ? rank("+", dialect) : Integer.MAX_VALUE;
    }

    private static List<Set<String>> levels(String... operators) {
        return Stream.of(operators).map(Functions::words).toList();
    }
}
