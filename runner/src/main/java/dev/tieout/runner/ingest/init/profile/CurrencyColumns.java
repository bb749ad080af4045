package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.SqlText;
import dev.tieout.text.Figures;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the columns that hold currencies, by their values, and pairs each amount with its own. */
public final class CurrencyColumns {
    private static final int MOST_CURRENCIES = 200;
    private static final int MOST_TERMS = 6;

    /** Other codes are also words, as ALL, TOP and PEN are. */
    private static final Set<String> MAJOR = Set.of(
            "USD", "EUR", "GBP", "JPY", "CHF", "CAD", "AUD", "NZD", "CNY", "HKD", "SGD", "INR", "KRW", "SEK", "NOK",
            "DKK", "PLN", "CZK", "HUF", "BRL", "MXN", "ZAR", "AED");

    private static final Map<String, String> SYMBOLS = Map.of("€", "EUR", "£", "GBP", "₹", "INR");
    private static final Set<String> GENERIC = Set.of("currency", "ccy", "cur", "curr", "code", "iso", "in");

    /**
     * The currency of an amount.
     *
     * @param path the references that lead to the table with the column
     * @param column gives each row's currency; null where all rows are in one
     * @param code that one currency, if it is known
     * @param doubt empty if the data or the names settle it
     */
    public record Pairing(
            List<Column> path,
            @Nullable Column column,
            @Nullable String code,
            String doubt) {
        static final Pairing UNKNOWN = new Pairing(List.of(), null, null, "");

        static Pairing with(Column column, String doubt) {
            return new Pairing(List.of(), column, null, doubt);
        }
    }

    private final TableProfile profile;
    private final Profiler profiler;
    private final List<Column> amounts;

    private CurrencyColumns(TableProfile profile, Profiler profiler) {
        this.profile = profile;
        this.profiler = profiler;
        this.amounts = profile.columns.stream()
                .filter(column -> profile.amounts().contains(column)
                        || profile.levels.containsKey(column)
                        || (column.isNumber() && Hint.PRICE.fits(column.name())))
                .filter(column -> !Hint.QUANTITY.fits(column.name()))
                .toList();
    }

    public static void findColumns(TableProfile profile, Profiler profiler) {
        for (Column column : profile.columns) {
            boolean named = Hint.CURRENCY.fits(column.name());
            boolean brief = String.valueOf(column.least()).length() <= 3
                    || String.valueOf(column.most()).length() <= 3;
            if (column.distinct() == 0 || column.distinct() > MOST_CURRENCIES) {
                continue;
            }
            if ((column.kind() == Column.Kind.TEXT && (named || brief))
                    || (column.kind() == Column.Kind.WHOLE && Hint.CURRENCY_NUMBER.fits(column.name()))) {
                List<String> values = profiler.values(profile, column).keySet().stream()
                        .map(value -> SqlText.plain(value).toUpperCase(Locale.ROOT))
                        .toList();
                long known = values.stream()
                        .filter(value -> Figures.isCurrency(value) || value.matches("[A-Z]{0,2}\\p{Sc}"))
                        .count();
                boolean sure = values.stream().anyMatch(value -> MAJOR.contains(value) || value.matches(".*\\p{Sc}"));
                if (named || column.isNumber() || (2 * known > values.size() && (sure || known > 1))) {
                    profile.currencyColumns.add(column);
                }
            }
        }
    }

    /** The ISO code for a value of a currency column, if it has one. */
    public static @Nullable String code(Object value) {
        String text = SqlText.plain(value).toUpperCase(Locale.ROOT);
        return text.matches("[A-Z]{3}") ? text : SYMBOLS.get(text);
    }

    /** The currency that a name such as amount_usd gives. */
    static Optional<String> codeIn(String name) {
        return Words.ofName(name).written().stream()
                .map(word -> word.toUpperCase(Locale.ROOT))
                .filter(MAJOR::contains)
                .findFirst();
    }

    public static void pair(TableProfile profile, Profiler profiler) {
        CurrencyColumns currencies = new CurrencyColumns(profile, profiler);
        currencies.amounts.forEach(amount -> codeIn(amount.name())
                .ifPresent(code -> profile.pairings.put(amount, new Pairing(List.of(), null, code, ""))));
        if (profile.currencyColumns.isEmpty()) {
            currencies.pairWithParent();
        } else {
            currencies.pairByName();
            profile.currencyColumns.forEach(currencies::pairConversions);
            currencies.open().forEach(currencies::pairRest);
            currencies.declare();
        }
    }

    private List<Column> open() {
        return amounts.stream()
                .filter(amount -> !profile.pairings.containsKey(amount))
                .toList();
    }

    /** An invoice's lines are in its currency. A customer's currency need not be that of what it bought. */
    private void pairWithParent() {
        profile.pathTo(other -> !other.currencyColumns.isEmpty() && other.valid == null)
                .filter(path -> !open().isEmpty())
                .ifPresent(path -> {
                    TableProfile holder = profile.endOf(path);
                    Column column = holder.currencyColumns.get(0);
                    boolean header = holder.time != null && holder.currencyColumns.size() == 1;
                    String doubt = header
                            ? ""
                            : "The amounts in " + profile.name() + " are taken to be in " + holder.name() + "."
                                    + column.name() + ".";
                    open().forEach(amount -> profile.pairings.put(amount, new Pairing(path, column, null, doubt)));
                    if (header && holder.amounts().isEmpty()) {
                        holder.currency = rule(holder, column);
                    }
                });
    }

