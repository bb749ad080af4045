package dev.tieout.runner.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.documents.sheet.DateOrder;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.ingest.load.IfExists;
import dev.tieout.runner.ingest.load.LayoutException;
import dev.tieout.runner.ingest.load.LoadChoices;
import dev.tieout.runner.ingest.load.LoadRequest;
import dev.tieout.runner.ingest.load.Loaded;
import dev.tieout.runner.ingest.load.Loader;
import dev.tieout.runner.ingest.load.ProgressBar;
import dev.tieout.runner.ingest.load.SqliteFile;
import dev.tieout.runner.ingest.load.StoredColumn;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.runner.terminal.ScreenTable;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "load", description = "Load a CSV, gzipped CSV or xlsx file into a SQLite table.")
final class LoadCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The file to load.")
    @Nullable
    Path file;

    @Configurable
    @Option(names = "--db", paramLabel = "FILE", description = "The SQLite database. It is made if it is not there.")
    @Nullable
    String database;

    @Option(names = "--table", paramLabel = "NAME", description = "The table. Default: the file's name.")
    @Nullable
    String table;

    @Option(names = "--if-exists", paramLabel = "WHAT", description = "fail (the default), replace or append.")
    String ifExists = "fail";

    @Option(names = "--overlap", paramLabel = "WHAT", description = "skip or keep appended rows that the table holds.")
    @Nullable
    String overlap;

    @Option(names = "--groups", paramLabel = "COLUMN", description = "Carry a report's headings down into this column.")
    @Nullable
    String groups;

    @Option(names = "--unpivot", description = "Turn columns of months or other periods into rows.")
    boolean unpivot;

    @Option(names = "--fill-down", description = "Give an entry's later lines the date and details of its first.")
    boolean fillDown;

    @Option(names = "--year", paramLabel = "YEAR", description = "For --unpivot, the year of the first month.")
    @Nullable
    Integer year;

    @Option(names = "--as-is", description = "Load headings, balances and periods across as they stand.")
    boolean asIs;

    @Spec
    @Nullable
    CommandSpec spec;

    @Mixin
    SheetFlags sheet = new SheetFlags();

    @Option(names = "--totals", paramLabel = "WHAT", description = "skip or keep the rows that add up others.")
    @Nullable
    String totals;

    @Option(names = "--dates", paramLabel = "ORDER", description = "day-first, month-first or year-first.")
    @Nullable
    String dates;

    @Option(names = "--years-from", paramLabel = "YEAR", description = "The earliest that a two-digit year can be.")
    @Nullable
    Integer yearsFrom;

    @Option(names = "--type", paramLabel = "COLUMN=TYPE", description = "text, integer, decimal or date. Repeatable.")
    List<String> types = new ArrayList<>();

    @Option(names = "--null", paramLabel = "VALUE", description = "A value that stands for none. Repeatable.")
    List<String> nulls = new ArrayList<>();

    @Override
    Exit run(ProcessContext process) {
        if (database == null || database.isBlank()) {
            throw new BadInputException(
                    "No database is named. Give --db FILE, set TIEOUT_DB, or write 'db: FILE' in tieout.yaml.");
        }
        LoadRequest request = new LoadRequest(
                Objects.requireNonNull(file),
                sheet.options(),
                choices(),
                SqliteFile.locate(database, process.directory()),
                table,
                SheetFlags.choose("--if-exists", ifExists, IfExists.class));
        Loaded loaded;
        ProgressBar bar = new ProgressBar(System.err);
        try {
            loaded = Loader.load(request, process.err().isTerminal() ? bar : (rows, share) -> {});
        } catch (LayoutException e) {
            throw new BadInputException(
                    e.getMessage() + " To keep its layout, give --as-is. To load it as a table:\n  " + typed() + " "
                            + e.flags(),
                    e);
        } finally {
            bar.erase();
        }
        if (json) {
            process.out().json(toJson(loaded, request.database()));
        } else {
            print(loaded, request.database(), process.out());
        }
        return Exit.OK;
    }

    /** The command as it was given, quoted for a shell. */
    private String typed() {
        return Objects.requireNonNull(spec).root().commandLine().getParseResult().originalArgs().stream()
                .map(word -> word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" ", "tieout ", ""));
    }

    private LoadChoices.Report report() {
        if (asIs && (groups != null || unpivot || fillDown)) {
            throw new BadInputException(
                    "--as-is keeps the file's layout, so it cannot go with --groups, --unpivot or --fill-down.");
        }
        if (groups != null && groups.isBlank()) {
            throw new BadInputException("--groups is empty. Name the column for the headings, as in --groups account.");
        }
        if (year != null && (!unpivot || year < 1000 || year > 9900)) {
            throw new BadInputException("--year goes with --unpivot, and is a whole year, such as 2026.");
        }
        return new LoadChoices.Report(groups == null ? null : groups.strip(), unpivot, fillDown, year, asIs);
    }

    private LoadChoices choices() {
        if (yearsFrom != null && (yearsFrom < 1000 || yearsFrom > 9900)) {
            throw new BadInputException("--years-from is " + yearsFrom + ". Give a whole year, such as 2000 or 1950.");
        }
        Map<String, LoadChoices.Type> byColumn = new LinkedHashMap<>();
        for (String given : types) {
            int sign = given.lastIndexOf('=');
            if (sign < 0) {
                throw new BadInputException("--type is '" + given + "'. Write it like --type account=text.");
            }
            byColumn.put(
                    given.substring(0, sign),
                    SheetFlags.choose("--type", given.substring(sign + 1), LoadChoices.Type.class));
        }
        return new LoadChoices(
                sheet.decimalMark(),
                dates == null ? null : SheetFlags.choose("--dates", dates, DateOrder.class),
                yearsFrom,
                totals == null ? null : SheetFlags.choose("--totals", totals, LoadChoices.Repeats.class),
                byColumn,
                Set.copyOf(nulls),
                report(),
                overlap == null ? null : SheetFlags.choose("--overlap", overlap, LoadChoices.Repeats.class));
    }

    private static ObjectNode toJson(Loaded loaded, Path database) {
        ObjectNode result = Json.object()
                .put("db", database.toString())
                .put("table", loaded.table())
                .put("action", Prose.hyphenated(loaded.action()))
                .put("rows", loaded.rows());
        ArrayNode columns = result.putArray("columns");
        for (StoredColumn column : loaded.columns()) {
            columns.addObject()
                    .put("name", column.name())
                    .put("type", Prose.hyphenated(column.type()))
                    .put("heading", column.heading());
        }
        loaded.notes().forEach(result.putArray("notes")::add);
        return result;
    }

    private static void print(Loaded loaded, Path database, Screen out) {
        String rows = Prose.count(loaded.rows(), "row");
        String done = switch (loaded.action()) {
            case CREATED -> "Loaded " + rows + " into the new table " + loaded.table();
            case REPLACED -> "Loaded " + rows + " in place of the table " + loaded.table();
            case APPENDED -> "Added " + rows + " to the table " + loaded.table();
        };
        out.line(Text.of(done + " of " + database + ".", Tone.GOOD));
        out.blank();
        ScreenTable columns = new ScreenTable().column("Column").column("Type").column("Heading");
        for (StoredColumn column : loaded.columns()) {
            columns.row(List.of(
                    Text.of(column.name()),
                    Text.of(Prose.hyphenated(column.type())),
                    Text.of(column.heading(), Tone.QUIET)));
        }
        columns.print(out);
        if (!loaded.notes().isEmpty()) {
            out.blank();
            loaded.notes().forEach(note -> out.paragraph(Text.of(note)));
        }
    }
}
