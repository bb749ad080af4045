package dev.tieout.runner.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.registry.TableRules;
import dev.tieout.runner.ingest.init.Draft;
import dev.tieout.runner.ingest.init.dbt.DbtFiles;
import dev.tieout.runner.terminal.Progress;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.AtomicFile;
import dev.tieout.transcripts.format.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "init", description = "Draft a registry from a warehouse's tables, or from a dbt project.")
final class InitCommand extends Subcommand {
    @Configurable
    @Option(names = "--db", paramLabel = "FILE|JDBC_URL", description = "The warehouse. It is only ever read.")
    @Nullable
    String database;

    @Configurable
    @Option(names = "--registry", paramLabel = "FILE", description = "The file to write. Default: registry.yaml.")
    @Nullable
    Path registry;

    @Option(names = "--tables", paramLabel = "NAMES", description = "The tables to profile, such as 'orders,dim_*'.")
    List<String> tables = new ArrayList<>();

    @Option(
            names = "--dbt",
            paramLabel = "PATH",
            description = "A dbt project's folder, or its semantic_manifest.json.")
    @Nullable
    Path dbt;

    @Option(names = "--owner", paramLabel = "WHO", description = "The metrics' owner. Default: unassigned.")
    String owner = "unassigned";

    @Option(names = "--time-limit", paramLabel = "SECONDS", description = "How long one query may run. Default: 120.")
    Duration timeLimit = Duration.ofMinutes(2);

    @Option(names = "--force", description = "Replace the registry if there is one.")
    boolean force;

    @Override
    Exit run(ProcessContext process) {
        if (database == null || database.isBlank()) {
            throw new BadInputException(
                    "No warehouse is named. Give --db FILE, set TIEOUT_DB, or write 'db: FILE' in tieout.yaml.");
        }
        if (owner.isBlank()) {
            throw new BadInputException("--owner is empty. Name the team that answers for the figures.");
        }
        Path file = Objects.requireNonNullElse(registry, process.directory().resolve("registry.yaml"));
        Draft.Request request = new Draft.Request(
                Gates.locate(database, process.directory()),
                tables,
                dbt == null ? null : DbtFiles.read(dbt),
                owner.strip(),
                timeLimit);
        Progress progress = Progress.on(process.err(), json);
        Draft draft;
        try {
            target(file);
            draft = Draft.of(request, table -> progress.note("Profiling " + table));
            // Profiling can take long enough for the file to have appeared.
            AtomicFile.replace(target(file), StandardCharsets.UTF_8.encode(draft.yaml()));
        } catch (IOException e) {
            throw new BadInputException(file + " could not be written: " + AtomicFile.reason(e) + ".", e);
        }
        if (json) {
            process.out().json(toJson(draft, file));
        } else {
            print(draft, file, process.out());
        }
        return Exit.OK;
    }

    private Path target(Path file) throws IOException {
        Path target = AtomicFile.target(file);
        if (!file.toString().matches("(?is).*\\.ya?ml") && Files.exists(target)) {
            throw new BadInputException(
                    file + " exists and is not a YAML file, so it was left alone. Give another --registry.");
        }
        if (!force && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            throw new BadInputException(
                    file + " exists, and was left alone. Give another --registry, or replace it with --force.");
        }
        return target;
    }

    private static ObjectNode toJson(Draft draft, Path file) {
        ObjectNode result = Json.object().put("registry", file.toString());
        draft.registry().tables().stream().map(TableRules::name).forEach(result.putArray("tables")::add);
        draft.registry().dimensions().stream().map(Dimension::name).forEach(result.putArray("dimensions")::add);
        draft.registry().metrics().stream().map(Metric::name).forEach(result.putArray("metrics")::add);
        draft.leftOut().forEach(result.putArray("left_out")::add);
        return result;
    }

    private static void print(Draft draft, Path file, Screen out) {
        Registry drafted = draft.registry();
        out.line(Text.of(
                "Drafted " + file + " with " + Prose.count(drafted.metrics().size(), "metric") + ", "
                        + Prose.count(drafted.tables().size(), "table") + " and "
                        + Prose.count(drafted.dimensions().size(), "dimension") + ".",
                Tone.GOOD));
        out.blank();
        for (Metric metric : drafted.metrics()) {
            out.paragraph(Text.of(metric.name(), Tone.STRONG)
                    .and(": " + metric.definition().replaceAll("\\s+", " ")));
        }
        if (!draft.leftOut().isEmpty()) {
            out.blank();
            out.line(Text.of("Left out:", Tone.STRONG));
            draft.leftOut().forEach(line -> out.paragraph(Text.of("- " + line)));
        }
        out.blank();
        out.paragraph(Text.of(
                "Nothing is signed. Check each guess against its comment, then run 'tieout sign NAME --by WHO'."));
    }
}
