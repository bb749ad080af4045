package dev.tieout.runner.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.load.Choices;
import dev.tieout.runner.load.Column;
import dev.tieout.runner.load.IfExists;
import dev.tieout.runner.load.LoadRequest;
import dev.tieout.runner.load.Loaded;
import dev.tieout.runner.load.Loader;
import dev.tieout.runner.load.ProgressBar;
import dev.tieout.runner.load.SqliteFile;
import dev.tieout.runner.sheet.DateOrder;
import dev.tieout.runner.sheet.DecimalMark;
import dev.tieout.runner.sheet.Lines;
import dev.tieout.runner.sheet.SheetOptions;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.runner.terminal.Table;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import dev.tieout.runner.terminal.Words;
import java.nio.charset.Charset;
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
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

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

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1252. Default: UTF-8.")
    String encoding = "UTF-8";

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "One character, or tab. Default: found in the file.")
    @Nullable
    String delimiter;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet of a workbook that has several.")
    @Nullable
    String sheet;

    @Option(
            names = "--header-line",
            paramLabel = "N",
            description = "The line of the column names; 0 if there is none.")
    @Nullable
    Integer headerLine;

    @Option(names = "--skip-lines", paramLabel = "LINES", description = "Lines to leave out, such as 2,40-42,900-.")
    List<String> skippedLines = new ArrayList<>();

    @Option(names = "--pad-rows", description = "Load short rows, with their missing fields empty.")
    boolean padRows;

    @Option(names = "--totals", paramLabel = "WHAT", description = "skip or keep the rows that add up others.")
    @Nullable
    String totals;

    @Option(names = "--decimal", paramLabel = "MARK", description = "point or comma.")
    @Nullable
    String decimal;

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
    Exit run(Surroundings surroundings) {
        if (database == null || database.isBlank()) {
            throw new BadInputException(
                    "No database is named. Give --db FILE, set TIEOUT_DB, or write 'db: FILE' in tieout.yaml.");
        }
        LoadRequest request = new LoadRequest(
                Objects.requireNonNull(file),
                sheetOptions(),
                choices(),
                SqliteFile.locate(database, surroundings.directory()),
                table,
                choose("--if-exists", ifExists, IfExists.class));
        Loaded loaded;
        ProgressBar bar = new ProgressBar(System.err);
        try {
            loaded = Loader.load(request, surroundings.err().isTerminal() ? bar : (rows, share) -> {});
        } finally {
            bar.erase();
        }
        if (json) {
            surroundings.out().json(toJson(loaded, request.database()));
        } else {
            print(loaded, request.database(), surroundings.out());
        }
        return Exit.OK;
    }

    private SheetOptions sheetOptions() {
        Lines skipped = skippedLines.isEmpty() ? Lines.NONE : Lines.parse(String.join(",", skippedLines));
        return new SheetOptions(
                charset(), delimiter == null ? null : character(delimiter), sheet, headerLine, skipped, padRows);
    }

    private Charset charset() {
        try {
            return Charset.forName(encoding);
        } catch (IllegalArgumentException unknown) {
            throw new BadInputException(
                    "There is no encoding '" + encoding + "'. Usual ones are UTF-8, UTF-16 and windows-1252.", unknown);
        }
    }

    private static Character character(String given) {
        String text = given.equalsIgnoreCase("tab") || given.equals("\\t") ? "\t" : given;
        if (!text.matches("[^\"\\r\\n]") || text.length() != 1) {
            throw new BadInputException("--delimiter is '" + given + "'. Give one character such as ';', or tab.");
        }
        return text.charAt(0);
    }

    private Choices choices() {
        if (yearsFrom != null && (yearsFrom < 1000 || yearsFrom > 9900)) {
            throw new BadInputException("--years-from is " + yearsFrom + ". Give a whole year, such as 2000 or 1950.");
        }
        Map<String, Choices.Type> byColumn = new LinkedHashMap<>();
        for (String given : types) {
            int sign = given.lastIndexOf('=');
            if (sign < 0) {
                throw new BadInputException("--type is '" + given + "'. Write it like --type account=text.");
            }
            byColumn.put(given.substring(0, sign), choose("--type", given.substring(sign + 1), Choices.Type.class));
        }
        return new Choices(
                decimal == null ? null : choose("--decimal", decimal, DecimalMark.class),
                dates == null ? null : choose("--dates", dates, DateOrder.class),
                yearsFrom,
                totals == null ? null : choose("--totals", totals, Choices.Totals.class),
                byColumn,
                Set.copyOf(nulls));
    }

    private static <E extends Enum<E>> E choose(String flag, String given, Class<E> kind) {
        List<E> all = List.of(kind.getEnumConstants());
        return all.stream()
                .filter(choice -> Choices.word(choice).equalsIgnoreCase(given.strip()))
                .findFirst()
                .orElseThrow(() -> new BadInputException(flag + " cannot be '" + given + "'. Give one of: "
                        + all.stream().map(Choices::word).collect(Collectors.joining(", ")) + "."));
    }

    private static ObjectNode toJson(Loaded loaded, Path database) {
        ObjectNode result = JsonNodeFactory.instance
                .objectNode()
                .put("db", database.toString())
                .put("table", loaded.table())
                .put("action", Choices.word(loaded.action()))
                .put("rows", loaded.rows());
        ArrayNode columns = result.putArray("columns");
        for (Column column : loaded.columns()) {
            columns.addObject()
                    .put("name", column.name())
                    .put("type", Choices.word(column.type()))
                    .put("heading", column.heading());
        }
        loaded.notes().forEach(result.putArray("notes")::add);
        return result;
    }

    private static void print(Loaded loaded, Path database, Screen out) {
        String rows = Words.count(loaded.rows(), "row");
        String done = switch (loaded.action()) {
            case CREATED -> "Loaded " + rows + " into the new table " + loaded.table();
            case REPLACED -> "Loaded " + rows + " in place of the table " + loaded.table();
            case APPENDED -> "Added " + rows + " to the table " + loaded.table();
        };
        out.line(Text.of(done + " of " + database + ".", Tone.GOOD));
        out.blank();
        Table columns = new Table().column("Column").column("Type").column("Heading");
        for (Column column : loaded.columns()) {
            columns.row(List.of(
                    Text.of(column.name()),
                    Text.of(Choices.word(column.type())),
                    Text.of(column.heading(), Tone.QUIET)));
        }
        columns.print(out);
        if (!loaded.notes().isEmpty()) {
            out.blank();
            loaded.notes().forEach(note -> out.paragraph(Text.of(note)));
        }
    }
}
