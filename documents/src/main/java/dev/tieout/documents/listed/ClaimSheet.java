package dev.tieout.documents.listed;

import dev.tieout.Binding;
import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.Verdict;
import dev.tieout.documents.result.PackLine;
import dev.tieout.documents.sheet.Cells;
import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.documents.sheet.Row;
import dev.tieout.documents.sheet.Sheet;
import dev.tieout.documents.sheet.SheetOptions;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ties out a sheet of claimed figures against the controls, line by line. */
public final class ClaimSheet {
    private static final int MOST_LINES = 10_000;
    private static final int LONGEST_VALUE = 80;
    private static final Pattern SHORT_MONTH = Pattern.compile("(\\p{Alpha}{3,9})[-. ](\\d\\d)");

    private final Gate gate;
    private final ClaimColumns columns;
    private final Map<Row, Reading> readings = new HashMap<>();
    private final Map<Row, BadInputException> refusals = new HashMap<>();
    private final Map<Binding, Verdict> verdicts = new HashMap<>();

    private ClaimSheet(Gate gate, Sheet sheet, Consumer<String> notes) {
        this.gate = gate;
        this.columns = new ClaimColumns(sheet, gate.registry());
        String unused = columns.others.values().stream()
                .filter(heading -> !heading.isEmpty())
                .map(Cells::quote)
                .collect(Collectors.joining(", "));
        if (!unused.isEmpty()) {
            notes.accept("These columns are no dimension of the registry, and were left out: " + unused + ".");
        }
    }

    /** A line, with the column that its figure stands in. */
    public record Tied(PackLine line, int column) {}

    public static boolean hasHeadings(List<String> cells) {
        return ClaimColumns.areIn(cells);
    }

    /** Whether the file's one table, or the sheet that the options name, is a sheet of claims. */
    public static boolean is(Path file, SheetOptions options) {
        try (Sheet sheet = Sheet.open(file, options)) {
            return hasHeadings(sheet.headings());
        } catch (BadInputException notOneTable) {
            return false;
        }
    }

    /** Reads the whole sheet first, since its other figures may show what 1,234 means. */
    public static List<Tied> tieOut(
            Gate gate, Path file, SheetOptions options, @Nullable DecimalMark decimal, Consumer<String> notes) {
        try (Sheet sheet = Sheet.open(file, options)) {
            ClaimSheet claims = new ClaimSheet(gate, sheet, notes);
            List<Row> rows = Stream.iterate(sheet.next(), Objects::nonNull, last -> sheet.next())
                    .limit(MOST_LINES + 1)
                    .toList();
            sheet.notes().forEach(notes);
            if (rows.isEmpty() || rows.size() > MOST_LINES) {
                throw new BadInputException(file
                        + (rows.isEmpty()
                                ? " has no claims under its column names."
                                : " has over " + MOST_LINES + " claims. Split it."));
            }
            List<DecimalMark> marks =
                    decimal == null ? ListedValue.marksThatFit(rows, claims.columns.value) : List.of(decimal);
            claims.fetch(rows);
            return rows.stream()
                    .map(row -> new Tied(claims.tieOut(row, marks), claims.columns.value))
                    .toList();
        }
    }

    /** All at once, so that the lines share their queries. */
    private void fetch(List<Row> rows) {
        for (Row row : rows) {
            try {
                readings.put(row, reading(row, gate.registry().metric(row.cell(columns.metric))));
            } catch (BadInputException e) {
                refusals.put(row, e);
            }
        }
        List<Binding> bindings = readings.values().stream()
                .filter(reading -> reading.label() == null)
                .map(Reading::binding)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        List<Verdict> found = gate.figures(bindings);
        IntStream.range(0, bindings.size())
                .filter(index -> found.get(index).label().passed())
                .forEach(index -> verdicts.put(bindings.get(index), found.get(index)));
    }

    private Verdict verdict(Row row) {
        Reading reading = readings.get(row);
        if (reading == null) {
            throw Objects.requireNonNull(refusals.get(row));
        }
        Verdict fetched = verdicts.get(reading.binding());
        return fetched == null ? gate.control(reading) : fetched;
    }

