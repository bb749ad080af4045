package dev.tieout.documents.internal.judge;

import dev.tieout.documents.internal.claim.Candidate;
import dev.tieout.documents.internal.claim.Claim;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a figure, held against the books.
 *
 * @param value the control's figure; null where it has none
 * @param agrees whether it rounds to the claim
 * @param inBooks whether the books hold anything under this reading
 */
record Trial(Candidate candidate, @Nullable BigDecimal value, boolean agrees, boolean inBooks) {
    /** One that agrees but for its scale or sign is likelier than one that is only nearer. */
    static final Comparator<Trial> LIKELIEST_FIRST =
            Comparator.comparing((Trial trial) -> !trial.hasItsDigits()).thenComparing(Trial::distance);

    private static final BigDecimal CENT = new BigDecimal("0.01");
    private static final BigDecimal HEDGE = new BigDecimal("0.075");
    private static final BigDecimal NEAR = new BigDecimal("0.25");
    private static final int DIGITS_ABOVE_NOISE = 12;

    static Trial of(Candidate candidate, Claim.Bound bound, Books books) {
        BigDecimal value = books.value(candidate.measure());
        BigDecimal printed = precise(candidate, Claim.Bound.EXACT, books);
        // Without the limit, "about $100,000" would hold for $140,000.
        boolean agrees = value != null
                && (agrees(printed, value)
                        || (agrees(precise(candidate, bound, books), value)
                                && (bound == Claim.Bound.TENS
                                        || bound == Claim.Bound.THOUSANDS
                                        || isWithin(printed, value, HEDGE))));
        boolean held =
                books.holds(candidate.measure()) || (printed.signum() == 0 && books.holdsEach(candidate.measure()));
        return new Trial(candidate, value, agrees, value != null && held);
    }

    /** The claim with the measure's sign. "About $800,000" is precise to its last digit that is not zero. */
    static BigDecimal precise(Candidate candidate, Claim.Bound bound, Books books) {
        BigDecimal claimed = candidate.sign() < 0 ? candidate.claimed().negate() : candidate.claimed();
        if (bound == Claim.Bound.THOUSANDS) {
            return claimed.setScale(-3, RoundingMode.HALF_UP);
        } else if (bound == Claim.Bound.TENS) {
            return claimed.setScale(claimed.scale() - 1, RoundingMode.HALF_UP);
        } else if (bound != Claim.Bound.EXACT) {
            return claimed.stripTrailingZeros();
        }
        // Digits past the cent, as a formula leaves them, are no difference.
        boolean money = !candidate.measure().givesPercent()
                && books.metric(candidate.measure()).currency().isPresent();
        Integer decimals = books.metric(candidate.measure()).decimals();
        int most = Math.max(CENT.scale(), decimals == null ? 0 : decimals);
        return money && claimed.scale() > most + 2 ? claimed.setScale(most, RoundingMode.HALF_UP) : claimed;
    }

    static boolean agrees(BigDecimal claimed, BigDecimal value) {
        BigDecimal gap = value.subtract(claimed).abs().subtract(value.abs().movePointLeft(DIGITS_ABOVE_NOISE));
        return gap.add(gap).compareTo(claimed.ulp()) <= 0;
    }

    private static boolean isWithin(BigDecimal claimed, BigDecimal value, BigDecimal share) {
        return value.subtract(claimed).abs().compareTo(value.abs().multiply(share)) <= 0;
    }

    /** Whether it is off by no more than a quarter of that size. */
    boolean isNear(BigDecimal size) {
        return distance().compareTo(size.abs().multiply(NEAR)) <= 0;
    }

    /** A zero agrees with too much to speak for a reading. */
    boolean counts() {
        return agrees && candidate.claimed().signum() != 0;
    }

    private boolean hasItsDigits() {
        BigDecimal claimed = candidate.claimed().multiply(BigDecimal.valueOf(candidate.sign()));
        return agrees
                || (claimed.precision() > 1 && agreesButForSign())
                || (claimed.precision() > 2
                        && IntStream.of(3, -3)
                                .anyMatch(power ->
                                        agrees(claimed.scaleByPowerOfTen(power), Objects.requireNonNull(value))));
    }

    boolean agreesButForSign() {
        return value != null
                && candidate.claimed().signum() != 0
                && agrees(candidate.claimed().abs(), value.abs());
    }

    BigDecimal distance() {
        return Objects.requireNonNull(value)
                .subtract(candidate.claimed().multiply(BigDecimal.valueOf(candidate.sign())))
                .abs();
    }
}
