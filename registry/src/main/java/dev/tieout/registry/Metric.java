package dev.tieout.registry;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A figure with an owner, a definition and the control SQL or formula that computes it.
 *
 * @param controlSql empty for a formula
 * @param requiresStatusFilter null where the registry does not say
 * @param window the one period of a control that has its dates written in
 * @param dimensions null for all that the control's table reaches
 * @param line where the metric starts in the registry file
 * @param formula null for a metric with control SQL
 * @param plans a plan's name, in lower case, to the metric that holds it; {@link Registry#plans} adds those inherited
 * @param better null where the registry does not say; {@link Registry#better} always has an answer
 * @param doubts open questions about a drafted control, which answers repeat until it is signed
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
        int line,
        @Nullable Formula formula,
        Map<String, String> plans,
        @Nullable Better better,
        List<String> doubts) {

    private static final Map<String, Currency> CURRENCIES = Currency.getAvailableCurrencies().stream()
            .collect(Collectors.toMap(Currency::getCurrencyCode, currency -> currency));

    /** A metric with control SQL and no plans. */
    public Metric(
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
        this(
                name,
                aliases,
                owner,
                definition,
                controlSql,
                grain,
                unit,
                requiresStatusFilter,
                trap,
                window,
                decimals,
                tolerancePct,
                dimensions,
                volume,
                kind,
                signed,
                line,
                null,
                Map.of(),
                null,
                List.of());
    }

    /** Which way a variance is favourable. */
    public enum Better {
        HIGHER,
        LOWER
    }

    /** A flow adds up over time. A balance is a figure at the period's end. */
    public enum Kind {
        FLOW,
        BALANCE
    }

    /**
     * Who signed the control, when, and the digest of what they signed.
     *
     * @param definitions the digest of the views, generated columns and functions behind it; null if none was taken
     * @param ssh the SSH signature of all this, as {@code ssh-keygen} writes it; null for a name that was only typed
     */
    public record Signature(
            String by,
            LocalDate on,
            String digest,
            @Nullable String definitions,
            @Nullable String ssh) {
        /** A typed signature of the digest alone. */
        public Signature(String by, LocalDate on, String digest) {
            this(by, on, digest, null, null);
        }
    }

    /** The same metric, with the way that is favourable stated. */
    public Metric withBetter(Better way) {
        return new Metric(
                name,
                aliases,
                owner,
                definition,
                controlSql,
                grain,
                unit,
                requiresStatusFilter,
                trap,
                window,
                decimals,
                tolerancePct,
                dimensions,
                volume,
                kind,
                signed,
                line,
                formula,
                plans,
                way,
                doubts);
    }

    /** The currency that the unit names, if it is an ISO 4217 code. */
    public Optional<Currency> currency() {
        return Optional.ofNullable(unit).map(CURRENCIES::get);
    }
}
