package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Amount;
import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.documents.sheet.Row;
import dev.tieout.documents.sheet.WrittenDate;
import dev.tieout.documents.sheet.WrittenMonth;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the cells of a report before its columns have types, to tell its headings, totals and balances from its data. */
record ReportCells(DecimalMark mark) {
    private static final int LONGEST_LABEL = 200;
    private static final String WHEN =
            "(?:[ ,:]+(?:as |at |on |of |am |per )*(?:[-\\d./, ]+|[-\\d ]*\\p{L}+[-\\d, ]*\\d))?:?";
    private static final Pattern OPENING =
            Pattern.compile("(?i)(?:(?:opening|beginning|starting|start|initial|previous)"
                    + " balance|(?:balance )?(?:brought forward|b/f(?:wd)?)|balance forward|(?:anfangs|begin)saldo|saldovortrag"
                    + "|saldo (?:inicial|iniziale|anterior)|solde initial)" + WHEN);
    private static final Pattern CLOSING = Pattern.compile("(?i)(?:(?:closing|ending|end|final) balance"
            + "|(?:balance )?(?:carried forward|c/f(?:wd)?)|(?:end|eind|schluss)saldo|saldo finale?|solde final)"
            + WHEN);
    private static final Set<String> BALANCE_STARTS =
            Set.of("ope beg sta ini pre bal bro b/f anf sal sol clo end fin car c/f ein sch".split(" ", -1));
    private static final List<String> BALANCE_WORDS =
            List.of("alance", "ALANCE", "orward", "ORWARD", "aldo", "ALDO", "olde ", "/f", "/F");
    private static final String TOTAL_WORD =
            "(?:(?:grand |sub[- ]?)?totals?|totaal|totale|(?:gesamt|zwischen)?summe|gesamt)";
    private static final Pattern TOTAL = Pattern.compile("(?is)[* ]*" + TOTAL_WORD
            + "(?:[:* ]*|:? (?:for |of |für |- )?(.+?)(?: with sub-?(?:account)?s)?:?)|(.+?)[ -]+" + TOTAL_WORD + ":?");
    private static final Pattern NET =
            Pattern.compile("(?i)(?:net (?:movement|change|activity|difference)|(?:history|account) balance):?");
    private static final Pattern PROFIT =
            Pattern.compile("(?i)(?:total )?(?:(?:gross|net|operating|net operating|net other"
                    + "|net ordinary) (?:profit|margin|income|loss|earnings|surplus|result)|ebit(?:da)?|profit|surplus)"
                    + "(?: ?[/(]+ ?\\(?(?:loss|deficit)\\))?(?: (?:before|after|for) .*| ?%)?");

    /** The mark that most of these rows' numbers need. */
    static ReportCells of(List<Row> sample, @Nullable DecimalMark given) {
        int forComma = 0;
        for (Row row : sample) {
            for (String written : row.cells()) {
                String cell = Side.of(written).strip(written);
                if (cell.indexOf(',') >= 0 || cell.indexOf('.') >= 0) {
                    forComma += Amount.parse(cell, DecimalMark.POINT) == null ? 1 : 0;
                    forComma -= Amount.parse(cell, DecimalMark.COMMA) == null ? 1 : 0;
                }
            }
        }
        return new ReportCells(given != null ? given : forComma > 0 ? DecimalMark.COMMA : DecimalMark.POINT);
    }

    @Nullable
    BigDecimal figure(Row row, int column) {
        Side side = Side.of(row.cell(column));
        Amount amount =
                Amount.parse(side.strip(row.cell(column)), row.isStoredNumber(column) ? DecimalMark.POINT : mark);
        // Adding a number such as 1e999999999 would take all the memory.
        if (amount == null || Math.abs(amount.value().scale()) > LONGEST_LABEL) {
            return null;
        }
        return side == Side.DEBIT ? amount.value().negate() : amount.value();
    }

    /** The columns that hold a number. */
    List<Integer> figures(Row row) {
        return filled(row).filter(column -> figure(row, column) != null).boxed().toList();
    }

    /** The columns that hold neither a number nor a date. */
    List<Integer> texts(Row row) {
        return filled(row)
                .filter(column -> figure(row, column) == null && !isDate(row.cell(column)))
                .filter(column -> row.cell(column).chars().anyMatch(Character::isLetter))
                .boxed()
                .toList();
    }

    /** The first cell of text, or an empty one. */
    String label(Row row) {
        return texts(row).stream().findFirst().map(row::cell).orElse("");
    }

    static IntStream filled(Row row) {
        return IntStream.range(0, row.size()).filter(column -> !row.cell(column).isEmpty());
    }

    static String joined(Row row, String between) {
        return filled(row).mapToObj(row::cell).collect(Collectors.joining(between));
    }

    static boolean isDate(String cell) {
        return WrittenDate.parse(cell) != null || WrittenMonth.parse(cell) != null;
    }

    static boolean hasDate(Row row) {
        return row.cells().stream().anyMatch(ReportCells::isDate);
    }

    /** A quick test that spares most cells of a large file the patterns. */
    static boolean startsLikeBalance(String cell) {
        return cell.length() > 2
                && cell.charAt(0) > '9'
                && BALANCE_STARTS.contains(cell.substring(0, 3).toLowerCase(Locale.ROOT));
    }

    static boolean mayNameBalance(String cell) {
        for (int word = 0; word < BALANCE_WORDS.size() && cell.length() <= LONGEST_LABEL; word++) {
            if (cell.contains(BALANCE_WORDS.get(word))) {
                return true;
            }
        }
        return false;
    }

    static boolean isOpening(String label) {
        return mayNameBalance(label) && OPENING.matcher(label).matches();
    }

    static boolean isClosing(String label) {
        return mayNameBalance(label) && CLOSING.matcher(label).matches();
    }

    /** Whether the label is that of a line worked out from others, such as Gross Profit. */
    static boolean isProfit(String label) {
        return PROFIT.matcher(label).matches();
    }

    static boolean isNetMovement(String label) {
        return NET.matcher(label).matches();
    }

    /** What a label such as "Total for Rent" is the total of: empty if it does not say, and null if it is no total. */
    static @Nullable String totalOf(String label) {
        Matcher total = TOTAL.matcher(label);
        if (label.length() > LONGEST_LABEL || !total.matches()) {
            return null;
        }
        String name = total.group(1) != null ? total.group(1) : total.group(2);
        return name == null ? "" : name.toLowerCase(Locale.ROOT);
    }
}
