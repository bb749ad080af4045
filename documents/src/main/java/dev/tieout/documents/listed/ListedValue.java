package dev.tieout.documents.listed;

import dev.tieout.documents.internal.words.Units;
import dev.tieout.documents.sheet.Amount;
import dev.tieout.documents.sheet.Cells;
import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.documents.sheet.Row;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A claimed figure, which holds to the precision that it is written in.
 *
 * @param format what its cell's number format says of it
 */
record ListedValue(Amount amount, Units format) {
    private static final Pattern SCALING_COMMAS = Pattern.compile("[0#](,+)(?![,0#])");
    private static final Pattern ONLY_LAYOUT = Pattern.compile("\\[(?!\\$)[^]]*]|\\[\\$|-[^]\\[]*]|[_*].|[\\\\\"0#]");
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

    static ListedValue read(Row row, int column, List<DecimalMark> marks) {
        String cell = row.cell(column);
        if (row.isStoredNumber(column)) {
            return stored(new BigDecimal(cell), row.format(column).split(";", -1)[0]);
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
        return new ListedValue(readings.get(0), Units.NONE);
    }

    /** A workbook drops the zeros that its format shows, keeps 5% as 0.05, and may show 1,200,000 as 1.2M. */
    private static ListedValue stored(BigDecimal number, String format) {
        String digits = QUOTED.matcher(format).replaceAll("");
        Matcher places = PLACES.matcher(digits);
        Matcher commas = SCALING_COMMAS.matcher(digits);
        int hidden = commas.find() ? 3 * commas.group(1).length() : 0;
        boolean percent = digits.contains("%");
        int shown = (places.find() ? places.group(1).length() : 0) + (percent ? 2 : 0) - hidden;
        BigDecimal value =
                number.setScale(Math.max(shown, number.stripTrailingZeros().scale()), RoundingMode.UNNECESSARY);
        Units words = Units.in(ONLY_LAYOUT.matcher(format).replaceAll(" "));
        return new ListedValue(new Amount(value, percent ? "%" : "", hidden > 0), words);
    }

    /** Why the claim is not the figure; empty if it is. */
    Optional<String> objection(BigDecimal figure, Metric metric, List<Units> around) {
        List<Units> said = Stream.concat(Stream.of(format), around.stream())
                .filter(units -> units.covers(metric))
                .toList();
        Optional<String> foreign = Stream.concat(
                        Stream.of(amount.unit()), said.stream().map(Units::currency))
                .filter(unit -> !Units.fits(unit, metric))
                .findFirst();
        if (foreign.isPresent()) {
            return Optional.of("The claim is in " + foreign.get() + ", and the metric in " + metric.unit() + ".");
        }
        return gap(amount.value().scaleByPowerOfTen(power(metric, said)), figure, metric);
    }

    private int power(Metric metric, List<Units> said) {
        if (amount.unit().equals("%")) {
            return metric.unit() == null ? 0 : 2;
        }
        return amount.abbreviated()
                ? 0
                : said.stream()
                        .mapToInt(Units::power)
                        .filter(power -> power > 0)
                        .findFirst()
                        .orElse(0);
    }

    private static Optional<String> gap(BigDecimal claimed, BigDecimal figure, Metric metric) {
        BigDecimal shown = Figures.rounded(figure, metric);
        // Digits past those that the metric is kept to, as a formula leaves them, are no difference.
        boolean agrees = (claimed.scale() > shown.scale() && shown.scale() > 0)
                ? Figures.rounded(claimed, metric).compareTo(shown) == 0
                : new Amount(claimed, "", false).agreesWith(figure);
        if (agrees) {
            return claimed.signum() == 0 && claimed.scale() < 0 && shown.signum() != 0
                    ? Optional.of("At this scale the figure rounds to nothing, so the claim says nothing of it.")
                    : Optional.empty();
        }
        BigDecimal gap = claimed.subtract(shown);
        return Optional.of("The claim is " + Figures.inTable(gap.abs(), metric).replace("%", " percentage points")
                + (gap.signum() > 0 ? " too high." : " too low."));
    }
}
