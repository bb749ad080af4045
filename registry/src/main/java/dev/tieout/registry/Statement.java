package dev.tieout.registry;

import java.util.List;

/**
 * A named list of metrics, such as an income statement.
 *
 * @param lines the metrics' names, from top to bottom
 * @param line where the statement starts in the registry file
 */
public record Statement(String name, List<String> aliases, List<String> lines, int line) {}