    /** Converted Amount goes with Converted Currency, and then Amount goes with Currency. */
    private void pairByName() {
        if (profile.currencyColumns.size() < 2) {
            return;
        }
        List<Column> plain = profile.currencyColumns.stream()
                .filter(column -> qualifiers(column).isEmpty())
                .toList();
        for (Column currency : profile.currencyColumns) {
            List<String> qualifiers = qualifiers(currency);
            for (Column amount : open()) {
                List<String> rest = new ArrayList<>(Words.ofName(amount.name()).stems());
                if (!qualifiers.isEmpty() && rest.containsAll(qualifiers)) {
                    rest.removeAll(qualifiers);
                    profile.pairings.put(amount, Pairing.with(currency, ""));
                    open().stream()
                            .filter(twin -> plain.size() == 1
                                    && Words.ofName(twin.name()).stems().equals(rest))
                            .forEach(twin -> profile.pairings.put(twin, Pairing.with(plain.get(0), "")));
                }
            }
        }
    }

    private static List<String> qualifiers(Column currency) {
        return Words.ofName(currency.name()).stems().stream()
                .filter(word -> !GENERIC.contains(word))
                .toList();
    }

    private void pairConversions(Column currency) {
        for (Column one : open()) {
            for (Column other : open()) {
                if (one.index() < other.index() && open().containsAll(List.of(one, other))) {
                    Conversion.find(profile, currency, one, other, profiler).ifPresent(found -> {
                        profile.pairings.put(found.foreign(), Pairing.with(currency, found.doubt()));
                        Column second = profile.currencyColumns.stream()
                                .filter(column -> !column.equals(currency))
                                .findFirst()
                                .orElse(null);
                        profile.pairings.put(
                                found.home(),
                                second == null
                                        ? new Pairing(List.of(), null, found.homeCode(), found.doubt())
                                        : Pairing.with(second, found.doubt()));
                    });
                }
            }
        }
    }

    /** Net is gross less the fee, so all three are in one currency. */
    private Optional<Pairing> byArithmetic(Column amount) {
        List<Column> others = amounts.stream()
                .filter(other -> !other.equals(amount))
                .limit(MOST_TERMS)
                .toList();
        for (Column paired : others) {
            for (Column third : profile.pairings.containsKey(paired) ? others : List.<Column>of()) {
                if (!third.equals(paired) && addUp(amount, paired, third)) {
                    return Optional.ofNullable(profile.pairings.get(paired));
                }
            }
        }
        return Optional.empty();
    }

    /** Whether, on every row, one of the three is the sum of the other two. Their signs do not matter. */
    private boolean addUp(Column one, Column other, Column third) {
        List<String> sizes = Stream.of(one, other, third)
                .map(column -> "ABS(COALESCE(" + column.sql() + ", 0))")
                .toList();
        String off = sizes.stream()
                .map(size -> "ABS(" + String.join(" + ", sizes) + " - 2 * " + size + ") > 0.005")
                .collect(Collectors.joining(" AND "));
        return profiler.count(profile, off) == 0
                && profiler.count(profile, String.join(" > 0 AND ", sizes) + " > 0") > 0;
    }

    private void pairRest(Column amount) {
        Optional<Pairing> shared = profile.currencyColumns.size() > 1 ? byArithmetic(amount) : Optional.empty();
        if (shared.isPresent()) {
            profile.pairings.put(amount, shared.get());
            return;
        }
        // A column with more gaps than the amount, or for what a customer was shown, is seldom the amount's own.
        Column nearest = profile.currencyColumns.stream()
                .min(Comparator.comparing((Column column) -> column.filled() < amount.filled())
                        .thenComparing(column -> Hint.FOREIGN.fits(String.join(" ", qualifiers(column))))
                        .thenComparingInt(column -> Math.abs(column.index() - amount.index()))
                        .thenComparingInt(column -> -column.index()))
                .orElseThrow();
        boolean converted = profile.currencyColumns.size() > 1
                || profile.pairings.entrySet().stream()
                        .anyMatch(pair -> pair.getValue().column() == null
                                && codeIn(pair.getKey().name()).isEmpty());
        boolean open = converted && profile.currencyColumns.stream().anyMatch(column -> column.distinct() > 1);
        // A running balance that is not kept for each currency shows that its amounts are all in one.
        if (profile.movements.contains(amount) && nearest.distinct() > 1 && profile.currencyColumns.size() == 1) {
            profile.pairings.put(amount, Pairing.UNKNOWN);
            return;
        }
        profile.pairings.put(
                amount,
                Pairing.with(
                        nearest,
                        open
                                ? "Nothing says which currency " + amount.name() + " is in. It is taken to be "
                                        + nearest.name() + "."
                                : ""));
    }

    /** The rule holds every sum on the table to one column, so it is left out where the amounts differ. */
    private void declare() {
        Set<Optional<Column>> used = profile.amounts().stream()
                .map(profile.pairings::get)
                .filter(Objects::nonNull)
                .map(pairing -> Optional.ofNullable(pairing.column()))
                .collect(Collectors.toSet());
        if (used.size() == 1) {
            used.iterator().next().ifPresent(column -> profile.currency = rule(profile, column));
        } else if (used.size() > 1) {
            profile.notes.add("No currency rule: its amounts are not all in the currency of one column.");
        }
    }

    private Guess<Column> rule(TableProfile holder, Column column) {
        return new Guess<>(column, "It holds " + Statuses.listed(profiler.values(holder, column)) + ".");
    }
}
