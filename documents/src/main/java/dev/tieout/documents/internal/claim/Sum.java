package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Printed;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * A printed total, and what its printed parts come to.
 *
 * @param taken those of the parts that are taken off
 */
public record Sum(Printed total, List<Printed> parts, List<Printed> taken, BigDecimal added) {
    /** Each part with the sign that it counts with. */
    public List<BigDecimal> terms() {
        return parts.stream()
                .map(part -> taken.contains(part) ? value(part).negate() : value(part))
                .toList();
    }

    /** Whether it is one of three or more whole parts, or all but one of them, as when a formula's range is wrong. */
    boolean hasWrongRange() {
        return parts.size() > 2
                && value(total).scale() <= 0
                && terms().stream()
                        .anyMatch(term -> term.compareTo(value(total)) == 0
                                || added.subtract(term).compareTo(value(total)) == 0);
    }

    /** No sum of parts with one sign does. */
    boolean liesAmongItsParts() {
        List<BigDecimal> sorted = terms().stream().sorted().toList();
        BigDecimal least = sorted.get(0);
        BigDecimal most = sorted.get(sorted.size() - 1);
        return least.signum() * most.signum() >= 0
                && least.compareTo(value(total)) <= 0
                && value(total).compareTo(most) <= 0;
    }

    /** An average lies among its parts, and a net figure has one of them taken off. */
    boolean mayBeNoSum() {
        BigDecimal whole = value(total);
        return (parts.stream().anyMatch(part -> value(part).compareTo(whole) >= 0)
                        && parts.stream().anyMatch(part -> value(part).compareTo(whole) <= 0))
                || parts.stream()
                        .map(part -> added.subtract(value(part)).subtract(value(part)))
                        .anyMatch(net -> new Sum(total, parts, taken, net).foots());
    }

    /** A total that lies among three or more parts of like size is their average, as that of a price is. */
    boolean isAverage() {
        List<BigDecimal> sorted = parts.stream().map(Sum::value).sorted().toList();
        BigDecimal least = sorted.get(0);
        BigDecimal most = sorted.get(sorted.size() - 1);
        return sorted.size() > 2
                && most.compareTo(least.add(least)) <= 0
                && least.compareTo(value(total)) < 0
                && value(total).compareTo(most) < 0;
    }

    boolean isShort() {
        return value(total).signum() == added.signum() && value(total).abs().compareTo(added.abs()) < 0;
    }

    /** Zeros add up under any choice of parts, so they bear none out. */
    boolean footsToAnAmount() {
        return foots() && added.signum() != 0;
    }

    /** Each printed figure may be off by half of its last digit. */
    boolean foots() {
        List<Printed> all = Option.both(parts, List.of(total));
        BigDecimal finest = all.stream()
                .filter(figure -> value(figure).signum() != 0)
                .map(figure -> value(figure).ulp())
                .min(Comparator.naturalOrder())
                .orElse(BigDecimal.ONE);
        BigDecimal rounding = all.stream()
                .map(figure -> value(figure).signum() == 0
                        ? finest
                        : value(figure).ulp().max(new BigDecimal("1e-6")))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal gap = added.subtract(value(total)).abs();
        return gap.add(gap).compareTo(rounding) <= 0;
    }

    static BigDecimal value(Printed figure) {
        return Objects.requireNonNull(figure.amount()).value();
    }
}
