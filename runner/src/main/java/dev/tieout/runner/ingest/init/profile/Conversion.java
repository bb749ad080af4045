package dev.tieout.runner.ingest.init.profile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Two amounts of which one is the other in another currency. Their ratio is then steady within each currency, and
 * differs between currencies.
 *
 * @param homeCode the currency of the rows on which the two are equal, if there are any
 */
record Conversion(Column foreign, Column home, @Nullable String homeCode, String doubt) {
    /** How far a rate may move within one file. */
    private static final double STEADY = 1.35;

    private static final double SAME = 0.0005;
    private static final double DIFFERENT = 1.03;

    /** Currencies by the worth of one unit, greatest first. Those in one group are too close to rank. */
    private static final List<String> BY_WORTH = List.of(
            "KWD BHD",
            "GBP",
            "EUR CHF USD",
            "CAD AUD NZD SGD",
            "AED PLN BRL DKK CNY HKD SEK NOK",
            "MXN ZAR CZK",
            "INR JPY",
            "HUF",
            "KRW");

    private record Ratio(@Nullable String code, double least, double most) {
        boolean isOne() {
            return Math.abs(least - 1) < SAME && Math.abs(most - 1) < SAME;
        }
    }

    static Optional<Conversion> find(
            TableProfile profile, Column currency, Column one, Column other, Profiler profiler) {
        String ratio = "ABS(1e0 * " + other.sql() + " / " + one.sql() + ")";
        List<Ratio> ratios = profiler
                .rows("SELECT " + currency.sql() + ", MIN(" + ratio + "), MAX(" + ratio + ") FROM "
                        + profile.table.sqlName() + " WHERE " + one.sql() + " <> 0 AND " + other.sql() + " <> 0 AND "
                        + currency.sql() + " IS NOT NULL GROUP BY 1")
                .stream()
                .map(row -> new Ratio(
                        CurrencyColumns.code(Objects.requireNonNull(row.get(0))),
                        Profiler.real(row.get(1)),
                        Profiler.real(row.get(2))))
                .toList();
        Optional<Ratio> home = ratios.stream().filter(Ratio::isOne).findFirst();
        int byName = side(one) - side(other);
        double spread = ratios.stream().mapToDouble(Ratio::least).max().orElse(1)
                / ratios.stream().mapToDouble(Ratio::most).min().orElse(1);
        // Net and gross also keep a ratio, but the same one in every currency.
        boolean converts = ratios.stream().allMatch(found -> found.most <= found.least * STEADY)
                && ratios.stream().anyMatch(found -> !found.isOne())
                && (byName != 0 || (spread > DIFFERENT && sameKind(one, other)));
        if (!converts) {
            return Optional.empty();
        }
        String homeCode = home.map(Ratio::code).orElse(null);
        int byData = profile.movements.contains(other) ? 1 : profile.movements.contains(one) ? -1 : byWorth(ratios);
        int oneIsForeign = byData != 0 ? byData : byName;
        boolean nearer = Math.abs(one.index() - currency.index()) <= Math.abs(other.index() - currency.index());
        Column foreign = oneIsForeign > 0 || (oneIsForeign == 0 && nearer) ? one : other;
        Column converted = foreign.equals(one) ? other : one;
        String doubt = oneIsForeign != 0
                ? ""
                : foreign.name() + " is taken to be in " + currency.name() + ", and " + converted.name()
                        + " to be converted from it. It could be the other way round.";
        return Optional.of(new Conversion(foreign, converted, homeCode, doubt));
    }

    private static boolean sameKind(Column one, Column other) {
        return Hint.PART.found(one.name()).equals(Hint.PART.found(other.name()));
    }

    private static int side(Column amount) {
        return Hint.FOREIGN.fits(amount.name()) ? 1 : Hint.HOME.fits(amount.name()) ? -1 : 0;
    }

    private static int byWorth(List<Ratio> ratios) {
        Map<String, Double> rates = new HashMap<>();
        ratios.stream().filter(ratio -> ratio.code != null).forEach(ratio -> rates.put(ratio.code, ratio.least));
        return direction(rates);
    }

    /** 1 if these rates are the worth of one unit of each currency, -1 if they are its inverse, and 0 if unclear. */
    static int direction(Map<String, Double> rates) {
        int votes = 0;
        for (Map.Entry<String, Double> one : rates.entrySet()) {
            for (Map.Entry<String, Double> other : rates.entrySet()) {
                if (rank(one.getKey()) >= 0 && rank(one.getKey()) < rank(other.getKey())) {
                    votes += Double.compare(one.getValue(), other.getValue());
                }
            }
        }
        return Integer.signum(votes);
    }

    private static int rank(String code) {
        return IntStream.range(0, BY_WORTH.size())
                .filter(rank -> BY_WORTH.get(rank).contains(code))
                .findFirst()
                .orElse(-1);
    }
}
