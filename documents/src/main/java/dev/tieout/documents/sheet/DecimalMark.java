package dev.tieout.documents.sheet;

/** What stands before the decimals. The other of the two may group thousands. */
public enum DecimalMark {
    POINT('.'),
    COMMA(',');

    private final char symbol;

    DecimalMark(char symbol) {
        this.symbol = symbol;
    }

    char symbol() {
        return symbol;
    }
}
