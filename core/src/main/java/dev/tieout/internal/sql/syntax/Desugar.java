package dev.tieout.internal.sql.syntax;

import dev.tieout.Span;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.syntax.SqlToken.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Rewrites shorthand into the one spelling that both the parser and the engine read. */
public final class Desugar {
    private static final Set<String> RANGE_STARTS = Set.of(">=", "<", "BETWEEN");
    private static final Set<String> BEFORE_AN_OPERAND =
            Set.of("IS", "AND", "OR", "NOT", "WHERE", "ON", "WHEN", "THEN", "ELSE", "SELECT", "HAVING", "(", ",");
    private static final Set<String> AFTER_A_TEST = Set.of(")", ",", "=", "==", "<>", "!=");
    /** The model of many more would not fit a heap of 256 MB. */
    private static final int MOST_TOKENS = 200_000;

    private final Tokens tokens;
    private final Dialect dialect;
    private final List<SqlToken> result = new ArrayList<>();

    private Desugar(Tokens tokens, Dialect dialect) {
        this.tokens = tokens;
        this.dialect = dialect;
    }

    public static Tokens of(Tokens tokens, Dialect dialect) {
        Desugar desugar = new Desugar(dialect.has(Quirk.LOOSE_GRAMMAR) ? tokens : TypedForms.of(tokens), dialect);
        desugar.copy(0, desugar.tokens.size());
        return new Tokens(Chains.grouped(new Tokens(desugar.result), dialect));
    }

    private void copy(int from, int to) {
        int index = from;
        while (index < to) {
            index = rewrite(index);
        }
        if (result.size() > MOST_TOKENS) {
            throw new FaultException(
                    FaultCode.READ_ONLY_TOO_LARGE,
                    "The query is over 200,000 words and symbols.",
                    "Write a shorter query.",
                    null);
        }
    }

    /** Copies what starts at the index, and gives the index after it. */
    private int rewrite(int index) {
        SqlToken token = tokens.at(index);
        SqlToken next = tokens.at(index + 1);
        if (tokens.at(index - 1).is(".")) {
            result.add(token);
        } else if ((token.is("DATE") || token.is("TIMESTAMP")) && next.kind() == Kind.STRING) {
            boolean startsARange = RANGE_STARTS.contains(tokens.at(index - 1).key());
            String literal = dialect.temporalLiteral(token.key(), next.text(), startsARange);
            result.add(SqlToken.of(Kind.CONSTANT, literal, tokens.span(index, index + 1)));
            return index + 2;
        } else if ((token.is("ISNULL") || token.is("NOTNULL")) && !next.is("(")) {
            requireEndOfTest(next);
            addWords(token.is("ISNULL") ? List.of("IS", "NULL") : List.of("IS", "NOT", "NULL"), token);
        } else if (token.is("NOT")
                && next.is("NULL")
                && !BEFORE_AN_OPERAND.contains(tokens.at(index - 1).key())) {
            requireEndOfTest(tokens.at(index + 2));
            addWords(List.of("IS", "NOT"), token);
        } else if (token.is("WINDOW") && definesWindow(index + 1)) {
            return afterDefinitions(index + 1);
        } else if (!inlinedWindow(index)) {
            result.add(token);
        }
        return index + 1;
    }

    /** Once the test is spelt with IS, an operator that binds tighter would take its NULL as an operand. */
    private static void requireEndOfTest(SqlToken next) {
        if (next.kind() == Kind.SYMBOL ? !AFTER_A_TEST.contains(next.key()) : next.is("COLLATE")) {
            throw Syntax.unsupported(next.span());
        }
    }

    private void addWords(List<String> words, SqlToken origin) {
        Span span = origin.span();
        // The words overlap in the text, so each is written with a space before it.
        words.forEach(word -> result.add(SqlToken.of(Kind.WORD, word, span)));
    }

    /** Writes a named window's definition where it is used: {@code OVER w}, {@code OVER (w ...)} or in another. */
    private boolean inlinedWindow(int index) {
        boolean bare = tokens.at(index - 1).is("OVER") && tokens.at(index - 2).is(")");
        boolean extended = tokens.at(index - 1).is("(") && tokens.at(index - 2).is("OVER");
        boolean chained = tokens.at(index - 1).is("(") && definesWindow(index - 3);
        if (!tokens.at(index).isName() || !(bare || extended || chained)) {
            return false;
        }
        int definition = chained ? -1 : definitionOf(index, 1);
        if (definition < 0) {
            definition = definitionOf(index, -1);
        }
        if (definition < 0 || (chained && definition >= index - 3)) {
            return false;
        }
        int open = definition + 2;
        copy(bare ? open : open + 1, bare ? tokens.partner(open) + 1 : tokens.partner(open));
        return true;
    }

    /** The nearest definition of the window that the index names, passing over subqueries. */
    private int definitionOf(int use, int direction) {
        String name = tokens.at(use).value();
        for (int index = use + direction; index >= 0 && index < tokens.size(); index += direction) {
            SqlToken token = tokens.at(index);
            if (token.is("SELECT")) {
                break;
            } else if (token.is(direction > 0 ? "(" : ")")) {
                index = tokens.partner(index);
            } else if (definesWindow(index) && token.value().equalsIgnoreCase(name)) {
                return index;
            }
        }
        return -1;
    }

    private boolean definesWindow(int name) {
        if (!tokens.at(name).isName()
                || !tokens.at(name + 1).is("AS")
                || !tokens.at(name + 2).is("(")) {
            return false;
        }
        boolean followsAnother =
                tokens.at(name - 1).is(",") && tokens.at(name - 2).is(")");
        return tokens.at(name - 1).is("WINDOW") || (followsAnother && definesWindow(tokens.partner(name - 2) - 2));
    }

    private int afterDefinitions(int name) {
        int after = tokens.partner(name + 2) + 1;
        return tokens.at(after).is(",") && definesWindow(after + 1) ? afterDefinitions(after + 1) : after;
    }
}
