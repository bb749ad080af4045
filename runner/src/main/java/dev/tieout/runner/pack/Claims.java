package dev.tieout.runner.pack;

import dev.tieout.Binding;
import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.Verdict;
import dev.tieout.internal.question.Words;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.runner.sheet.Cells;
import dev.tieout.runner.sheet.DecimalMark;
import dev.tieout.runner.sheet.Row;
import dev.tieout.runner.sheet.Sheet;
import dev.tieout.runner.sheet.SheetOptions;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ties out a sheet of claimed figures against the controls, line by line. */
public final class Claims {
    private static final int MOST_LINES = 10_000;
    private static final Pattern SHORT_MONTH = Pattern.compile("(\\p{Alpha}{3,9})[-. ](\\d\\d)");

    private final Gate gate;
    private final List<List<String>> headings;
    private final int metric;
    private final int period;
    private final int value;
    private final Map<Integer, String> dimensions = new TreeMap<>();

    private Claims(Gate gate, Sheet sheet, Consumer<String> notes) {
        this.gate = gate;
        this.headings = sheet.headings().stream()
                .map(heading -> Words.of(heading).stems())
                .toList();
        this.metric = require("metric", sheet);
        this.period = require("period", sheet);
        this.value = require("value", sheet);
        List<String> unused = new ArrayList<>();
        for (int column = 0; column < headings.size(); column++) {
            List<String> heading = headings.get(column);
            Predicate<String> isHeading = name -> Words.of(name).stems().equals(heading);
            Optional<Dimension> dimension = gate.registry().dimensions().stream()
                    .filter(each -> isHeading.test(each.name())
                            || each.aliases().stream().anyMatch(isHeading))
                    .findFirst();
            if (dimension.isPresent() && !List.of(metric, period, value).contains(column)) {
                dimensions.put(column, dimension.get().name());
            } else if (!heading.isEmpty() && PackFile.HEADINGS.stream().noneMatch(isHeading)) {
                unused.add(Cells.quote(sheet.headings().get(column)));
            }
        }
        if (!unused.isEmpty()) {
            notes.accept("These columns are no dimension of the registry, and were left out: "
                    + String.join(", ", unused) + ".");
        }
    }

    /** Reads the whole sheet first, since its other figures may show what 1,234 means. */
    public static List<PackLine> tieOut(
            Gate gate, Path file, SheetOptions options, @Nullable DecimalMark decimal, Consumer<String> notes) {
        try (Sheet sheet = Sheet.open(file, options)) {
            Claims claims = new Claims(gate, sheet, notes);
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
            List<DecimalMark> marks = decimal == null ? Claim.marksThatFit(rows, claims.value) : List.of(decimal);
            return rows.stream().map(row -> claims.tieOut(row, marks)).toList();
        }
    }

    private int require(String name, Sheet sheet) {
        List<Integer> found = IntStream.range(0, headings.size())
                .filter(column -> headings.get(column).stream().findFirst().equals(Optional.of(name)))
                .boxed()
                .toList();
        List<Integer> exact = found.stream()
                .filter(column -> headings.get(column).size() == 1)
                .toList();
        List<Integer> chosen = exact.isEmpty() ? found : exact;
        if (chosen.size() != 1) {
            throw new BadInputException(sheet.origin().name() + " needs exactly one column named " + name
                    + ". Its columns are: " + String.join(", ", sheet.headings()) + ".");
        }
        return chosen.get(0);
    }

    private PackLine tieOut(Row row, List<DecimalMark> marks) {
        String slice = dimensions.keySet().stream()
                .map(row::cell)
                .filter(cell -> !cell.isEmpty())
                .collect(Collectors.joining(", "));
        try {
            Metric claimed = gate.registry().metric(row.cell(metric));
            Verdict verdict = gate.control(reading(row, claimed));
            BigDecimal figure = PackLine.figureOf(verdict);
            Optional<String> objection = figure == null
                    ? Optional.of("")
                    : Claim.read(row, value, marks).objection(figure, claimed);
            boolean holds = objection.isEmpty() && verdict.label() == Label.VERIFIED;
            String dayHint = !holds && row.cell(period).matches("\\d{4}-\\d\\d-01")
                    ? " The period was read as one day. For the month, write "
                            + row.cell(period).substring(0, 7) + " as text."
                    : "";
            return new PackLine(
                    row.line(),
                    claimed.name(),
                    row.cell(period),
                    slice,
                    verdict,
                    row.cell(value),
                    holds,
                    (objection.orElse("") + " " + PackLine.noteOn(verdict) + dayHint).strip());
        } catch (BadInputException e) {
            return new PackLine(
                    row.line(),
                    row.cell(metric),
                    row.cell(period),
                    slice,
                    null,
                    row.cell(value),
                    false,
                    String.valueOf(e.getMessage()));
        }
    }

    private Reading reading(Row row, Metric claimed) {
        Question question = Question.of("").withMetric(claimed.name());
        for (Map.Entry<Integer, String> dimension : dimensions.entrySet()) {
            String cell = row.cell(dimension.getKey());
            question = cell.isEmpty() || cell.equalsIgnoreCase("all") || cell.equalsIgnoreCase("total")
                    ? question
                    : question.where(dimension.getValue(), cell);
        }
        Period dates = row.cell(period).isEmpty() ? null : period(row, claimed);
        return gate.read(question.withPeriod(dates == null ? null : dates.start() + ".." + dates.lastDay()));
    }

    /** Excel turns 2025-11 into a date, which it shows without its day and saves to CSV as Nov-25. */
    private Period period(Row row, Metric claimed) {
        String cell = row.cell(period);
        boolean monthCell =
                cell.matches("\\d{4}-\\d\\d-01") && row.format(period).matches("(?i)[^d]*y[^d]*");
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
