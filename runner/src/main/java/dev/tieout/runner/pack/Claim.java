package dev.tieout.runner.pack;

import dev.tieout.internal.ask.Figures;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.runner.sheet.Amount;
import dev.tieout.runner.sheet.Cells;
import dev.tieout.runner.sheet.DecimalMark;
import dev.tieout.runner.sheet.Row;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A claimed figure, which holds to the precision that it is written in. */
record Claim(Amount amount) {
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"|\\\\.|\\[[^]]*]");
    private static final Pattern PLACES = Pattern.compile("\\.(0+)");

    /** The decimal marks under which the most figures of a column can be read. */
    static List<DecimalMark> marksThatFit(List<Row> rows, int column) {
        Function<DecimalMark, Long> readable = mark -> rows.stream()
                .filter(row -> !row.isStoredNumber(column) && Amount.parse(row.cell(column), mark) != null)
                .count();
        long most =
                Stream.of(DecimalMark.values()).mapToLong(readable::apply).max().orElseThrow();
        return Stream.of(DecimalMark.values())
                .filter(mark -> readable.apply(mark) == most)
                .toList();
    }

    static Claim read(Row row, int column, List<DecimalMark> marks) {
        String cell = row.cell(column);
        if (row.isStoredNumber(column)) {
            return stored(
                    new BigDecimal(cell), QUOTED.matcher(row.format(column)).replaceAll(""));
        }
        List<Amount> readings = marks.stream()
                .flatMap(mark -> Stream.ofNullable(Amount.parse(cell, mark)))
                .distinct()
                .toList();
        if (readings.size() != 1) {
            throw new BadInputException(Cells.quote(cell)
                    + (readings.isEmpty()
                            ? " is not a figure."
                            : " can be read with a decimal point or a decimal comma. Say which with --decimal."));
        }
        return new Claim(readings.get(0));
    }

    /** A workbook drops the zeros that its format shows, and keeps a percentage as a fraction. */
    private static Claim stored(BigDecimal number, String format) {
        Matcher places = PLACES.matcher(format);
        int shown = (places.find() ? places.group(1).length() : 0) + (format.contains("%") ? 2 : 0);
        return new Claim(new Amount(
                number.setScale(Math.max(shown, number.scale()), RoundingMode.UNNECESSARY),
                format.contains("%") ? "%" : "",
                false));
    }

    /** Why the claim is not the figure; empty if it is. */
    Optional<String> objection(BigDecimal figure, Metric metric) {
        boolean percent = amount.unit().equals("%");
        if (percent ? metric.unit() != null && !metric.unit().equals("percent") : !fitsCurrency(metric)) {
            return Optional.of("The claim is in " + amount.unit() + ", and the metric in " + metric.unit() + ".");
        }
        BigDecimal claimed = percent && metric.unit() != null ? amount.value().scaleByPowerOfTen(2) : amount.value();
        BigDecimal shown = Figures.rounded(figure, metric);
        // Digits past those that the metric is kept to, as a formula leaves them, are no difference.
        boolean agrees = (claimed.scale() > shown.scale() && shown.scale() > 0)
                ? Figures.rounded(claimed, metric).compareTo(shown) == 0
                : new Amount(claimed, "", false).agreesWith(figure);
        BigDecimal gap = claimed.subtract(shown);
        return agrees
                ? Optional.empty()
                : Optional.of("The claim is " + Figures.inTable(gap.abs(), metric)
                        + (gap.signum() > 0 ? " too high." : " too low."));
    }

    private boolean fitsCurrency(Metric metric) {
        String unit = amount.unit();
        return unit.isEmpty()
                || metric.unit() == null
                || metric.currency()
                        .filter(currency -> unit.equals(currency.getCurrencyCode())
                                || Stream.of(Locale.getAvailableLocales())
                                        .anyMatch(locale ->
                                                currency.getSymbol(locale).equals(unit)))
                        .isPresent();
    }
}
