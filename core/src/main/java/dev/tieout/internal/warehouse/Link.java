package dev.tieout.internal.warehouse;

import java.util.List;

/** A reference with both of its ends resolved: many rows of {@code child} to one of {@code parent}. */
public record Link(Table child, List<Integer> columns, Table parent, List<Integer> parentColumns) {}
