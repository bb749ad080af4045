package dev.tieout.registry;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The metrics that a finance team stands behind, and what it says about its tables. */
public final class Registry {
    private final List<Metric> metrics = List.of();
    private final List<TableRules> tables = List.of();
    private final List<Dimension> dimensions = List.of();
    private final List<String> functions = List.of();

    private Registry() {}

    /**
     * Reads a registry file.
     *
     * @throws BadInputException with every mistake in it, each by file and line
     */
    public static Registry load(Path file) {
        throw new UnsupportedOperationException("The loader is not written yet: " + file);
    }

    /** A registry that says nothing, for checks against a control given with the query. */
    public static Registry empty() {
        return new Registry();
    }

    public List<Metric> metrics() {
        return metrics;
    }

    /**
     * The metric with this name or alias, in any case.
     *
     * @throws BadInputException with the nearest names, if there is none
     */
    public Metric metric(String name) {
        throw new BadInputException("The registry has no metric named " + name + ".");
    }

    public List<TableRules> tables() {
        return tables;
    }

    public List<Dimension> dimensions() {
        return dimensions;
    }

    public List<String> functions() {
        return functions;
    }

    public CalendarRules calendar() {
        return CalendarRules.standard();
    }

    /** The file's path as it was given, for messages. */
    public String source() {
        return "";
    }

    /** A digest of the whole registry's content, which comments and layout do not change. */
    public String digest() {
        return "";
    }

    /**
     * A digest of all that gives a metric its meaning.
     *
     * @param tablesRead the tables and views that its control reads, also through views
     * @param viewSql the definition of each view among them, by name
     */
    public String digest(Metric metric, Collection<String> tablesRead, Map<String, String> viewSql) {
        return "";
    }
}
