package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.SqlText;
import org.jspecify.annotations.Nullable;

/**
 * What profiling found in one column.
 *
 * @param filled how many rows have a value
 * @param least null where the column is empty, or its type has no order
 */
public record Column(
        int index,
        String name,
        Kind kind,
        long filled,
        long distinct,
        @Nullable Object least,
        @Nullable Object most) {
    public enum Kind {
        WHOLE,
        DECIMAL,
        TEXT,
        DATE,
        FLAG,
        OTHER
    }

    public boolean isNumber() {
        return kind == Kind.WHOLE || kind == Kind.DECIMAL;
    }

    /** Whether its name and its values could identify something. */
    public boolean isIdentifier() {
        return (kind == Kind.WHOLE || kind == Kind.TEXT) && Hint.IDENTIFIER.fits(name);
    }

    /** Whether it looks like something that can be added up. */
    public boolean isAmount() {
        return isNumber()
                && !Hint.IDENTIFIER.fits(name)
                && !Hint.NOT_ADDITIVE.fits(name)
                && !Hint.SENSITIVE.fits(name)
                && (kind == Kind.DECIMAL
                        || Hint.AMOUNT.fits(name)
                        || Hint.QUANTITY.fits(name)
                        || Hint.MONEY.fits(name));
    }

    public String sql() {
        return SqlText.name(name);
    }
}
