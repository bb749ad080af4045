package dev.tieout.results;

import dev.tieout.internal.fault.FaultException;

/** Tells the failures that a caller may pass on from those that may give a control away. */
public final class Failures {

    private Failures() {}

    /** Whether its message comes from SQL that Tieout ran, and so may quote a control. */
    public static boolean mayQuoteSql(RuntimeException failure) {
        return failure.getCause() instanceof FaultException;
    }
}
