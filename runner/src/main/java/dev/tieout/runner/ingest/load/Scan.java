package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Cells;
import dev.tieout.documents.sheet.Row;
import dev.tieout.documents.sheet.Sheet;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One reading of a file, which profiles every cell, and may store the rows as it goes. */
final class Scan {
    private static final int BLOCK_ROWS = 250;
    private static final int BLOCK_WEIGHT = 1 << 20;
    private static final int MOST_LINES_NAMED = 10;

    /** A row, with what its cells can be. */
    static final class ReadRow {
        final Row row;
        final Entry[] entries;

        ReadRow(Row row, int width) {
            this.row = row;
            this.entries = new Entry[width];
        }
    }

    /** Takes the rows of data, a block at a time. */
    interface Sink {
        void add(List<ReadRow> block);
    }

    private final Sheet sheet;
    private final DataRows source;
    private final FileLayout layout;
    private final LoadRequest request;
    private final ColumnProfile[] profiles;
    private final TotalsRows totalsRows;
    private final Tally totals = new Tally();
    private final List<String> totalsLines = new ArrayList<>();
    private final Tally remarks = new Tally();
    private @Nullable Row footer;
    private long rows;

    Scan(Sheet sheet, FileLayout layout, LoadRequest request, @Nullable ExistingTable appendedTo) {
        this.sheet = sheet;
        this.source = layout.rows(sheet);
        this.layout = layout;
        this.request = request;
        this.profiles = Columns.profiles(source.headings(), request.choices(), appendedTo)
                .toArray(ColumnProfile[]::new);
        this.totalsRows = new TotalsRows(profiles.length);
    }

    void storeAs(ColumnPlan plan) {
        if (plan.columns().size() != profiles.length) {
            throw Loader.changed(request);
        }
        for (int column = 0; column < profiles.length; column++) {
            profiles[column].storeAs(plan.columns().get(column));
        }
    }

    /** Each step runs over a block of rows. As one loop, they cost the JIT compiler a large part of a load's time. */
    void read(long mostRows, Sink sink, Loader.Watcher watcher) {
        while (rows < mostRows) {
            List<ReadRow> block = nextBlock();
            if (block.isEmpty()) {
                refuseFooter();
                return;
            }
            for (int column = 0; column < profiles.length; column++) {
                readCells(block, column);
            }
            if (!layout.isReport() && request.choices().totals() != LoadChoices.Repeats.KEEP) {
                block.removeIf(this::isLeftOutAsTotal);
            }
            for (int column = 0; column < profiles.length; column++) {
                profileCells(block, column);
            }
            block.forEach(this::watchForRemark);
            sink.add(block);
            rows += block.size();
            watcher.reached(rows, sheet.progress());
        }
    }

    long rows() {
        return rows;
    }

    List<Row> openings() {
        return source.openings();
    }

    ColumnPlan plan() {
        return Planner.plan(List.of(profiles), layout.choices(), sheet.origin());
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>(sheet.notes());
        notes.addAll(source.notes());
        if (totals.any()) {
            notes.add("Left out " + Prose.count(totals.count(), "totals row") + ": " + String.join(", ", totalsLines)
                    + (totals.count() > totalsLines.size() ? " and more." : "."));
        }
        if (remarks.any()) {
            notes.add("Loaded " + Prose.count(remarks.count(), "row") + " with only one cell, such as "
                    + remarks.first(sheet.origin()) + ". --skip-lines leaves out rows that are not data.");
        }
        return notes;
    }

    private List<ReadRow> nextBlock() {
        List<ReadRow> block = new ArrayList<>(BLOCK_ROWS);
        int weight = 0;
        while (block.size() < BLOCK_ROWS && weight < BLOCK_WEIGHT) {
            Row row = source.next();
            if (row == null) {
                break;
            }
            block.add(new ReadRow(row, profiles.length));
            weight += row.weight();
        }
        return block;
    }

    private void readCells(List<ReadRow> block, int column) {
        for (ReadRow read : block) {
            read.entries[column] = profiles[column].read(read.row.cell(column), read.row.isStoredNumber(column));
        }
    }

    private void profileCells(List<ReadRow> block, int column) {
        for (ReadRow read : block) {
            profiles[column].add(read.row.line(), read.row.cell(column), read.entries[column]);
        }
    }

    private void watchForRemark(ReadRow read) {
        Row row = read.row;
        if (profiles.length > 2
                && row.filled() == 1
                && Arrays.stream(read.entries).anyMatch(entry -> entry.value == CellValue.Other.WORDS)) {
            remarks.add(row.line(), String.join("", row.cells()));
            footer = footer == null ? row : footer;
        } else {
            footer = null;
        }
    }

    private boolean isLeftOutAsTotal(ReadRow read) {
        boolean total = totalsRows.isTotal(read.row, read.entries);
        if (total) {
            leaveOutTotal(read.row);
        }
        return total;
    }

    private void leaveOutTotal(Row row) {
        String text = ReportCells.joined(row, " | ");
        if (request.choices().totals() == null) {
            throw sheet.origin()
                    .mistake(
                            row.line(),
                            Cells.quote(text) + " looks like a totals row, which would be counted twice in every sum."
                                    + " Leave such rows out with --totals skip, or load them with --totals keep.");
        }
        totals.add(row.line(), text);
        if (totalsLines.size() < MOST_LINES_NAMED) {
            totalsLines.add(sheet.origin().at(row.line()));
        }
    }

    private void refuseFooter() {
        if (footer != null && !request.sheet().padRows()) {
            throw sheet.origin()
                    .mistake(
                            footer.line(),
                            Cells.quote(String.join("", footer.cells())) + " looks like a note below the table."
                                    + " Leave it out with --skip-lines " + footer.line()
                                    + "-, or load it with --pad-rows.");
        }
    }
}
