package dev.tieout.internal.draft;

import dev.tieout.internal.sql.syntax.Dialect;
import org.jspecify.annotations.Nullable;

/**
 * What profiling found in one column.
 *
 * @param filled how many rows have a value
 * @param least null where the column is empty, or its type has no order
 */
record Column(
        int index,
        String name,
        Kind kind,
        long filled,
        long distinct,
        @Nullable Object least,
        @Nullable Object most) {
    enum Kind {
        WHOLE,
        DECIMAL,
        TEXT,
        DATE,
        FLAG,
        OTHER
    }

    boolean isNumber() {
        return kind == Kind.WHOLE || kind == Kind.DECIMAL;
    }

    /** Whether its name and its values could identify something. */
    boolean isIdentifier() {
        return (kind == Kind.WHOLE || kind == Kind.TEXT) && Hint.IDENTIFIER.fits(name);
    }

    /** Whether it looks like something that can be added up. */
    boolean isAmount() {
        return isNumber()
                && !Hint.IDENTIFIER.fits(name)
                && !Hint.NOT_ADDITIVE.fits(name)
                && !Hint.SENSITIVE.fits(name)
                && (kind == Kind.DECIMAL || Hint.AMOUNT.fits(name) || Hint.QUANTITY.fits(name));
    }

    String sql() {
        return Dialect.quoteName(name);
    }
}
