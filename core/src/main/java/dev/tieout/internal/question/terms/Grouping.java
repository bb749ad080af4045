package dev.tieout.internal.question.terms;

/** A dimension or a unit of time to group by, and whether the question has it in the plural. */
public record Grouping(String name, boolean plural) {}
