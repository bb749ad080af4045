package dev.tieout;

/** A piece of a query's text, as the offsets that {@link String#substring(int, int)} takes. */
public record Span(int start, int end) {
    /** This piece of the query. */
    public String of(String sql) {
        return sql.substring(start, end);
    }
}
