package dev.tieout.runner.cli;

import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.documents.sheet.Lines;
import dev.tieout.documents.sheet.SheetOptions;
import dev.tieout.registry.BadInputException;
import dev.tieout.text.Prose;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how a CSV or xlsx file is to be read. */
final class SheetFlags {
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

    @Option(names = "--pad-rows", description = "Read short rows, with their missing fields empty.")
    boolean padRows;

    @Option(names = "--decimal", paramLabel = "MARK", description = "point or comma.")
    @Nullable
    String decimal;

    @Nullable
    DecimalMark decimalMark() {
        return decimal == null ? null : choose("--decimal", decimal, DecimalMark.class);
    }

    SheetOptions options() {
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

    static <E extends Enum<E>> E choose(String flag, String given, Class<E> kind) {
        List<E> all = List.of(kind.getEnumConstants());
        return all.stream()
                .filter(choice -> Prose.hyphenated(choice).equalsIgnoreCase(given.strip()))
                .findFirst()
                .orElseThrow(() -> new BadInputException(flag + " cannot be '" + given + "'. Give one of: "
                        + all.stream().map(Prose::hyphenated).collect(Collectors.joining(", ")) + "."));
    }
}
