package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Cells;
import dev.tieout.documents.sheet.Origin;
import dev.tieout.documents.sheet.Row;
import dev.tieout.documents.sheet.Sheet;
import dev.tieout.runner.ingest.load.PeriodColumns.Period;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns each row of a sheet with periods across into one row for each period. */
final class UnpivotedRows implements DataRows {
    private static final Pattern TOTAL = Pattern.compile("(?i).*\\b(?:totals?|totaal|totale|summe|gesamt|sum|annual"
            + "|full year|year|fy ?\\d*|[qh][1-4]|(?:19|20)\\d\\d(?:q[1-4])?)\\b.*");
    private static final Pattern OTHER_FIGURE = Pattern.compile("(?i).*(?:\\b(?:prior|previous|last|py|ly|ytd|average"
            + "|avg|actuals?|variance|over|remaining|change|growth)\\b|%).*");

    private static final Pattern THOUSANDS = Pattern.compile(
            "(?i)(?:\\bin |\\(|\\p{Sc} ?)thousands\\b|(?<![\\d.,'’-])(?<!\\d )['’]?000s?\\b|\\p{Sc} ?k\\b|\\b[kt](?:eur|usd|gbp|chf|\\p{Sc})");
    private static final Pattern MILLIONS =
            Pattern.compile("(?i)(?:\\bin |\\(|\\p{Sc} ?)millions\\b|\\p{Sc} ?m[mn]?\\b");

    private final DataRows source;
    private final ReportCells cells;
    private final Origin origin;
    private final List<Period> periods;
    private final List<String> measures;
    private final Map<LocalDate, List<Period>> byStart;
    private final int yearColumn;
    private final String scale;
    private final List<Integer> kept = new ArrayList<>();
    private final List<Integer> totals = new ArrayList<>();
    private final List<String> leftOut = new ArrayList<>();
    private final List<String> headings = new ArrayList<>();
    private final Deque<Row> ready = new ArrayDeque<>();
    private final Agreement agreement = new Agreement("row total");

    /** @param yearColumn the column that gives each row's year, where the headings do not, or -1 */
    UnpivotedRows(
            DataRows source, ReportCells cells, Sheet sheet, List<Period> periods, int yearColumn, List<Row> sample) {
        this.source = source;
        this.cells = cells;
        this.origin = sheet.origin();
        this.scale = scale(sheet);
        this.periods = periods;
        this.yearColumn = yearColumn;
        this.measures = periods.stream().map(Period::measure).distinct().toList();
        this.byStart =
                periods.stream().collect(Collectors.groupingBy(Period::start, TreeMap::new, Collectors.toList()));
        for (int column = 0; column < source.headings().size(); column++) {
            sort(column, sample);
        }
        kept.forEach(column -> headings.add(source.headings().get(column)));
        headings.add(periodName());
        measures.forEach(measure ->
                headings.add((measure.isEmpty() ? "amount" : measure) + (scale.isEmpty() ? "" : "_" + scale)));
    }

    /** The scale that the title or the corner gives, or none. */
    private static String scale(Sheet sheet) {
        String words =
                String.join(" | ", sheet.titles()) + " | " + sheet.headings().get(0);
        return THOUSANDS.matcher(words).find()
                ? "thousands"
                : MILLIONS.matcher(words).find() ? "millions" : "";
    }

    /** A figure for the whole row would be counted once for each period, so only labels and codes are kept. */
    private void sort(int column, List<Row> sample) {
        if (column == yearColumn || periods.stream().anyMatch(period -> period.column() == column)) {
            return;
        }
        String heading = source.headings().get(column);
        List<Row> filled =
                sample.stream().filter(row -> !row.cell(column).isEmpty()).toList();
        List<Row> figures =
                filled.stream().filter(row -> cells.figure(row, column) != null).toList();
        boolean numeric = 2 * figures.size() > filled.size();
        boolean other = OTHER_FIGURE.matcher(heading).matches();
        boolean code = column < periods.get(0).column()
                && (column == 0
                        || figures.stream().allMatch(row -> row.cell(column).matches("\\d+")));
        if (!other && (numeric || filled.isEmpty()) && TOTAL.matcher(heading).matches() && !(code && column == 0)) {
            totals.add(column);
        } else if (!numeric || (code && !other) || ColumnProfile.namesCodes(heading.replace(' ', '_'))) {
            kept.add(column);
        } else {
            leftOut.add(Cells.quote(heading));
        }
    }

