package dev.tieout;

import java.time.LocalDate;

/**
 * What an answer was made from, so that it can be audited and repeated.
 *
 * @param product Tieout's version
 * @param engine the warehouse's engine and version
 * @param dataFingerprint changes with the schema and row counts of the tables in use
 * @param today the day that relative periods count from
 */
public record Provenance(
        String product,
        String engine,
        String registryDigest,
        String dataFingerprint,
        long probeSeed,
        LocalDate today) {}
