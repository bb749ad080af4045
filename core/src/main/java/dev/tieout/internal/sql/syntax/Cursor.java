package dev.tieout.internal.sql.syntax;

import dev.tieout.Span;
import dev.tieout.internal.fault.FaultException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The parser's place in a query's skeleton. It only moves forward, so a query is read in one pass. */
final class Cursor {
    private static final Set<String> QUERY_STARTS = Set.of("SELECT", "WITH", "VALUES");
    private static final Set<String> AFTER_A_QUERY = Set.of("UNION", "INTERSECT", "EXCEPT", "ORDER", "LIMIT", "OFFSET");

    private final Tokens tokens;
    private final Skeleton skeleton;
    private int index;
    private int last = -1;

    Cursor(Tokens tokens, Skeleton skeleton) {
        this.tokens = tokens;
        this.skeleton = skeleton;
        this.index = skeleton.next(-1);
    }

    /** The index of the token that comes next. */
    int index() {
        return index;
    }

    /** The index of the token that was taken last. */
    int last() {
        return last;
    }

    String part() {
        return skeleton.part(index);
    }

    boolean at(String part) {
        return part().equals(part);
    }

    /** Takes the next token, whatever it is, and gives its part. */
    String take() {
        String part = part();
        last = index;
        index = skeleton.next(index);
        return part;
    }

    boolean takes(String part) {
        boolean found = at(part);
        if (found) {
            take();
        }
        return found;
    }

    /** Takes a token that must come next, and gives its index. */
    int require(String part) {
        if (!takes(part)) {
            throw unexpected();
        }
        return last;
    }

    /** Takes the two words of ORDER BY and its like, if the first comes next. */
    boolean takesBy(String word) {
        boolean found = takes(word);
        if (found) {
            require("BY");
        }
        return found;
    }

    /** One or more, with commas between. */
    <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (takes(","));
        return items;
    }

    <T> T inParentheses(Supplier<T> content) {
        require("(");
        T result = content.get();
        require(")");
        return result;
    }

    /** Whether the next token opens a query, and not an expression or a join that is one or starts with one. */
    boolean atSubquery() {
        int open = index;
        while (skeleton.part(open).equals("(")) {
            int inner = skeleton.next(open);
            if (!skeleton.part(inner).equals("(")) {
                return QUERY_STARTS.contains(skeleton.part(inner));
            }
            String after = skeleton.part(tokens.partner(inner) + 1);
            if (!AFTER_A_QUERY.contains(after) && !(after.equals(")") && open > index)) {
                return false;
            }
            open = inner;
        }
        return false;
    }

    /** Whether a cast or a collation follows the token that was taken last. */
    boolean hasSuffix() {
        return skeleton.hasSuffix(last);
    }

    /** Where the next token is, or at the end of the query, the last. */
    Span span() {
        return tokens.at(Math.min(index, tokens.size() - 1)).span();
    }

    FaultException unexpected() {
        return Syntax.unsupported(span());
    }
}
