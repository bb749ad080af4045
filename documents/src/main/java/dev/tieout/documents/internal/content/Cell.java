package dev.tieout.documents.internal.content;

/**
 * A cell of a table that holds something. Its text is what a reader sees.
 *
 * @param span how many columns it is merged over
 * @param stored whether the file holds it as a number, so that its text has a decimal point in any locale
 * @param hiddenPower 3 where its number format shows 5,598,171 as 5,598
 */
public record Cell(Text text, int column, int span, int indent, boolean stored, int hiddenPower) {
    /** A cell of text, which is indented by the spaces that it starts with. */
    public static Cell of(Text text, int column, int span, int indent) {
        String words = text.words().replace('\u00a0', ' ');
        return new Cell(
                text,
                column,
                span,
                indent + words.length() - words.stripLeading().length(),
                false,
                0);
    }

    public String words() {
        return text.words().replaceAll("[\\s\\p{Z}]+", " ").strip();
    }

    public boolean covers(int index) {
        return index >= column && index < column + span;
    }
}
