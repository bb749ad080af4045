package dev.tieout.internal.sql.syntax;

import dev.tieout.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * Puts parentheses in a chain of comparisons, such as {@code a IN (1) = 1}, which the parser cannot read bare. It does
 * so only where the engine would group from the left too.
 */
final class Chains {
    private static final Set<String> STARTERS =
            Functions.words("SELECT DISTINCT FROM WHERE ON HAVING QUALIFY BY AND OR NOT WHEN THEN ELSE LIMIT OFFSET ,");
    private static final Set<String> ORDERINGS = Set.of("<", "<=", ">", ">=");
    private static final Set<String> EQUALITIES = Set.of("=", "==", "<>", "!=");
    private static final Set<String> WORDS = Set.of("IN", "BETWEEN", "LIKE", "ILIKE", "GLOB");
    private static final int NO_COMPARISON = -1;

    /** The expression that is being read at one depth. */
    private static final class Run {
        int start;
        int rank = NO_COMPARISON;
        boolean awaitsAnd;
        final boolean inCase;

        Run(int start, boolean inCase) {
            this.inCase = inCase;
            this.start = start;
        }
    }

    private Chains() {}

    static List<SqlToken> grouped(Tokens tokens, Dialect dialect) {
        int[] opens = new int[tokens.size()];
        BitSet closes = new BitSet();
        Deque<Run> runs = new ArrayDeque<>(List.of(new Run(0, false)));
        for (int index = 0; index < tokens.size(); index++) {
            SqlToken token = tokens.at(index);
            SqlToken before = tokens.at(index - 1);
            Run run = runs.element();
            int operator = token.is("NOT") ? index + 1 : index;
            boolean afterOperand = index > run.start && (before.kind() != SqlToken.Kind.SYMBOL || before.is(")"));
            int rank = afterOperand ? rank(tokens.at(operator).key(), dialect) : NO_COMPARISON;
            if (before.is(".")) {
                // After a dot, a keyword is a column's name.
                continue;
            }
            if (token.is("(") || token.is("CASE")) {
                runs.push(new Run(index + 1, token.is("CASE")));
            } else if (token.is(")") || (token.is("END") && run.inCase && afterOperand)) {
                runs.pop();
            } else if (rank != NO_COMPARISON) {
                if (run.rank >= rank && !run.awaitsAnd) {
                    opens[run.start]++;
                    closes.set(index - 1);
                }
                run.rank = rank;
                run.awaitsAnd = tokens.at(operator).is("BETWEEN");
                index = lastWord(tokens, operator);
            } else if (token.is("AND") && run.awaitsAnd) {
                run.awaitsAnd = false;
            } else if (STARTERS.contains(token.key())) {
                run.start = index + 1;
                run.rank = NO_COMPARISON;
            }
        }
        return withParentheses(tokens, opens, closes);
    }

    private static int lastWord(Tokens tokens, int operator) {
        if (!tokens.at(operator).is("IS")) {
            return operator;
        }
        int last = tokens.at(operator + 1).is("NOT") ? operator + 1 : operator;
        return tokens.at(last + 1).is("DISTINCT") ? last + 2 : last;
    }

    /** A higher rank binds tighter. */
    private static int rank(String key, Dialect dialect) {
        boolean symbol = ORDERINGS.contains(key) || EQUALITIES.contains(key);
        if (!symbol && !WORDS.contains(key) && !key.equals("IS")) {
            return NO_COMPARISON;
        } else if (dialect.has(Quirk.LOOSE_GRAMMAR)) {
            return ORDERINGS.contains(key) ? 1 : 0;
        }
        return key.equals("IS") ? 0 : symbol ? 1 : 2;
    }

    private static List<SqlToken> withParentheses(Tokens tokens, int[] opens, BitSet closes) {
        List<SqlToken> result = new ArrayList<>();
        for (int index = 0; index < tokens.size(); index++) {
            Span span = tokens.at(index).span();
            if (opens[index] > ReadOnlyGuard.MOST_DEPTH) {
                throw Syntax.unsupported(span);
            }
            for (int count = 0; count < opens[index]; count++) {
                result.add(SqlToken.of(SqlToken.Kind.SYMBOL, "(", new Span(span.start(), span.start())));
            }
            result.add(tokens.at(index));
            if (closes.get(index)) {
                result.add(SqlToken.of(SqlToken.Kind.SYMBOL, ")", new Span(span.end(), span.end())));
            }
        }
        return result;
    }
}
