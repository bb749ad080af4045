package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Amount;
import dev.tieout.documents.sheet.DateOrder;
import dev.tieout.documents.sheet.DecimalMark;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one column of a file is read and stored.
 *
 * @param creditsNegative whether an amount marked CR is negative, and not one marked DR
 */
public record StoredColumn(
        String name, String heading, ColumnType type, DecimalMark mark, DateOrder order, boolean creditsNegative) {
    public StoredColumn(String name, String heading, ColumnType type, DecimalMark mark, DateOrder order) {
        this(name, heading, type, mark, order, false);
    }

    /** A column with neither a heading nor a value is only a margin. */
    boolean isStored() {
        return type != ColumnType.EMPTY || !heading.isEmpty();
    }

    /** The columns of dates, the first of which is taken to date the rows. */
    static List<StoredColumn> dates(List<StoredColumn> columns) {
        return columns.stream()
                .filter(column -> column.type == ColumnType.DATE || column.type == ColumnType.TIMESTAMP)
                .toList();
    }

    /** What goes into the database. A value that does not fit is null, and the profile then rejects this column. */
    @Nullable
    Object store(CellValue value, String text, int firstYear) {
        if (value == CellValue.Other.NOTHING) {
            return null;
        }
        if (value instanceof CellValue.Month month && type == ColumnType.DATE) {
            return LocalDate.of(month.month().fullYear(firstYear), month.month().month(), 1)
                    .toString();
        }
        return switch (type) {
            case TEXT -> text;
            case INTEGER, DECIMAL -> value instanceof CellValue.Figure figure ? number(figure) : null;
            case DATE, TIMESTAMP ->
                value instanceof CellValue.Day day
                        ? day.date().iso(order, firstYear, type == ColumnType.TIMESTAMP)
                        : null;
            case BOOLEAN -> value instanceof CellValue.Truth truth ? Integer.valueOf(truth.holds() ? 1 : 0) : null;
            case EMPTY -> null;
        };
    }

    private @Nullable Object number(CellValue.Figure figure) {
        Amount amount = figure.under(mark);
        if (amount == null) {
            return null;
        }
        boolean negative = figure.side() == (creditsNegative ? Side.CREDIT : Side.DEBIT);
        BigDecimal value = negative ? amount.value().negate() : amount.value();
        if (type == ColumnType.INTEGER) {
            return value.longValue();
        }
        return value.doubleValue();
    }
}
