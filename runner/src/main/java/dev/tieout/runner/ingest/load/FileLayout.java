package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Cells;
import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.documents.sheet.Row;
import dev.tieout.documents.sheet.Sheet;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.ingest.load.PeriodColumns.Period;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a file is laid out: as a plain table, or as a report with groups down or periods across. */
final class FileLayout {
    private static final int SAMPLE_ROWS = 300;
    private static final int SAMPLE_WEIGHT = 4 << 20;
    private static final Pattern YEAR = Pattern.compile("(?<!\\d)(?:19|20)\\d\\d(?!\\d)");

    private final LoadChoices choices;
    private final LoadChoices.Report report;
    private final List<Row> sample = new ArrayList<>();
    private final ReportCells cells;
    private final @Nullable DecimalMark proved;
    private final boolean dated;
    private final GroupOutline outline;
    private final List<String> notes = new ArrayList<>();
    private List<Period> periods;
    private int yearColumn = -1;

    private FileLayout(Sheet sheet, LoadChoices choices) {
        this.choices = choices;
        this.report = choices.report();
        for (int weight = 0; sample.size() < SAMPLE_ROWS && weight < SAMPLE_WEIGHT; ) {
            Row row = sheet.nextOfAnyShape();
            if (row == null) {
                break;
            }
            sample.add(row);
            weight += row.weight();
        }
        this.periods = PeriodColumns.find(sheet.headings(), choices);
        int forPoint = report.unpivot() && choices.decimal() == null
                ? rowsThatAddUp(DecimalMark.POINT) - rowsThatAddUp(DecimalMark.COMMA)
                : 0;
        this.proved = forPoint == 0 ? null : forPoint > 0 ? DecimalMark.POINT : DecimalMark.COMMA;
        this.cells = ReportCells.of(sample, proved == null ? choices.decimal() : proved);
        this.dated = !report.unpivot()
                && sample.stream()
                        .anyMatch(row ->
                                ReportCells.hasDate(row) && !cells.figures(row).isEmpty());
        this.outline = new GroupOutline(
                cells,
                sheet.headings(),
                dated,
                report.unpivot() ? periods.stream().map(Period::column).toList() : List.of());
    }

    static FileLayout of(LoadRequest request, @Nullable ExistingTable appendedTo) {
        try (Sheet sheet = Sheet.open(request.file(), request.sheet())) {
            FileLayout layout = new FileLayout(sheet, request.choices());
            if (!layout.report.asIs() && !layout.continuesAcross(sheet, appendedTo)) {
                layout.read(sheet);
            }
            return layout;
        }
    }

    /** A table that already has these periods as its columns takes more rows of the same layout. */
    private boolean continuesAcross(Sheet sheet, @Nullable ExistingTable table) {
        return table != null
                && !isReport()
                && !periods.isEmpty()
                && table.column(SqlNames.columns(sheet.headings())
                                .get(periods.get(0).column()))
                        .isPresent();
    }

    /** 900 and 18,000 reach their row's total under only one decimal mark. */
    private int rowsThatAddUp(DecimalMark mark) {
        ReportCells read = new ReportCells(mark);
        List<Integer> columns = periods.stream().map(Period::column).toList();
        int rows = 0;
        for (Row row : sample) {
            Sums figures = Sums.of(row, row.size(), read);
            BigDecimal sum = columns.stream().map(figures::get).reduce(BigDecimal.ZERO, BigDecimal::add);
            boolean total = read.figures(row).stream()
                    .anyMatch(column ->
                            !columns.contains(column) && figures.get(column).compareTo(sum) == 0);
            rows += total && sum.signum() != 0 ? 1 : 0;
        }
        return rows;
    }

    /** The user's choices, with the decimal mark that the totals prove. */
    LoadChoices choices() {
        return proved == null
                ? choices
                : new LoadChoices(
                        proved,
                        choices.dates(),
                        choices.yearsFrom(),
                        choices.totals(),
                        choices.types(),
                        choices.nulls(),
                        report,
                        choices.overlap());
    }

    /** The rows that a report gives have had their totals and footers taken out. */
    boolean isReport() {
        return report.groups() != null || report.unpivot() || report.fillDown();
    }

