package dev.tieout.internal.sql.syntax;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. Each number in it is the index of a token. */
public sealed interface Term {
    /** A literal, a star, or a name whose parts have a dot between each two. */
    record Leaf(int first, int last) implements Term {
        public boolean isQualified() {
            return first < last;
        }

        /** All before the last dot. */
        public Leaf qualifier() {
            return new Leaf(first, last - 2);
        }

        public IntStream parts() {
            return IntStream.rangeClosed(0, (last - first) / 2).map(part -> first + 2 * part);
        }
    }

    /** Operands with an operator between each two, all of which bind alike. */
    record Run(Level level, List<Term> operands) implements Term {}

    /** How tightly an operator binds, from the loosest. */
    enum Level {
        OR,
        AND,
        COMPARISON,
        SUM,
        PRODUCT
    }

    /** IN, BETWEEN, CASE, or an operator that stands before its operand. */
    record Form(String operator, List<Term> operands, int first, int last) implements Term {}

    /** One expression in parentheses, or a row of several. */
    record Parentheses(List<Term> items, int open) implements Term {}

    /** A query in parentheses. */
    record Subquery(Select select, int open) implements Term {}

    /**
     * A call of a function.
     *
     * @param order the keys of an ORDER BY among its arguments, or of WITHIN GROUP
     */
    record Call(
            Leaf name,
            List<Term> arguments,
            List<Term> order,
            @Nullable Term filter,
            @Nullable Window window,
            int last) implements Term {}

    /** What follows OVER. */
    record Window(List<Term> partition, List<Term> order) {}
}
