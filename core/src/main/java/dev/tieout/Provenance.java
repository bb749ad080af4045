package dev.tieout;

import java.time.LocalDate;

/**
 * What an answer was made from, so that it can be audited and repeated.
 *
 * @param product Tieout's version
 * @param engine the warehouse's engine and version
 * @param dataFingerprint changes with the schema, and with the row counts, up to 100,000, of the control's tables
 * @param today the day that relative periods count from
 */
public record Provenance(
        String product,
        String engine,
        String registryDigest,
        String dataFingerprint,
        long probeSeed,
        LocalDate today) {}
