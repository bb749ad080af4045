package dev.tieout.text;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Small pieces of English. */
public final class Prose {
    private static final Pattern UNPRINTED = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+");
    private static final Pattern INITIALS = Pattern.compile(
            "[b-df-hj-np-tv-xz]{2,5}|acv|aov|ap|ar|arpa|arpu|arr|asp|aum|cac|cogs|cpa|dau|dio|dpo|dso|ebit|ebita|ebitda|ebt"
                    + "|eps|eur|fte|irr|mau|nav|noi|nwc|ocf|ppe|roa|roas|roe|roi|roic|rpo|sga|sku|uk|usd|vat|wip|ytd|p&l|r&d|g&a|s&m|sg&a");

    private Prose() {}

    public static String list(List<String> items, String conjunction) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " " + conjunction + " " + items.get(last);
    }

    /** Such as "25,610". */
    public static String number(long number) {
        return String.format(Locale.US, "%,d", number);
    }

    /** A constant as JSON spells it: {@code not_applicable}. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** A constant as a flag or a style spells it: {@code day-first}. */
    public static String hyphenated(Enum<?> constant) {
        return word(constant).replace('_', '-');
    }

    /** Such as "1 line" or "25,610 lines". */
    public static String count(long number, String noun) {
        return String.format(Locale.US, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** Such as "entities" or "lines of business". */
    public static String plural(String noun) {
        int of = noun.indexOf(" of ");
        if (of > 0) {
            return plural(noun.substring(0, of)) + noun.substring(of);
        }
        return !Words.singular(noun).equals(noun)
                ? noun
                : noun.replaceFirst("(?<=[^aeiou])y$", "ie").replaceFirst("(s|x|ch|sh)$", "$1e") + "s";
    }

    public static String capitalised(String text) {
        return text.isEmpty() ? text : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }

    /** A registry's name as words: {@code net_gmv} gives "net GMV". */
    public static String name(String identifier) {
        return Arrays.stream(oneLine(identifier).split("[_ ]+", -1))
                .map(word -> word.equals("pct") ? "percent" : word)
                .map(word -> INITIALS.matcher(word).matches() ? word.toUpperCase(Locale.ROOT) : word)
                .collect(Collectors.joining(" "));
    }

    /** A registry's name as a heading: {@code gross_profit} gives "Gross profit". */
    public static String heading(String identifier) {
        return capitalised(name(identifier));
    }

    /** The form of a verb that agrees with a name: "orders were", but "cost of sales was". */
    public static String verb(String name, String singular, String plural) {
        String head = name(name).split(" (?:of|per|in|on|to|from|by|for|at|before|after) ", -1)[0];
        String noun = head.substring(head.lastIndexOf(' ') + 1);
        boolean isPlural = noun.equals(noun.toLowerCase(Locale.ROOT))
                && !Words.singular(noun).equals(noun);
        return isPlural ? plural : singular;
    }

    /** Text from the warehouse without line breaks, escapes, or marks that reorder what follows them. */
    public static String oneLine(String text) {
        return UNPRINTED.matcher(text).replaceAll(" ");
    }

    /** At most {@code limit} characters of the start, never half of a surrogate pair. */
    public static String start(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(limit - 1)) ? limit - 1 : limit);
    }
}
