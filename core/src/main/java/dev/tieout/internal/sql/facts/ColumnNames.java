package dev.tieout.internal.sql.facts;

import dev.tieout.text.Figures;
import dev.tieout.text.Words;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a column's name says of its values, where neither the registry nor the data can tell. */
public final class ColumnNames {
    private static final Pattern TIME =
            Pattern.compile("\\b(?:year|month|quarter|week|weekday|period|date|day|dow|fy|ts|at)\\b");
    private static final Pattern MONEY = Pattern.compile("\\b(?:price|cost|amount|amt|fees?|cents)\\b");
    private static final Pattern OFTEN_MONEY = Pattern.compile(
            "\\b(?:value|total|net|gross|debit|credit|dr|cr|balance|revenue|sales|spend|tax|discount|premium|payout|salary|charge|refund)s?\\b");
    private static final Pattern CURRENT = Pattern.compile("\\b(?:current|latest)\\b");
    private static final Pattern NOT_MONEY =
            Pattern.compile("\\b(?:qty|quantity|units?|count|seats|weight|minutes|hours|days|months|age|terms?"
                    + "|score|position|rate|pct|percent|is|has)\\b|\\b(?:id|key|no|number|year|month|day)$");
    private static final Pattern CONVERTED =
            Pattern.compile("\\b(?:base|reporting|functional|converted|home|group)\\b");
    private static final Pattern EXCHANGE_RATE =
            Pattern.compile("\\b(?:fx|exchange|conversion|xrate)\\b|\\bto (?:base|usd|eur|gbp)\\b");
    private static final Pattern ROLE = Pattern.compile("is|has|was|at|on|by|id|flag|date|status|state|code|type|kind");

    private ColumnNames() {}

    public static boolean speaksOfTime(String column) {
        return Words.ofName(column).holds(TIME);
    }

    public static boolean speaksOfMoney(String column) {
        return Words.ofName(column).holds(MONEY);
    }

    public static boolean maySpeakOfMoney(String column) {
        return speaksOfMoney(column) || Words.ofName(column).holds(OFTEN_MONEY);
    }

    public static boolean marksDeletion(String column) {
        return subjectOf(column).matches("deleted|voided|reversed");
    }

    public static boolean marksCurrentVersion(String column) {
        return Words.ofName(column).holds(CURRENT);
    }

    /** Such as a quantity, or an amount that is already in one currency: {@code amount_usd}. */
    public static boolean isNoLocalAmount(String column) {
        Words name = Words.ofName(column);
        return (name.holds(NOT_MONEY) && !name.holds(MONEY))
                || name.holds(CONVERTED)
                || isCurrencyCode(name.at(name.size() - 1))
                || isCurrencyCode(name.at(0));
    }

    public static boolean speaksOfExchangeRate(String column) {
        return Words.ofName(column).holds(EXCHANGE_RATE);
    }

    public static boolean isCurrencyCode(String text) {
        return Figures.isCurrency(text.strip().toUpperCase(Locale.ROOT));
    }

    /** What a flag or a date records: "deleted" for {@code is_deleted} and {@code deleted_at}. */
    public static String subjectOf(String column) {
        return Words.ofName(column).written().stream()
                .filter(ROLE.asMatchPredicate().negate())
                .collect(Collectors.joining(" "));
    }
}
