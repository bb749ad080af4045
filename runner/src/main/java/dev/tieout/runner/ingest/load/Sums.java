package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Row;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The sum of each column over some rows. */
final class Sums {
    /** Each row may have been rounded, so a true total can be off by a cent or two. */
    private static final BigDecimal ROUNDING = new BigDecimal("0.025");

    private final BigDecimal[] sums;

    Sums(int width) {
        sums = new BigDecimal[width];
        Arrays.fill(sums, BigDecimal.ZERO);
    }

    static Sums of(Row row, int width, ReportCells cells) {
        Sums one = new Sums(width);
        for (int column = 0; column < width; column++) {
            BigDecimal figure = cells.figure(row, column);
            one.sums[column] = figure == null ? BigDecimal.ZERO : figure;
        }
        return one;
    }

    Sums plus(Sums other) {
        return combine(other, BigDecimal.ONE);
    }

    Sums minus(Sums other) {
        return combine(other, BigDecimal.ONE.negate());
    }

    private Sums combine(Sums other, BigDecimal sign) {
        Sums both = new Sums(sums.length);
        Arrays.setAll(both.sums, column -> sums[column].add(other.sums[column].multiply(sign)));
        return both;
    }

    BigDecimal get(int column) {
        return column < sums.length ? sums[column] : BigDecimal.ZERO;
    }

    /** Whether a column adds up to this size, or one column less another does, as debits less credits. */
    boolean netsTo(BigDecimal size) {
        List<BigDecimal> all = IntStream.rangeClosed(0, sums.length)
                .mapToObj(this::get)
                .distinct()
                .toList();
        return all.stream().anyMatch(one -> all.stream().anyMatch(other -> agree(size.abs(), one.subtract(other))));
    }

    static boolean agree(BigDecimal printed, BigDecimal sum) {
        return printed.subtract(sum).abs().compareTo(ROUNDING) <= 0;
    }
}
