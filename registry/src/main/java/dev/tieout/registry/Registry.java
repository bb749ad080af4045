package dev.tieout.registry;

import dev.tieout.registry.internal.Contents;
import dev.tieout.registry.internal.MetricLinks;
import dev.tieout.registry.internal.MetricLookup;
import dev.tieout.registry.internal.RegistryReader;
import dev.tieout.registry.signing.Digests;
import dev.tieout.registry.signing.SshKeygen;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The metrics that a finance team stands behind, and what it says about its tables. */
public final class Registry {
    private final String source;
    private final Contents contents;
    private final MetricLinks links;
    private final @Nullable Path allowedSigners;
    private final Map<Metric, Optional<String>> provedSigners = new ConcurrentHashMap<>();

    private Registry(String source, Contents contents, @Nullable Path allowedSigners) {
        this.allowedSigners = allowedSigners;
        this.source = source;
        this.contents = contents;
        this.links = new MetricLinks(contents.metrics());
    }

    /**
     * Reads a registry file.
     *
     * @throws BadInputException with every mistake in it, each by file and line
     */
    public static Registry load(Path file) {
        return new Registry(file.toString(), RegistryReader.read(file), null);
    }

    /** A registry that says nothing, for checks against a control given with the query. */
    public static Registry empty() {
        return new Registry("", Contents.of(List.of()), null);
    }

    /**
     * The same registry, whose signers count as proved only if this file lists their keys. It has the form that
     * {@code ssh-keygen} and git read.
     *
     * @throws BadInputException if the file cannot be read
     */
    public Registry withAllowedSigners(Path file) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new BadInputException("The allowed signers " + file + " cannot be read. Give a file with a line"
                    + " for each signer: a name, a space and their public SSH key.");
        }
        return new Registry(source, contents, file);
    }

    /** The file of allowed signers, if one was named. */
    public Optional<Path> allowedSigners() {
        return Optional.ofNullable(allowedSigners);
    }

    /** The name under which the allowed signers list the key that made a metric's signature, stale or not. */
    public Optional<String> provedSigner(Metric metric) {
        Metric.Signature signed = metric.signed();
        return signed == null
                ? Optional.empty()
                : provedSigners.computeIfAbsent(
                        metric,
                        first -> allowedSigners().flatMap(file -> SshKeygen.provedSigner(metric.name(), signed, file)));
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

    /** A metric, then all that its formula is worked out from, at any depth. */
    public List<Metric> withInputs(Metric metric) {
        return links.withInputs(metric);
    }

    /**
     * A metric's plans by name, each as arithmetic on the metrics that hold it.
     * A formula inherits each plan that all its inputs have, unless it names its own.
     */
    public Map<String, Formula> plans(Metric metric) {
        return links.plans(metric);
    }

    /** Which way is favourable: what the metric says; else lower for a formula that falls as each input improves; else higher. */
    public Metric.Better better(Metric metric) {
        return links.better(metric);
    }

    /** The statements, in the order of the file. */
    public List<Statement> statements() {
        return contents.statements();
    }

    /** What must hold in the books, in the order of the file. */
    public List<Tie> ties() {
        return contents.ties();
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
