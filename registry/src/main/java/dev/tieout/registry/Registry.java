package dev.tieout.registry;

import dev.tieout.registry.internal.Contents;
import dev.tieout.registry.internal.MetricLookup;
import dev.tieout.registry.internal.RegistryReader;
import dev.tieout.registry.signing.Digests;
import java.nio.file.Path;
import java.util.List;

/** The metrics that a finance team stands behind, and what it says about its tables. */
public final class Registry {
    private final String source;
    private final Contents contents;

    private Registry(String source, Contents contents) {
        this.source = source;
        this.contents = contents;
    }

    /**
     * Reads a registry file.
     *
     * @throws BadInputException with every mistake in it, each by file and line
     */
    public static Registry load(Path file) {
        return new Registry(file.toString(), RegistryReader.read(file));
    }

    /** A registry that says nothing, for checks against a control given with the query. */
    public static Registry empty() {
        return new Registry("", new Contents(List.of(), List.of(), List.of(), List.of(), CalendarRules.standard()));
    }

    /** The metrics, in the order of the file. */
    public List<Metric> metrics() {
        return contents.metrics();
    }

    /**
     * The metric with this name or alias, in any case.
     *
     * @throws BadInputException with the nearest names, if there is none, or if it is an alias of several metrics
     */
    public Metric metric(String name) {
        return MetricLookup.find(metrics(), name);
    }

    /** What the file says of each table that it lists. */
    public List<TableRules> tables() {
        return contents.tables();
    }

    /** What a metric can be sliced by. */
    public List<Dimension> dimensions() {
        return contents.dimensions();
    }

    /** The warehouse's own functions that a query may call. */
    public List<String> functions() {
        return contents.functions();
    }

    /** The calendar, with defaults for what the file leaves out. */
    public CalendarRules calendar() {
        return contents.calendar();
    }

    /** The file's path as it was given, for messages. */
    public String source() {
        return source;
    }

    /** A digest of the whole registry's content, which comments and layout do not change. */
    public String digest() {
        return Digests.ofRegistry(contents);
    }
}
