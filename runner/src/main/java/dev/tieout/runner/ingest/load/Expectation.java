package dev.tieout.runner.ingest.load;

/** What a column must hold, by the user's word or by the table that it is appended to. */
enum Expectation {
    ANYTHING,
    TEXT,
    TEXT_OR_DATES,
    /** The table holds numbers, so a code with leading zeros would lose them. */
    NUMBERS,
    INTEGERS,
    DECIMALS,
    DATES,
    TIMESTAMPS;

    static Expectation of(LoadChoices.Type type) {
        return switch (type) {
            case TEXT -> TEXT;
            case INTEGER -> INTEGERS;
            case DECIMAL -> DECIMALS;
            case DATE -> DATES;
        };
    }

    boolean isNumeric() {
        return this == NUMBERS || this == INTEGERS || this == DECIMALS;
    }

    boolean isTemporal() {
        return this == DATES || this == TIMESTAMPS;
    }
}
