package dev.tieout.runner.ingest.init.profile;

import java.util.Map;

/**
 * A metric to be written.
 *
 * @param keys the optional keys, such as {@code unit}, in the order to write them
 */
public record DraftMetric(
        String name, String definition, String controlSql, Map<String, String> keys, String evidence) {}
