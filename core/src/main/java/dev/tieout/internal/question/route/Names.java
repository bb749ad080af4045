package dev.tieout.internal.question.route;

import java.util.List;

/** The meaning of a term such as METRIC, DIM or BY: the metrics or dimensions that its words could be. */
record Names(List<String> targets) {}
