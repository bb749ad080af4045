package dev.tieout.internal.sql.syntax;

import dev.tieout.internal.sql.syntax.SqlToken.Kind;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The query as JSqlParser is shown it: only its structure. Each name and literal becomes {@code n} and its token's
 * index, so the parser's long list of reserved words refuses nothing, and every leaf of the tree leads back to the text.
 * Each comparison becomes {@code =} and each tighter operator {@code +}, which {@link Precedence} then groups. What has
 * no bearing on structure (a cast's type, a window's frame) is left out.
 */
public final class Skeleton {
    private static final Set<String> JOIN_WORDS = Set.of("LEFT", "RIGHT", "FULL", "INNER", "CROSS", "NATURAL", "OUTER");
    private static final Set<String> PREFIXES = Set.of("+", "-", "~", "EXISTS");
    private static final Set<String> KEYWORDS = Functions.words("""
            SELECT FROM WHERE GROUP BY HAVING ORDER LIMIT UNION INTERSECT EXCEPT ALL DISTINCT AS ON USING JOIN AND OR
            NOT IN BETWEEN CASE WHEN THEN ELSE VALUES
            """);
    /** Each changes which rows a table gives, and the parser would take it for an alias. */
    private static final Set<String> UNREAD_JOINS = Set.of("SEMI", "ANTI", "ASOF", "POSITIONAL");

    private static final Set<String> UNREAD_CLAUSES =
            Set.of("TABLESAMPLE", "PIVOT", "UNPIVOT", "AT", "MATCH_RECOGNIZE");
    private static final Set<String> QUANTIFIERS = Set.of("ANY", "SOME", "ALL");
    private static final Set<String> TRIM_SIDES = Set.of("BOTH", "LEADING", "TRAILING");

    private static final Set<String> COMPARISONS =
            Set.of("=", "==", "<>", "!=", "<", "<=", ">", ">=", "LIKE", "ILIKE", "GLOB", "REGEXP", "MATCH", "IS");
    private static final Set<String> FRAME_UNITS = Set.of("ROWS", "RANGE", "GROUPS");
    private static final Set<String> FRAME_WORDS =
            Functions.words("BETWEEN AND UNBOUNDED PRECEDING FOLLOWING CURRENT ROW EXCLUDE NO OTHERS GROUP TIES");
    private static final Set<String> FROM_FUNCTIONS = Set.of("SUBSTRING", "TRIM");

    /** What the innermost open parenthesis or CASE belongs to. */
    private record Opening(String owner, int close) {}

    private final Tokens tokens;
    private final boolean typed;
    private final Dialect dialect;
    private final String[] parts;
    private final int[] columns;
    private final BitSet prefixes = new BitSet();
    private final BitSet suffixes = new BitSet();
    private final Deque<Opening> open = new ArrayDeque<>();
    private boolean afterOperand;
    private boolean afterOperator;

    Skeleton(Tokens tokens, Dialect dialect) {
        this.typed = !dialect.has(Quirk.LOOSE_GRAMMAR);
        this.tokens = tokens;
        this.dialect = dialect;
        this.parts = new String[tokens.size()];
        Arrays.fill(parts, "");
        int index = 0;
        while (index < tokens.size()) {
            index = read(index);
        }
        this.columns = new int[parts.length];
        for (int part = 0; part < parts.length; part++) {
            columns[part] = part == 0 ? 1 : columns[part - 1] + parts[part - 1].length() + 1;
        }
    }

    /** All on one line, since the parser takes blank lines and a lone slash for the end of a statement. */
    String text() {
        return String.join(" ", parts);
    }

