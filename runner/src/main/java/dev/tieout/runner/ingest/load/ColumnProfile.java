package dev.tieout.runner.ingest.load;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What all the cells of a column have been so far, in a fixed amount of memory. */
final class ColumnProfile {
    /** So many different texts are not slips of the pen, and the column need not be examined further. */
    private static final int PLAINLY_TEXT = 20;

    private static final Pattern NAMES_CODES = Pattern.compile(
            "(?:.*[_a-z])?(?:ID|Id|No|Code|Number|Key|Ref)|(?i:(?:.*_)?(?:id|no|code|number|key|ref|sku|zip|postcode|phone|account|acct))");

    /** What a column is on the whole, whatever its odd cells are. */
    enum Kind {
        EMPTY,
        FIGURES,
        DAYS,
        MONTHS,
        TRUTHS,
        CODES,
        TEXT
    }

    final String name;
    final String heading;
    final Expectation expected;
    final boolean namesCodes;
    final NumbersSeen figures = new NumbersSeen();
    final Days days;
    final Tally placeholders = new Tally();
    final Tally months = new Tally();
    final Tally twoDigitMonths = new Tally();

    /** The first placeholder other than NA, which is as often North America. */
    final Tally placeholdersAsText = new Tally();

    private final Tally truths = new Tally();
    private final Tally codes = new Tally();
    private final Tally broken = new Tally();
    private final Tally words = new Tally();
    private final Set<Integer> differentTexts = new HashSet<>();
    private final CellReader reader;
    private final Map<String, Entry> recent = new HashMap<>();
    private final int mostRecent;
    private final int firstYear;
    private @Nullable StoredColumn storedAs;
    private @Nullable Kind settled;

    ColumnProfile(String name, String heading, Expectation expected, LoadChoices choices, int mostRecent) {
        this.mostRecent = mostRecent;
        this.firstYear = choices.firstYear();
        this.name = name;
        this.heading = heading;
        this.expected = expected;
        this.days = new Days(choices.firstYear());
        this.reader = new CellReader(expected, choices);
        this.namesCodes = namesCodes(name);
        this.settled = expected == Expectation.TEXT ? Kind.TEXT : null;
    }

    static boolean namesCodes(String name) {
        return NAMES_CODES.matcher(name).matches();
    }

    /** From now on, each entry carries what this reading of the column stores for it. */
    void storeAs(StoredColumn column) {
        storedAs = column;
    }

    /** Exports repeat their values, and a repeat is looked up, not parsed. */
    Entry read(String text, boolean storedNumber) {
        if (settled != null) {
            CellValue value = reader.readAsText(text);
            return new Entry(value, value == CellValue.Other.NOTHING ? null : text);
        }
        if (storedNumber || text.length() > CellReader.LONGEST_VALUE) {
            return examine(text, storedNumber);
        }
        if (recent.size() >= mostRecent) {
            recent.clear();
        }
        return recent.computeIfAbsent(text, written -> examine(written, false));
    }

    private Entry examine(String text, boolean storedNumber) {
        CellValue value = reader.read(text, storedNumber);
        return new Entry(value, storedAs == null ? null : storedAs.store(value, text, firstYear));
    }

    void add(long line, String text, Entry entry) {
        if (!placeholdersAsText.any() && !entry.isEmpty() && CellReader.isPlaceholder(text) && !text.equals("NA")) {
            placeholdersAsText.add(line, text);
        }
        if (settled == null && !entry.isEmpty()) {
            if (entry.countedIn == null) {
                entry.countedIn = learnFrom(line, text, entry.value);
            } else {
                entry.countedIn.add(line, text);
            }
        }
    }

    /** Counts the cell, and gives the tally in which its repeats, which teach nothing new, are counted. */
    private Tally learnFrom(long line, String text, CellValue value) {
        if (value instanceof CellValue.Figure figure) {
            figures.add(line, text, figure);
            return figures.all;
        }
        if (value instanceof CellValue.Day day) {
            days.add(line, text, day.date());
            return days.all;
        }
        if (value instanceof CellValue.Month month) {
            if (month.month().year() < 100) {
                twoDigitMonths.add(line, text);
            }
            months.add(line, text);
            return months;
        }
        Tally tally = !(value instanceof CellValue.Other other)
                ? truths
                : switch (other) {
                    case NOTHING, PLACEHOLDER -> placeholders;
                    case BROKEN -> broken;
                    case CODE -> codes;
                    case WORDS -> words;
                };
        tally.add(line, text);
        boolean isText = value == CellValue.Other.CODE || value == CellValue.Other.WORDS;
        if (isText && differentTexts.size() < PLAINLY_TEXT && differentTexts.add(text.hashCode())) {
            settleIfPlainlyText();
        }
        return tally;
    }

    private void settleIfPlainlyText() {
        if (differentTexts.size() == PLAINLY_TEXT) {
            Kind kind = kind();
            settled = kind == Kind.TEXT || kind == Kind.CODES ? kind : null;
        }
    }

    Kind kind() {
        if (settled != null) {
            return settled;
        }
        long numbers = figures.all.count();
        long dates = days.all.count();
        long texts = codes.count() + words.count() + months.count();
        boolean onlyMonths =
                months.any() && numbers + dates + texts + truths.count() + broken.count() == months.count();
        if (onlyMonths && (expected == Expectation.DATES || (!namesCodes && !expected.isNumeric()))) {
            return Kind.MONTHS;
        }
        if (expected.isTemporal()) {
            return Kind.DAYS;
        }
        if (truths.any() && numbers + dates + texts + broken.count() == 0) {
            return Kind.TRUTHS;
        }
        if (expected.isNumeric()) {
            return Kind.FIGURES;
        }
        if (numbers + dates + broken.count() == 0) {
            return texts > 0 || placeholders.any() ? Kind.TEXT : Kind.EMPTY;
        }
        if (numbers + dates + broken.count() < texts + truths.count()) {
            return Kind.TEXT;
        }
        if (dates > numbers || expected == Expectation.TEXT_OR_DATES) {
            return Kind.DAYS;
        }
        boolean amongCodes = namesCodes ? texts > 0 || broken.any() : codes.any() && figures.couldBeCodes();
        return amongCodes ? Kind.CODES : Kind.FIGURES;
    }

    /** The cells that are not of the column's kind. */
    Tally misfits() {
        return Tally.of(List.of(kind() == Kind.DAYS ? figures.all : days.all, truths, codes, broken, words, months));
    }
}
