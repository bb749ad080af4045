package dev.tieout.runner.ingest.load;

/** What to do about a table that is already there. */
public enum IfExists {
    FAIL,
    REPLACE,
    APPEND
}