    /** The index of the token at a column of {@link #text}, counted from 1. */
    int indexAt(int column) {
        int found = Arrays.binarySearch(columns, column);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    /** The index of the token that a name in the parser's tree stands for. */
    public static int indexOf(String mask) {
        if (!mask.startsWith("n")) {
            throw Syntax.unsupported(null);
        }
        return Integer.parseInt(mask, 1, mask.length(), 10);
    }

    /** Whether a leaf of the tree is an operator that stands before the next operand. */
    public boolean isPrefix(int index) {
        return prefixes.get(index);
    }

    public boolean startsComparison(int index) {
        return index < parts.length && Set.of("=", "NOT", "IN", "BETWEEN").contains(parts[index]);
    }

    /** The last token of a suffix that was left out after this one, such as a collation. */
    public int endOfSuffix(int index) {
        return suffixes.nextClearBit(index + 1) - 1;
    }

    /** Whether a cast or a collation follows a token. */
    public boolean hasSuffix(int index) {
        return suffixes.get(index + 1);
    }

    /** Gives a part to what starts at the index, and gives the index after it. */
    private int read(int index) {
        SqlToken token = tokens.at(index);
        if (!afterOperand
                && (PREFIXES.contains(token.key()) || (token.is("NOT") && afterOperator))
                && !tokens.at(index - 1).is(".")) {
            // The parser takes only one prefix, and only in some places, but it takes a sum anywhere.
            prefixes.set(index);
            return put(index, "n" + index + " +", false);
        } else if (afterOperand && !token.is("AT") && Precedence.of(token, dialect) >= 0) {
            return put(index, "+", false);
        } else if (token.kind() == Kind.SYMBOL) {
            return symbol(index);
        }
        if (isPartToExtract(index)) {
            return index + 2;
        }
        if (token.kind() != Kind.WORD
                || tokens.at(index - 1).is(".")
                || tokens.at(index + 1).is(".")) {
            return leaf(index);
        }
        int after = !typed ? index : afterOperand ? typedWordAfterOperand(index) : typedWordBeforeOperand(index);
        if (after == index) {
            after = afterOperand ? wordAfterOperand(index) : wordBeforeOperand(index);
        }
        if (after > index) {
            return after;
        }
        if (token.is("CASE")) {
            open.push(new Opening("CASE", -1));
        }
        if (isJoinWord(index)) {
            return joinKind(index);
        }
        return KEYWORDS.contains(token.key()) ? put(index, token.key(), false) : leaf(index);
    }

    /** SQLite takes these words in any order, and LEFT RIGHT for FULL. The parser would keep only the last. */
    private int joinKind(int first) {
        Set<String> words = new HashSet<>();
        int join = first;
        while (!tokens.at(join).is("JOIN")) {
            words.add(tokens.at(join++).key());
        }
        boolean full = words.contains("FULL") || (words.contains("LEFT") && words.contains("RIGHT"));
        String side = full ? "FULL" : words.contains("LEFT") ? "LEFT" : words.contains("RIGHT") ? "RIGHT" : "";
        put(first, (words.contains("NATURAL") ? "NATURAL " : "") + side, false);
        return join;
    }

    private int symbol(int index) {
        String symbol = tokens.at(index).key();
        if (symbol.equals("(")) {
            open.push(new Opening(tokens.at(index - 1).key(), tokens.partner(index)));
            return put(index, symbol, false);
        } else if (symbol.equals(")")
                && tokens.at(index + 1).is("WITHIN")
                && tokens.at(index + 2).is("GROUP")
                && tokens.at(index + 4).is("ORDER")) {
            // The order is shown to the parser as the call's own, or as its argument if it has none.
            return index + (tokens.at(index - 1).is("(") ? 6 : 4);
        } else if (symbol.equals(")")) {
            open.poll();
            int before = tokens.partner(index) - 1;
            return put(
                    index,
                    symbol,
                    !(tokens.at(before).is("ON") && tokens.at(before - 1).is("DISTINCT")));
        } else if (symbol.equals("*") && !afterOperand) {
            return leaf(index);
        } else if (symbol.equals("::")) {
            return suffix(index, tokens.endOfType(index + 1));
        } else if (COMPARISONS.contains(symbol)) {
            return put(index, "=", false);
        } else if (!symbol.equals(",") && !symbol.equals(".")) {
            throw Syntax.unsupported(tokens.at(index).span());
        }
        return put(index, symbol, false);
    }

    /** As {@link #wordAfterOperand}, for the words that only engines with real types have. */
    private int typedWordAfterOperand(int index) {
        SqlToken token = tokens.at(index);
        SqlToken next = tokens.at(index + 1);
        boolean afterInterval = tokens.at(index - 1).is(")")
                && tokens.at(tokens.partner(index - 1) - 1).is("INTERVAL");
        if ((UNREAD_JOINS.contains(token.key()) && (next.is("JOIN") || isJoinWord(index + 1)))
                || (UNREAD_CLAUSES.contains(token.key()) && next.is("("))) {
            throw Syntax.unsupported(token.span());
        } else if (token.is("AT") && next.is("TIME") && tokens.at(index + 2).is("ZONE")) {
            return put(index, "+", false) + 2;
        } else if (isSimilarTo(token.is("NOT") ? index + 1 : index)) {
            return comparison(index) + 1;
        } else if (token.is("EXCLUDE") && tokens.at(index - 1).is("*")) {
            // The star is shown as a call of the columns that it leaves out.
            return put(index, "", false);
        } else if (token.is("IN") && !open.isEmpty() && open.peek().owner().equals("POSITION")) {
            return put(index, ",", false);
        } else if ((token.is("IGNORE") || token.is("RESPECT")) && next.is("NULLS")) {
            return index + 2;
        } else if (afterInterval && TypedForms.TIME_UNITS.contains(token.key())) {
            return suffix(index, index);
        }
        return token.is("QUALIFY") ? put(index, "QUALIFY", false) : index;
    }

    /** As {@link #wordBeforeOperand}, for the words that only engines with real types have. */
    private int typedWordBeforeOperand(int index) {
        SqlToken token = tokens.at(index);
        SqlToken before = tokens.at(index - 1);
        SqlToken next = tokens.at(index + 1);
        if (token.is("ALL") && before.is("BY")) {
            return leaf(index);
        } else if (token.is("GROUPING") && next.is("SETS")) {
            // What is left reads as a call, as ROLLUP and CUBE do.
            return index + 1;
        } else if (TRIM_SIDES.contains(token.key()) && tokens.at(index - 2).is("TRIM")) {
            return index + (next.is("FROM") ? 2 : 1);
        }
        boolean quantifies = QUANTIFIERS.contains(token.key())
                && COMPARISONS.contains(before.key())
                && tokens.at(index + 2).is("SELECT");
        return quantifies || (token.is("LATERAL") && (before.is("JOIN") || before.is(","))) ? index + 1 : index;
    }

    /** Words that are syntax only where a value has just ended. Gives the same index for any other. */
    private int wordAfterOperand(int index) {
        String word = tokens.at(index).key();
        SqlToken next = tokens.at(index + 1);
        String owner = open.isEmpty() ? "" : open.peek().owner();
        if (COMPARISONS.contains(word) || (word.equals("NOT") && COMPARISONS.contains(next.key()))) {
            return comparison(index);
        } else if (word.equals("END") && owner.equals("CASE")) {
            open.pop();
            return put(index, word, true);
        } else if (word.equals("COLLATE")) {
            return suffix(index, index + 1);
        } else if ((word.equals("AS") && owner.endsWith("CAST")) || startsFrame(index)) {
            return open.element().close();
        } else if (!typed && word.equals("INDEXED") && next.is("BY")) {
            return index + 3;
        } else if (!typed && word.equals("NOT") && next.is("INDEXED")) {
            return index + 2;
        } else if ((word.equals("FROM") || word.equals("FOR")) && FROM_FUNCTIONS.contains(owner)) {
            return put(index, ",", false);
        } else if (word.equals("NULLS") && (next.is("FIRST") || next.is("LAST"))) {
            return put(index, "NULLS " + next.key(), true) + 1;
        } else if ((word.equals("ASC") || word.equals("DESC")) && followsBy(index)) {
            return put(index, word, true);
        }
        boolean keyword = (word.equals("FILTER") && tokens.at(index + 2).is("WHERE"))
                || (word.equals("OVER") && next.is("("))
                || (word.equals("OFFSET") && (next.kind() == Kind.NUMBER || next.is("(")));
        return keyword ? put(index, word, false) : index;
    }

    /** Words that are syntax only where a value or a query may start. Gives the same index for any other. */
    private int wordBeforeOperand(int index) {
        String word = tokens.at(index).key();
        SqlToken before = tokens.at(index - 1);
        SqlToken next = tokens.at(index + 1);
        if (startsFrame(index)) {
            return open.element().close();
        } else if (before.is("AS") && word.equals("NOT") && next.is("MATERIALIZED")) {
            return index + 2;
        } else if (before.is("AS") && word.equals("MATERIALIZED") && next.is("(")) {
            return index + 1;
        } else if ((before.is("WITH") && word.equals("RECURSIVE")) || (before.is("SELECT") && word.equals("ALL"))) {
            return index + 1;
        }
        boolean keyword =
                (word.equals("WITH") && (index == 0 || before.is("("))) || (word.equals("PARTITION") && next.is("BY"));
        return keyword ? put(index, word, false) : index;
    }

    private boolean isPartToExtract(int index) {
        Kind kind = tokens.at(index).kind();
        return (kind == Kind.WORD || kind == Kind.STRING)
                && tokens.at(index - 1).is("(")
                && tokens.at(index - 2).is("EXTRACT")
                && tokens.at(index + 1).is("FROM");
    }

    private boolean isSimilarTo(int index) {
        return tokens.at(index).is("SIMILAR") && tokens.at(index + 1).is("TO");
    }

    private int comparison(int index) {
        int after = put(index, "=", false);
        if (tokens.at(index).is("NOT")
                || (tokens.at(index).is("IS") && tokens.at(after).is("NOT"))) {
            after++;
        }
        return tokens.at(after).is("DISTINCT") && tokens.at(after + 1).is("FROM") ? after + 2 : after;
    }

    /** A frame is left out only if it holds nothing but its own words and numbers. */
    private boolean startsFrame(int index) {
        if (!FRAME_UNITS.contains(tokens.at(index).key())
                || open.isEmpty()
                || !open.peek().owner().equals("OVER")) {
            return false;
        }
        List<SqlToken> rest = tokens.slice(index + 1, open.peek().close());
        return !rest.isEmpty()
                && rest.stream()
                        .allMatch(token -> token.kind() == Kind.NUMBER
                                || token.kind() == Kind.CONSTANT
                                || FRAME_WORDS.contains(token.key()));
    }

    private boolean followsBy(int index) {
        int before = index - 1;
        while (before > 0 && !tokens.at(before).is("BY") && !tokens.at(before).is("SELECT")) {
            before = (tokens.at(before).is(")") ? tokens.partner(before) : before) - 1;
        }
        return tokens.at(before).is("BY");
    }

    private boolean isJoinWord(int index) {
        int join = index;
        while (JOIN_WORDS.contains(tokens.at(join).key()) && join < index + 3) {
            join++;
        }
        return join > index && tokens.at(join).is("JOIN");
    }

    private int leaf(int index) {
        return put(index, "n" + index, true);
    }

    private int suffix(int first, int last) {
        suffixes.set(first, Math.min(last + 1, tokens.size()));
        return last + 1;
    }

    private int put(int index, String part, boolean endsOperand) {
        parts[index] = part;
        afterOperand = endsOperand;
        afterOperator = part.endsWith("+") || part.equals("=") || part.equals("BETWEEN");
        return index + 1;
    }
}