    private PackLine tieOut(Row row, List<DecimalMark> marks) {
        String slice = columns.dimensions.keySet().stream()
                .map(row::cell)
                .filter(cell -> !cell.isEmpty())
                .collect(Collectors.joining(", "));
        try {
            Metric claimed = gate.registry().metric(row.cell(columns.metric));
            Verdict verdict = verdict(row);
            BigDecimal figure = PackLine.figureOf(verdict);
            Optional<String> objection = figure == null
                    ? Optional.of("")
                    : ListedValue.read(row, columns.value, marks).objection(figure, claimed, columns.units(row));
            boolean holds = objection.isEmpty() && verdict.label() == Label.VERIFIED;
            String dayHint = !holds && row.cell(columns.period).matches("\\d{4}-\\d\\d-01")
                    ? " The period was read as one day. For the month, write "
                            + row.cell(columns.period).substring(0, 7) + " as text."
                    : "";
            return new PackLine(
                    row.line(),
                    claimed.name(),
                    row.cell(columns.period),
                    slice,
                    gate.control(claimed),
                    verdict,
                    row.cell(columns.value),
                    holds,
                    (objection.orElse("") + " " + PackLine.noteOn(verdict) + dayHint).strip());
        } catch (BadInputException e) {
            return new PackLine(
                    row.line(),
                    row.cell(columns.metric),
                    row.cell(columns.period),
                    slice,
                    null,
                    null,
                    row.cell(columns.value),
                    false,
                    String.valueOf(e.getMessage()));
        }
    }

    private Reading reading(Row row, Metric claimed) {
        Question question = Question.of("").withMetric(claimed.name());
        for (Map.Entry<Integer, String> dimension : columns.dimensions.entrySet()) {
            String cell = row.cell(dimension.getKey());
            question = cell.isEmpty() || cell.equalsIgnoreCase("all") || cell.equalsIgnoreCase("total")
                    ? question
                    : question.where(dimension.getValue(), cell);
        }
        Period dates = row.cell(columns.period).isEmpty() ? null : period(row, claimed);
        Reading reading = gate.read(question.withPeriod(dates == null ? null : dates.start() + ".." + dates.lastDay()));
        columns.others.forEach((column, heading) -> refuseSlice(row.cell(column), heading, reading));
        return reading;
    }

    /** A claim about the North must not tie with the total because its column has another name. */
    private void refuseSlice(String cell, String heading, Reading line) {
        Binding own = line.binding();
        if (own == null || cell.isEmpty() || cell.length() > LONGEST_VALUE) {
            return;
        }
        Binding named = gate.read(Question.of(own.metric() + " for " + cell)
                        .withPeriod(line.question().period()))
                .binding();
        if (named != null && !own.where().entrySet().containsAll(named.where().entrySet())) {
            throw new BadInputException(Cells.quote(cell) + " is a value of "
                    + String.join(" and ", named.where().keySet()) + ", but its column is named " + Cells.quote(heading)
                    + ". Rename the column, or remove it.");
        }
    }

    /** Excel turns 2025-11 into a date, which it shows without its day and saves to CSV as Nov-25. */
    private Period period(Row row, Metric claimed) {
        String cell = row.cell(columns.period);
        boolean monthCell =
                cell.matches("\\d{4}-\\d\\d-01") && row.format(columns.period).matches("(?i)[^d]*y[^d]*");
        String text = monthCell
                ? cell.substring(0, 7)
                : SHORT_MONTH.matcher(cell).matches()
                        ? SHORT_MONTH.matcher(cell).replaceFirst("$1 20$2")
                        : cell;
        try {
            return Period.parse(text, gate.registry().calendar());
        } catch (BadInputException notAsAFlag) {
            Reading inWords = gate.read(Question.of(claimed.name() + " in " + text));
            boolean plain = inWords.binding() == null
                    ? inWords.label() == Label.NOT_IN_DATA
                    : inWords.binding().equals(Binding.of(claimed.name(), inWords.period()));
            if (inWords.period() == null || !plain) {
                throw inWords.label() == null ? notAsAFlag : new BadInputException(inWords.reason(), notAsAFlag);
            }
            return inWords.period();
        }
    }
}
