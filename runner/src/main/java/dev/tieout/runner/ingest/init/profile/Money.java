package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.SqlText;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One way to add up an amount without mixing currencies: in one of them, or converted by a table of rates. */
public final class Money {
    private static final int MOST_CURRENCIES = 6;

    /** Tells the metrics of several currencies apart, and is otherwise empty. */
    public final String suffix;

    public final @Nullable String unit;
    public final List<String> doubts = new ArrayList<>();

    private final CurrencyColumns.Pairing pairing;
    private final List<Object> spellings;
    private final @Nullable Rates rates;
    private final Profiler profiler;

    private Money(
            CurrencyColumns.Pairing pairing,
            String suffix,
            @Nullable String unit,
            List<Object> spellings,
            @Nullable Rates rates,
            Profiler profiler) {
        this.pairing = pairing;
        this.suffix = suffix;
        this.unit = unit;
        this.spellings = spellings;
        this.rates = rates;
        this.profiler = profiler;
        if (!pairing.doubt().isEmpty()) {
            doubts.add(pairing.doubt());
        }
    }

    public static List<Money> of(TableProfile profile, Column amount, @Nullable Rates rates, Profiler profiler) {
        CurrencyColumns.Pairing pairing = profile.pairings.getOrDefault(amount, CurrencyColumns.Pairing.UNKNOWN);
        Column column = pairing.column();
        if (column == null) {
            return List.of(new Money(pairing, "", pairing.code(), List.of(), null, profiler));
        }
        TableProfile holder = profile.endOf(pairing.path());
        Map<String, List<Object>> byCode = new LinkedHashMap<>();
        profiler.values(holder, column)
                .keySet()
                .forEach(value -> byCode.computeIfAbsent(
                                Objects.requireNonNullElse(CurrencyColumns.code(value), SqlText.plain(value)),
                                code -> new ArrayList<>())
                        .add(value));
        if (rates != null && byCode.size() > 1 && profile.pathToDate().isPresent()) {
            return List.of(new Money(pairing, "", rates.base(), List.of(), rates, profiler));
        }
        List<Money> each = byCode.entrySet().stream()
                .limit(MOST_CURRENCIES)
                .map(code -> new Money(
                        pairing,
                        byCode.size() == 1
                                ? ""
                                : "_" + Naming.snake(code.getKey().replace("$", "dollar")),
                        CurrencyColumns.code(code.getKey()),
                        code.getValue(),
                        null,
                        profiler))
                .toList();
        long unmarked = !holder.equals(profile) || (profile.firstLines != null && profile.firstLines.holds(column))
                ? 0
                : profiler.count(profile, column.sql() + " IS NULL AND " + amount.sql() + " <> 0");
        if (unmarked > 0) {
            each.forEach(money -> money.doubts.add(Prose.count(unmarked, "row") + " with " + amount.name() + " but no "
                    + column.name() + " are left out."));
        }
        return each;
    }

    /** Whether a scope for it must allow further joins. */
    public boolean joins() {
        return rates != null || !pairing.path().isEmpty();
    }

    /** An amount, as it is added up. */
    public String value(PeriodRows scope, String amount, boolean closing) {
        if (rates == null) {
            return amount;
        }
        return (amount.matches("[\\w.\"]+") ? amount : "(" + amount + ")")
                + (rates.inverse() ? " / " : " * ")
                + rates.join(scope, currency(scope), closing, false, profiler);
    }

    /** What keeps the rows to its currency. */
    public List<String> tests(PeriodRows scope) {
        return spellings.isEmpty() ? List.of() : List.of(PeriodRows.among(currency(scope), spellings));
    }

    private String currency(PeriodRows scope) {
        return scope.sql(pairing.path(), Objects.requireNonNull(pairing.column()));
    }

    /** For a definition. */
    public String words(boolean closing) {
        if (rates != null) {
            return ", " + rates.words(closing) + ",";
        }
        return spellings.isEmpty()
                ? ""
                : " with " + Objects.requireNonNull(pairing.column()).name() + " " + SqlText.plain(spellings.get(0));
    }

    /** Which rate to use is a matter of policy, which no data shows. */
    public List<String> doubts(boolean closing) {
        return rates == null
                ? doubts
                : Stream.concat(
                                doubts.stream(),
                                Stream.of("Amounts are converted "
                                        + rates.words(closing).replaceFirst("in", "to") + ", from "
                                        + rates.table().name() + "."
                                        + rates.rate().name() + "."))
                        .toList();
    }

    /** A row with no rate would drop out of a converted sum. */
    public void guard(TableProfile profile, List<String> metrics, DraftContents contents) {
        if (rates != null) {
            PeriodRows scope = new PeriodRows(profile, profiler, true, true);
            String rate = rates.join(scope, currency(scope), false, true, profiler);
            contents.guard(new DraftContents.Tie(
                    "every row of " + profile.name() + " has a rate",
                    metrics,
                    "SELECT DISTINCT " + currency(scope) + "\n"
                            + scope.fromWhere(List.of(rate + " IS NULL"), PeriodRows.Span.PERIOD),
                    "A row with no rate would be missing from a converted sum."));
        }
    }
}
