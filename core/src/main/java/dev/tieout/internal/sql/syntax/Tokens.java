package dev.tieout.internal.sql.syntax;

import dev.tieout.Span;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.syntax.SqlToken.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A statement's tokens, with its parentheses paired. Reading past either end gives an END token. */
public final class Tokens {
    private static final SqlToken END = SqlToken.of(Kind.END, "", new Span(0, 0));

    private final List<SqlToken> tokens;
    private final int[] partners;

    public Tokens(List<SqlToken> tokens) {
        this.tokens = List.copyOf(tokens);
        this.partners = new int[tokens.size()];
        Deque<Integer> open = new ArrayDeque<>();
        for (int index = 0; index < partners.length; index++) {
            if (at(index).is("(")) {
                open.push(index);
            } else if (at(index).is(")")) {
                if (open.isEmpty()) {
                    throw unpaired(index);
                }
                partners[index] = open.pop();
                partners[partners[index]] = index;
            }
        }
        if (!open.isEmpty()) {
            throw unpaired(open.peek());
        }
    }

    private FaultException unpaired(int index) {
        return new FaultException(
                FaultCode.SCHEMA_SYNTAX,
                "A parenthesis has no partner.",
                "Close it or remove it.",
                at(index).span());
    }

    public int size() {
        return partners.length;
    }

    public SqlToken at(int index) {
        return index >= 0 && index < partners.length ? tokens.get(index) : END;
    }

    /** The index of the parenthesis that pairs with this one. */
    public int partner(int index) {
        return partners[index];
    }

    /** The last token of a type's name, such as {@code timestamp(3) with time zone}. */
    int endOfType(int first) {
        int last = at(first + 1).is("PRECISION") || at(first + 1).is("VARYING") ? first + 1 : first;
        last = at(last + 1).is("(") ? partner(last + 1) : last;
        return at(last + 2).is("TIME")
                        && at(last + 3).is("ZONE")
                        && !at(last + 1).is("AT")
                ? last + 3
                : last;
    }

    public List<SqlToken> slice(int from, int to) {
        return tokens.subList(from, to);
    }

    /** The text that the tokens from {@code first} to {@code last} came from. */
    public Span span(int first, int last) {
        int start = at(first).span().start();
        return new Span(start, Math.max(start, at(last).span().end()));
    }

    /** The tokens as SQL, with a space wherever the text had one, or a comment. */
    public static String join(List<SqlToken> tokens) {
        StringBuilder sql = new StringBuilder();
        SqlToken before = END;
        for (SqlToken token : tokens) {
            // A word that took a symbol's place needs a space that the symbol did not.
            boolean runTogether = before.kind() != Kind.SYMBOL && token.kind() != Kind.SYMBOL;
            if (before.kind() != Kind.END
                    && (runTogether || token.span().start() != before.span().end())) {
                sql.append(' ');
            }
            sql.append(token.text());
            before = token;
        }
        return sql.toString();
    }
}
