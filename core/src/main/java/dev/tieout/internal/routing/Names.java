package dev.tieout.internal.routing;

import java.util.List;

/** The meaning of a METRIC, DIM or HOLDER term: the metrics or dimensions that its words could be. */
record Names(List<String> targets) {}
