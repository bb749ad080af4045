package dev.tieout.runner.ingest.load;

/** What a column holds, and how SQLite is told. */
public enum ColumnType {
    INTEGER("INTEGER"),
    DECIMAL("REAL"),
    /** Declared as text, because under DATE SQLite would compare a date with '2024' as with a number. */
    DATE("TEXT"),
    TIMESTAMP("TEXT"),
    BOOLEAN("BOOLEAN"),
    TEXT("TEXT"),
    /** Declared with no type, so that a later append can bring any. */
    EMPTY("");

    private final String declared;

    ColumnType(String declared) {
        this.declared = declared;
    }

    String declared() {
        return declared;
    }
}
