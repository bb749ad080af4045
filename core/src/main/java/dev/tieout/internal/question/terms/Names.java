package dev.tieout.internal.question.terms;

import java.util.List;

/** The meaning of a term such as METRIC, DIM or BY: the metrics or dimensions that its words could be. */
public record Names(List<String> targets) {}
