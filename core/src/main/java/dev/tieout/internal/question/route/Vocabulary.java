package dev.tieout.internal.question.route;

import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the router needs to know about the warehouse. It asks again and again, so answers should be cached. */
public interface Vocabulary {
    /** The stored values as text; empty where there are too many, or they are sensitive. */
    List<String> values(Dimension dimension);

    /** Of a dimension with too many values to list, those that equal one of the phrases, in any case. */
    List<String> find(Dimension dimension, List<String> phrases);

    /** For each node of a tree, declared or not, as a binding names it, the names from the root down to it. */
    Map<String, List<String>> paths(Dimension dimension);

    /** Whether the metric counts any row with these values, in any period. */
    boolean hasRows(Metric metric, Map<String, List<String>> where);

    /** Whether two controls give the same figure for these values in each month, as a cost and the total costs may. */
    boolean agree(Metric one, Metric other, Map<String, List<String>> where);

    /** Whether the metric takes these filters, if there are any, and has rows under them. */
    default boolean reaches(Metric metric, Map<String, List<String>> where) {
        return where.isEmpty()
                || (dimensionsOf(metric).stream().map(Dimension::name).toList().containsAll(where.keySet())
                        && hasRows(metric, where));
    }

    /** For each value of one dimension, the other's value that it lies in. Empty unless each lies in only one. */
    Map<String, String> parents(Dimension inner, Dimension outer);

    /** The dimensions that the metric can be sliced by. */
    List<Dimension> dimensionsOf(Metric metric);

    /** The days that the metric's data covers or, for null, those that the fact tables cover. */
    Optional<Period> span(@Nullable Metric metric);

    /** The statuses that the metric counts; empty where it has no such rule. */
    List<String> countedStatuses(Metric metric);

    /** Whether the control has {@code :start} and {@code :end}. */
    boolean takesPeriod(Metric metric);

    /** Whether the control takes the rows of a single date, as that of a snapshot does. */
    boolean readsOneDate(Metric metric);

    /** Whether the metric answers "how many" rather than "how much". */
    boolean isCount(Metric metric);
}
