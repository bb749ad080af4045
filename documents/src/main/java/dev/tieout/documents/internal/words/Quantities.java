package dev.tieout.documents.internal.words;

import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether a unit as a label writes it, such as "koz" or "US$/t", is a metric's own. */
record Quantities(Registry registry) {
    private static final String PER = " ?/ ?|(?:^|[ _])per[ _]";

    /** The spellings of each unit, in the singular. */
    private static final List<String> SYMBOLS = List.of(
            "t|tonne|ton|metric ton(ne)?",
            "oz|(troy )?ounce",
            "g|gram(me)?",
            "kg|kilo(gram(me)?)?",
            "lb|pound",
            "ct|carat",
            "h|hr|hour",
            "d|day",
            "mth|mo|month",
            "l|ltr|lit(re|er)",
            "hl|hectolit(re|er)",
            "bbl|barrel",
            "gal|gallon",
            "km|kilomet(re|er)",
            "ha|hectare",
            "m2|m²|sq ?m|square met(re|er)",
            "m3|m³|cbm|cubic met(re|er)",
            "sq ?ft|square f(oo|ee)t",
            "pax|passenger",
            "sub|subscriber",
            "pc|piece|unit",
            "x|time|ratio|multiple|\\p{L}?:[\\p{L}1]");

    /** What the unit adds to the metric's name: its scale, its currency or nothing. Empty if it is another unit. */
    Optional<String> beside(Metric metric, String written) {
        String[] parts = written.split(PER, -1);
        String[] own = String.valueOf(metric.unit()).split(PER, -1);
        if (parts.length == 1) {
            return own.length == 1 && metric.currency().isEmpty() ? scale(written, own[0]) : Optional.empty();
        } else if (parts.length > 2 || divisors(metric).noneMatch(divisor -> same(parts[1], divisor))) {
            return Optional.empty();
        } else if (metric.currency().isPresent()) {
            return Optional.of(parts[0])
                    .filter(money -> money.matches("(?i)|" + Units.WRITTEN) || Units.fits(money, metric))
                    .map(money -> money.matches("(?i)" + Units.WRITTEN) ? money : "");
        }
        return Optional.of("")
                .filter(none -> parts[0].isEmpty() || same(parts[0], own[0]) || Units.fits(parts[0], metric));
    }

    /** "Mt" is a million tonnes, but "mt" and "MT" may be one, and "Mbbl" a thousand barrels. */
    private static Optional<String> scale(String written, String unit) {
        if (same(written, unit)) {
            return Optional.of("");
        }
        return Stream.of(
                        "thousands:(?:[kK] ?|['’]?000s? |[Tt]housands? (?:of )?)",
                        "millions:(?:MM|M(?!b|cf|gal)(?=\\p{Ll})|[mM]n? |[Mm]illions? (?:of )?)")
                .map(scale -> scale.split(":", 2))
                .filter(scale -> same(written.replaceFirst("^" + scale[1], ""), unit))
                .map(scale -> "in " + scale[0])
                .findFirst();
    }

    /** What its unit or its name says that it is for each of, and the unit of the metric that its formula divides by. */
    private Stream<String> divisors(Metric metric) {
        String formula = String.valueOf(metric.formula());
        return Stream.concat(
                Stream.of(String.valueOf(metric.unit()), metric.name())
                        .flatMap(text -> Stream.of(text.split(PER, 2)).skip(1)),
                registry.metrics().stream()
                        .filter(other -> formula.endsWith("/ " + other.name()))
                        .flatMap(other -> Stream.of(other.name(), String.valueOf(other.unit()))));
    }

    /** The case of a first letter may be a scale, as in "mW" and "MW". */
    private static boolean same(String written, String unit) {
        String one = singular(written);
        String other = singular(unit);
        return (one.equals(other) && (written.equals(unit) || !unit.matches("[mM]\\p{Lu}.*")))
                || SYMBOLS.stream().anyMatch(symbol -> one.matches(symbol) && other.matches(symbol));
    }

    private static String singular(String unit) {
        return unit.toLowerCase(Locale.ROOT).replace('_', ' ').replace(".", "").replaceFirst("(?<=..)s$", "");
    }
}
