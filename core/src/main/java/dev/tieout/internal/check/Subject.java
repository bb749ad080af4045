package dev.tieout.internal.check;

import dev.tieout.internal.analysis.DataFacts;
import dev.tieout.internal.query.Query;
import dev.tieout.internal.question.Wording;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A resolved query, with all that the checks may know of what it should answer.
 *
 * @param metric the metric that is bound or asked for
 * @param control the bound control's query
 * @param periods none, the one asked about, or the two that are compared
 */
public record Subject(
        Query query,
        DataFacts data,
        Wording wording,
        @Nullable Metric metric,
        @Nullable Query control,
        List<Period> periods) {
    public Catalog catalog() {
        return data.catalog();
    }
}
