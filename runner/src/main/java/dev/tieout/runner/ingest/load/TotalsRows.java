package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Row;
import java.util.regex.Pattern;

/** Tells the rows that add up other rows. Loaded as data, they would double every sum. */
final class TotalsRows {
    private static final String WORD =
            "(?:(?:grand |sub[- ]?)?totals?|totaal|totale|(?:gesamt|zwischen)?summe|gesamt|sum)";
    private static final Pattern LABEL = Pattern.compile("(?i)[* ]*" + WORD + "[*: ]*");
    private static final Pattern PHRASE = Pattern.compile("(?is)" + WORD + "[ :].*|.* " + WORD + ":?");
    private static final int LONGEST_LABEL = 80;
    private static final String LABEL_STARTS = "*GSTZgstz";

    private final boolean[] everEmpty;
    private final Sums underPoint;
    private final Sums underComma;
    private long rows;
    private long rowsInGroup;

    TotalsRows(int width) {
        everEmpty = new boolean[width];
        underPoint = new Sums(width);
        underComma = new Sums(width);
    }

    /** Takes each row in turn, and says whether it is a total. */
    boolean isTotal(Row row, Entry[] entries) {
        int first = -1;
        int gaps = 0;
        int figures = 0;
        int agreeing = 0;
        for (int column = 0; column < entries.length; column++) {
            Entry entry = entries[column];
            if (entry.isEmpty()) {
                gaps += rows > 0 && !everEmpty[column] ? 1 : 0;
            } else if (first < 0) {
                first = column;
            }
            if (entry.underPoint != 0 || entry.underComma != 0) {
                figures++;
                boolean isSum = underPoint.is(entry.underPoint, column, entry.slack)
                        || underComma.is(entry.underComma, column, entry.slack);
                agreeing += isSum ? 1 : 0;
            }
        }
        boolean addsUp = 2 * agreeing > figures;
        boolean suspect = first >= 0
                && (addsUp || gaps > 0 || LABEL_STARTS.indexOf(row.cell(first).charAt(0)) >= 0);
        if (suspect && judge(row, first, gaps, addsUp)) {
            underPoint.startGroup();
            underComma.startGroup();
            rowsInGroup = 0;
            return true;
        }
        add(entries);
        return false;
    }

    /** Total Wine is a customer, so most labels need the row's shape or its figures to agree. */
    private static boolean judge(Row row, int first, int gaps, boolean addsUp) {
        if (isLabel(row.cell(first)) || (addsUp && (gaps > 1 || (gaps == 1 && first > 0)))) {
            return true;
        }
        if (addsUp) {
            return row.cells().stream().anyMatch(TotalsRows::mentionsTotal);
        }
        return gaps > 0
                && (mentionsTotal(row.cell(first)) || row.cells().stream().anyMatch(TotalsRows::isLabel));
    }

    private static boolean isLabel(String text) {
        return text.length() <= LONGEST_LABEL && LABEL.matcher(text).matches() && !text.equalsIgnoreCase("sum");
    }

    private static boolean mentionsTotal(String text) {
        return text.length() <= LONGEST_LABEL
                && (LABEL.matcher(text).matches() || PHRASE.matcher(text).matches());
    }

    private void add(Entry[] entries) {
        rows++;
        rowsInGroup++;
        for (int column = 0; column < entries.length; column++) {
            everEmpty[column] |= entries[column].isEmpty();
            underPoint.all[column] += entries[column].underPoint;
            underComma.all[column] += entries[column].underComma;
        }
    }

    /** The columns' sums under one decimal mark: of all the rows so far, and of those since the last total. */
    private final class Sums {
        private final double[] all;
        private double[] beforeGroup;

        Sums(int width) {
            all = new double[width];
            beforeGroup = new double[width];
        }

        void startGroup() {
            beforeGroup = all.clone();
        }

        boolean is(double value, int column, double slack) {
            return value != 0
                    && ((rows > 1 && Math.abs(all[column] - value) <= slack)
                            || (rowsInGroup > 1 && Math.abs(all[column] - beforeGroup[column] - value) <= slack));
        }
    }
}