    private void read(Sheet sheet) {
        sample.forEach(outline::add);
        for (Row row = isReport() ? sheet.nextOfAnyShape() : null; row != null; row = sheet.nextOfAnyShape()) {
            outline.add(row);
        }
        outline.finish();
        if (report.unpivot()) {
            datePeriods(sheet);
        } else {
            refuseReport(sheet);
        }
        String groups = report.groups();
        if (groups != null && outline.depth() == 0 && ReportRows.columnNamed(sheet.headings(), groups) < 0) {
            throw new BadInputException(sheet.origin().name() + " has no heading rows to carry down, and no column "
                    + Cells.quote(groups) + " to fill. Load it without --groups.");
        }
    }

    private void refuseReport(Sheet sheet) {
        boolean across = periods.size() > (periods.stream().allMatch(Period::hasYear) ? 1 : 2)
                && periods.get(0).length() != PeriodColumns.Length.YEAR;
        if (across) {
            boolean yearless = !periods.get(0).hasYear() && !findsYear(sheet);
            throw new LayoutException(
                    sheet.origin().name() + " has its periods across, from " + heading(sheet, 0) + " to "
                            + heading(sheet, periods.size() - 1) + ", and no question could choose among them.",
                    yearless ? "--unpivot --year YEAR" : "--unpivot");
        }
        boolean fills = outline.hasLaterLines() && !report.fillDown();
        GroupOutline.Group first = outline.evidence();
        if (first != null && report.groups() == null) {
            throw new LayoutException(
                    sheet.origin().name() + " is a grouped report: " + Cells.quote(first.name) + " on "
                            + sheet.origin().at(first.line) + " is a heading for the rows below it.",
                    "--groups " + (dated ? "account" : "section") + (fills ? " --fill-down" : ""));
        }
        if (fills) {
            throw new LayoutException(
                    sheet.origin().name() + " has a date only on the first line of each entry, so no period would hold"
                            + " the others.",
                    "--fill-down");
        }
    }

    private String heading(Sheet sheet, int period) {
        return Cells.quote(sheet.headings().get(periods.get(period).column()));
    }

    private void datePeriods(Sheet sheet) {
        if (periods.isEmpty()) {
            throw new BadInputException("--unpivot needs headings that are periods, such as Jan 2026, 2026-01-31 or"
                    + " Q1 2026. Those of " + sheet.origin().name() + " are "
                    + Cells.quote(String.join(", ", sheet.headings()))
                    + ". If the periods are on another line, give --header-line N.");
        }
        if (!periods.stream().allMatch(Period::hasYear) && !findsYear(sheet)) {
            throw new BadInputException(sheet.origin().name() + " does not say which year " + heading(sheet, 0)
                    + " is in. Give it with --year, as in --year 2026.");
        }
        PeriodColumns.refuseRepeats(periods, sheet.headings());
    }

    /** From the flag, another heading, a column of years, or a title that names one year for a sheet from January. */
    private boolean findsYear(Sheet sheet) {
        Integer year = report.year();
        List<String> titled = YEAR.matcher(String.join(" ", sheet.titles()))
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        if (year == null && periods.get(0).hasYear()) {
            year = periods.get(0).start().getYear();
        } else if (year == null && periods.get(0).start().getMonthValue() == 1) {
            yearColumn = ReportRows.columnNamed(sheet.headings(), "year");
            yearColumn = yearColumn < periods.get(0).column() ? yearColumn : -1;
            if (yearColumn >= 0) {
                return true;
            }
            if (titled.size() == 1) {
                year = Integer.valueOf(titled.get(0));
                notes.add("Took the year " + year + " from the title. --year gives another.");
            }
        }
        periods = year == null ? periods : PeriodColumns.inYear(periods, year);
        return year != null;
    }

    DataRows rows(Sheet sheet) {
        if (!isReport()) {
            return new FlatRows(sheet, cells, report.asIs() || !dated);
        }
        @Nullable String groups = report.groups();
        String unused = ReportRows.columnNamed(sheet.headings(), "section") < 0 ? "section" : "report_section";
        DataRows rows = new ReportRows(sheet, cells, outline, Objects.requireNonNullElse(groups, unused), choices);
        return report.unpivot() ? new UnpivotedRows(rows, cells, sheet, periods, yearColumn, sample) : rows;
    }

    /** The headings that are kept in a table of their own. */
    Collection<GroupOutline.Group> groups() {
        return report.groups() == null || report.unpivot() ? List.of() : outline.groups();
    }

    List<String> notes() {
        return notes;
    }
}
