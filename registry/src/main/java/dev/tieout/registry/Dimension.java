package dev.tieout.registry;

import java.util.List;

/** Something that a metric can be sliced by. */
public record Dimension(String name, ColumnName column, List<String> aliases, int line) {}
