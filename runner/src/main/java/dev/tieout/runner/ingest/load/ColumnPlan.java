package dev.tieout.runner.ingest.load;

import java.util.List;

/**
 * How a file's columns are read.
 *
 * @param doubts what must be settled before anything is loaded
 * @param notes what the user should know of the reading
 */
record ColumnPlan(List<StoredColumn> columns, List<String> doubts, List<String> notes) {

    /** Whether a row that was stored under the other plan is as this one would store it. */
    boolean storesLike(ColumnPlan other) {
        boolean alike = columns.size() == other.columns.size();
        for (int index = 0; alike && index < columns.size(); index++) {
            StoredColumn ours = columns.get(index);
            StoredColumn theirs = other.columns.get(index);
            alike = ours.name().equals(theirs.name())
                    && ours.type() == theirs.type()
                    && ours.mark() == theirs.mark()
                    && ours.order() == theirs.order()
                    && ours.creditsNegative() == theirs.creditsNegative();
        }
        return alike;
    }

    List<StoredColumn> stored() {
        return columns.stream().filter(StoredColumn::isStored).toList();
    }
}
