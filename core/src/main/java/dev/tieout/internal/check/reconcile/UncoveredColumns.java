package dev.tieout.internal.check.reconcile;

import dev.tieout.Rows;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of a reconciled result that hold figures which no control covers. */
public record UncoveredColumns(Rows rows, List<Integer> columns) {
    private static final Pattern PERIOD = Pattern.compile(
            "(?i)\\d{4}-\\d\\d(?:-\\d\\d.*)?|(?:(?:FY)?\\d{4}[- ]?[QHW]\\d\\d?)|(?:[QH]\\d |jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\\p{L}* ?\\d{4}");

    /** Looks at all columns but those that were held to the control's. */
    public static UncoveredColumns of(Query query, Rows rows, List<Integer> covered) {
        return new UncoveredColumns(
                rows,
                IntStream.range(0, rows.columns().size())
                        .filter(column -> !covered.isEmpty() && !covered.contains(column))
                        .filter(column -> rows.values().stream()
                                .anyMatch(row -> isFigure(row.get(column), isStored(query, column))))
                        .boxed()
                        .toList());
    }

    private static boolean isStored(Query query, int column) {
        return query.branches().stream()
                .allMatch(branch -> Rewrite.expand(branch.output(column)) instanceof Expr.Column stored
                        && stored.source().isScan());
    }

    /** A text that the query makes may be a figure too, such as '$999'. A stored name or a date is none. */
    private static boolean isFigure(@Nullable Object cell, boolean stored) {
        return cell instanceof BigDecimal
                || (cell instanceof String text
                        && text.chars().anyMatch(Character::isDigit)
                        && !PERIOD.matcher(text).matches()
                        && (!stored || text.chars().noneMatch(Character::isLetter)));
    }

    /** The result without them. */
    public Rows rest() {
        return columns.isEmpty()
                ? rows
                : new Rows(
                        without(rows.columns()),
                        rows.values().stream().map(this::without).toList(),
                        rows.cut());
    }

    private <T extends @Nullable Object> List<T> without(List<T> cells) {
        return IntStream.range(0, cells.size())
                .filter(column -> !columns.contains(column))
                .mapToObj(cells::get)
                .toList();
    }

    /** It does not name them, since a column's name may hold its figure. */
    public Optional<String> caveat() {
        return columns.isEmpty()
                ? Optional.empty()
                : Optional.of((columns.size() == 1
                                ? "One more column of the query is"
                                : columns.size() + " more columns of the query are")
                        + " left out, since no control covers " + (columns.size() == 1 ? "its" : "their")
                        + " figures. Ask for each on its own.");
    }
}
