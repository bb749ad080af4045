package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.DateOrder;
import dev.tieout.documents.sheet.WrittenDate;

/** What the dates in a column have been like. */
final class Days {
    final Tally all = new Tally();
    final WritingStyles<DateOrder> orders = new WritingStyles<>(DateOrder.class);
    final Tally twoDigitYears = new Tally();
    final Tally withTime = new Tally();
    final Tally withZone = new Tally();

    private final int firstYear;

    Days(int firstYear) {
        this.firstYear = firstYear;
    }

    void add(long line, String text, WrittenDate date) {
        all.add(line, text);
        if (!date.showsItsOrder()) {
            orders.add(
                    line,
                    text,
                    date.day(DateOrder.DAY_FIRST, firstYear),
                    date.day(DateOrder.MONTH_FIRST, firstYear),
                    date.day(DateOrder.YEAR_FIRST, firstYear));
        }
        if (date.hasTwoDigitYear()) {
            twoDigitYears.add(line, text);
        }
        if (date.hasTime()) {
            withTime.add(line, text);
        }
        if (date.hasZone()) {
            withZone.add(line, text);
        }
    }
}
