package dev.tieout.runner.ingest.load;

import java.util.List;

/**
 * A load that is complete and on disk.
 *
 * @param notes whatever was left out, or read in a way that the user did not ask for
 */
public record Loaded(String table, Action action, long rows, List<StoredColumn> columns, List<String> notes) {

    /** What became of the table. */
    public enum Action {
        CREATED,
        REPLACED,
        APPENDED
    }
}
