package dev.tieout.internal.sql.syntax;

import dev.tieout.Span;
import java.util.Locale;

/**
 * One word, literal or symbol of a query.
 *
 * @param key the text in upper case for a word, the text for a symbol, and empty for all that is quoted or literal
 */
public record SqlToken(Kind kind, String text, String key, Span span) {
    /** What a token is. */
    public enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        /** A blob, or a typed literal such as a date. */
        CONSTANT,
        PARAMETER,
        SYMBOL,
        END
    }

    public static SqlToken of(Kind kind, String text, Span span) {
        String key = kind == Kind.WORD ? asciiUpper(text) : kind == Kind.SYMBOL ? text : "";
        return new SqlToken(kind, text, key, span);
    }

    /** Engines fold only ASCII in keywords, while Java would make SELECT of a word with a long s. */
    private static String asciiUpper(String word) {
        for (int index = 0; index < word.length(); index++) {
            if (word.charAt(index) >= 0x80) {
                return word;
            }
        }
        return word.toUpperCase(Locale.ROOT);
    }

    public boolean is(String word) {
        return key.equals(word);
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    /** The name or string without its quotes. */
    public String value() {
        if (kind != Kind.QUOTED_NAME && kind != Kind.STRING) {
            return text;
        }
        String quote = text.substring(0, 1);
        return text.substring(1, text.length() - 1).replace(quote.equals("[") ? "[" : quote + quote, quote);
    }
}
