package dev.tieout.schema;

import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.sql.syntax.Lexer;
import dev.tieout.internal.sql.syntax.SqlToken;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes names and values as SQL, and cuts SQL into its words, in the way that every engine reads them. */
public final class SqlText {
    /** What a word of SQL is. */
    public enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        PARAMETER,
        OTHER
    }

    /**
     * A word, literal or symbol.
     *
     * @param value the text without its quotes
     * @param spaced whether space or a comment stood before it
     */
    public record Word(Kind kind, String text, String value, boolean spaced) {
        /** Whether it is this keyword or symbol. */
        public boolean is(String keyword) {
            return text.equalsIgnoreCase(keyword);
        }

        public boolean isName() {
            return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
        }
    }

    private SqlText() {}

    public static String name(String name) {
        return Dialect.quoteName(name);
    }

    /** A value that a query gave, as a literal. */
    public static String literal(Object value) {
        return value instanceof String text ? Dialect.quoteText(text) : plain(value);
    }

    /** A value that a query gave, as a registry or a question would spell it. */
    public static String plain(@Nullable Object value) {
        return DataFacts.text(value);
    }

    /** None if a quote is left open. */
    public static List<Word> words(String sql) {
        List<Word> words = new ArrayList<>();
        try {
            int end = Integer.MAX_VALUE;
            for (SqlToken token : Lexer.read(sql)) {
                words.add(new Word(
                        kind(token),
                        token.text(),
                        token.value(),
                        end < token.span().start()));
                end = token.span().end();
            }
            return words;
        } catch (FaultException unclosedQuote) {
            return List.of();
        }
    }

    private static Kind kind(SqlToken token) {
        return switch (token.kind()) {
            case WORD -> Kind.WORD;
            case QUOTED_NAME -> Kind.QUOTED_NAME;
            case STRING -> Kind.STRING;
            case PARAMETER -> Kind.PARAMETER;
            default -> Kind.OTHER;
        };
    }
}