    private String periodName() {
        PeriodColumns.Length length = periods.get(0).length();
        boolean months = byStart.keySet().stream().allMatch(day -> day.getDayOfMonth() == 1);
        return length == PeriodColumns.Length.DATE && months ? "month" : Prose.hyphenated(length);
    }

    @Override
    public List<String> headings() {
        return headings;
    }

    @Override
    public @Nullable Row next() {
        while (ready.isEmpty()) {
            Row row = source.next();
            if (row == null) {
                return null;
            }
            totals.forEach(column -> check(row, column));
            byStart.forEach((start, columns) -> add(row, start, columns));
        }
        return ready.remove();
    }

    private void add(Row row, LocalDate start, List<Period> columns) {
        if (columns.stream().allMatch(period -> row.cell(period.column()).isEmpty())) {
            return;
        }
        IntStream values = measures.stream()
                .mapToInt(measure -> columns.stream()
                        .filter(period -> period.measure().equals(measure))
                        .mapToInt(Period::column)
                        .findFirst()
                        .orElse(-1));
        IntStream labels = IntStream.concat(kept.stream().mapToInt(column -> column), IntStream.of(Row.added(0)));
        ready.add(row.rearranged(
                IntStream.concat(labels, values).toArray(),
                List.of(start.plusYears(yearOf(row)).toString())));
    }

    private int yearOf(Row row) {
        if (yearColumn >= 0 && !row.cell(yearColumn).matches("\\d{4}")) {
            throw origin.mistake(row.line(), Cells.quote(row.cell(yearColumn)) + " is not a year. Correct it.");
        }
        return yearColumn < 0 ? 0 : Integer.parseInt(row.cell(yearColumn));
    }

    /** A total may be that of all the periods, or of a quarter, a half or a year of them. */
    private void check(Row row, int column) {
        BigDecimal printed = cells.figure(row, column);
        if (printed == null) {
            return;
        }
        Sums figures = Sums.of(row, source.headings().size(), cells);
        BigDecimal all = BigDecimal.ZERO;
        boolean agrees = false;
        String heading = source.headings().get(column);
        for (String measure : measures) {
            List<BigDecimal> own = periods.stream()
                    .filter(period -> period.measure().equals(measure))
                    .map(period -> figures.get(period.column()))
                    .toList();
            all = own.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
            agrees |= Sums.agree(printed, all) || isPart(printed, own, heading);
        }
        if (agrees) {
            agreement.agrees();
        } else {
            agreement.differs(
                    Cells.quote(cells.label(row)) + " on " + origin.at(row.line()) + " has " + row.cell(column)
                            + " under " + heading + ", and all its periods add up to " + all.toPlainString());
        }
    }

    private boolean isPart(BigDecimal printed, List<BigDecimal> figures, String heading) {
        boolean quarters = periods.get(0).length() == PeriodColumns.Length.QUARTER;
        int months = heading.matches("(?i).*Q[1-4].*") ? 3 : heading.matches("(?i).*\\bH[12].*") ? 6 : 12;
        int size = quarters ? months / 3 : months;
        return IntStream.rangeClosed(0, figures.size() - size)
                .mapToObj(
                        first -> figures.subList(first, first + size).stream().reduce(BigDecimal.ZERO, BigDecimal::add))
                .anyMatch(sum -> Sums.agree(printed, sum));
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(source.notes());
        List<LocalDate> starts = List.copyOf(byStart.keySet());
        notes.add("Turned " + Prose.count(periods.size(), "column") + " into rows"
                + (yearColumn < 0 ? ", dated from " + starts.get(0) + " to " + starts.get(starts.size() - 1) : "")
                + ".");
        if (!scale.isEmpty()) {
            notes.add("The sheet says that its figures are in " + scale
                    + ". They are stored as written, and the column's name says so.");
        }
        notes.addAll(agreement.notes());
        if (!leftOut.isEmpty()) {
            notes.add("Left out the figures under " + Prose.list(leftOut, "and")
                    + ", which would be counted once for each period.");
        }
        return notes;
    }

    @Override
    public List<Row> openings() {
        return List.of();
    }
}
