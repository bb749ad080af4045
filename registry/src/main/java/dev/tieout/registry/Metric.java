package dev.tieout.registry;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A figure with an owner, a definition and the control SQL that computes it.
 *
 * @param requiresStatusFilter null where the registry does not say
 * @param window the one period of a control that has its dates written in
 * @param dimensions null for all that the control's table reaches
 * @param line where the metric starts in the registry file
 */
public record Metric(
        String name,
        List<String> aliases,
        String owner,
        String definition,
        String controlSql,
        @Nullable String grain,
        @Nullable String unit,
        @Nullable Boolean requiresStatusFilter,
        @Nullable String trap,
        @Nullable Period window,
        @Nullable Integer decimals,
        @Nullable BigDecimal tolerancePct,
        @Nullable List<String> dimensions,
        @Nullable String volume,
        Kind kind,
        @Nullable Signature signed,
        int line) {

    /** A flow adds up over time. A balance is a figure at the period's end. */
    public enum Kind {
        FLOW,
        BALANCE
    }

    /** Who signed the control, when, and the digest of what they signed. */
    public record Signature(String by, LocalDate on, String digest) {}

    /** The currency that the unit names, if it is an ISO 4217 code. */
    public Optional<Currency> currency() {
        return Currency.getAvailableCurrencies().stream()
                .filter(currency -> currency.getCurrencyCode().equals(unit))
                .findFirst();
    }
}
