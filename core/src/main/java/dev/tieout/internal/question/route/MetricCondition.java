package dev.tieout.internal.question.route;

import dev.tieout.registry.Metric;
import java.util.function.Predicate;

/** Words that say nothing new of some metrics and change the meaning of others, such as "delivered". */
record MetricCondition(String typed, Predicate<Metric> metBy) {}
