package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Row;
import dev.tieout.documents.sheet.Sheet;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A plain table, without the opening and closing balances that a bank prints among its transactions. */
final class FlatRows implements DataRows {
    private static final int MOST_BALANCES = 10_000;

    private final Sheet sheet;
    private final ReportCells cells;
    private final int width;
    private final boolean keepsBalances;
    private final Deque<Row> ready = new ArrayDeque<>();
    private final List<Row> openings = new ArrayList<>();
    private final Tally balances = new Tally();
    private final Agreement agreement = new Agreement("closing balance");
    private @Nullable Row ahead;
    private @Nullable Row previous;

    /** The balance row that the sums start from. In a file with the newest row first, that is the closing one. */
    private @Nullable Row start;

    private Sums moved;

    FlatRows(Sheet sheet, ReportCells cells, boolean keepsBalances) {
        this.keepsBalances = keepsBalances;
        this.sheet = sheet;
        this.cells = cells;
        this.width = sheet.headings().size();
        this.moved = new Sums(width);
    }

    @Override
    public List<String> headings() {
        return sheet.headings();
    }

    @Override
    public @Nullable Row next() {
        while (ready.isEmpty()) {
            Row row = ahead == null ? sheet.nextOfAnyShape() : ahead;
            ahead = null;
            if (row == null) {
                return null;
            }
            if (keepsBalances || label(row).isEmpty()) {
                return data(row);
            }
            readBalances(row);
        }
        return data(ready.remove());
    }

    private Row data(Row row) {
        sheet.checkShape(row);
        if (start != null) {
            moved = moved.plus(Sums.of(row, width, cells));
        }
        previous = row;
        return row;
    }

    private void readBalances(Row first) {
        List<Row> run = new ArrayList<>(List.of(first));
        ahead = sheet.nextOfAnyShape();
        while (ahead != null && run.size() < MOST_BALANCES && label(ahead).equals(label(first))) {
            run.add(ahead);
            ahead = sheet.nextOfAnyShape();
        }
        if (isJournal(run)) {
            ready.addAll(run);
        } else {
            run.forEach(this::leaveOut);
        }
    }

    /** In a ledger, opening balances are posted by an entry that balances, and its lines are data like any other. */
    private boolean isJournal(List<Row> entry) {
        if (entry.size() == 1) {
            Row only = entry.get(0);
            return ReportCells.isOpening(label(only)) && (cancels(only, previous) || cancels(only, ahead));
        }
        Sums sums = entry.stream().map(row -> Sums.of(row, width, cells)).reduce(new Sums(width), Sums::plus);
        List<Integer> columns = entry.stream()
                .flatMap(row -> cells.figures(row).stream()
                        .filter(column -> Sums.of(row, width, cells).get(column).signum() != 0))
                .distinct()
                .toList();
        return columns.stream()
                .anyMatch(one -> sums.get(one).signum() == 0
                        || columns.stream()
                                .anyMatch(other -> sums.get(one).compareTo(sums.get(other)) == 0
                                        && differ(entry.get(0), one, other)));
    }

    private boolean differ(Row row, int one, int other) {
        Sums figures = Sums.of(row, width, cells);
        return figures.get(one).compareTo(figures.get(other)) != 0;
    }

    private boolean cancels(Row row, @Nullable Row other) {
        return other != null
                && !label(other).equals(label(row))
                && ReportCells.filled(row)
                        .anyMatch(c ->
                                ReportCells.isDate(row.cell(c)) && row.cell(c).equals(other.cell(c)))
                && headings().stream().noneMatch(ReportCells::mayNameBalance)
                && isJournal(List.of(row, other));
    }

    private void leaveOut(Row row) {
        boolean opens = ReportCells.isOpening(label(row));
        balances.add(row.line(), label(row));
        if (opens && openings.size() < MOST_BALANCES) {
            openings.add(row);
        }
        if (start != null && opens != ReportCells.isOpening(label(start))) {
            check(opens ? row : start, opens ? start : row);
            start = null;
        } else {
            start = row;
        }
        moved = new Sums(width);
    }

    private void check(Row opening, Row closing) {
        BigDecimal change = last(closing).subtract(last(opening));
        if (moved.netsTo(change)) {
            agreement.agrees();
        } else if (hasSigns()) {
            agreement.differs("on " + sheet.origin().at(closing.line()) + " the balance has changed by "
                    + change.toPlainString() + ", and no column of amounts adds up to that");
        }
    }

    /** Amounts beside a debit or credit mark cannot be added up here. */
    private boolean hasSigns() {
        return previous == null
                || previous.cells().stream()
                        .noneMatch(cell -> cell.matches("(?i)d|c|dr|cr|debit|credit|dbit|crdt|s|h"));
    }

    private BigDecimal last(Row row) {
        List<Integer> figures = cells.figures(row);
        return Sums.of(row, width, cells).get(figures.get(figures.size() - 1));
    }

    /** The words that make this row a balance, or none. */
    private String label(Row row) {
        for (int column = 0; column < row.size(); column++) {
            String cell = row.cell(column);
            if (ReportCells.startsLikeBalance(cell)) {
                boolean balance = ReportCells.isOpening(cell) || ReportCells.isClosing(cell);
                if (balance && IntStream.range(0, width).anyMatch(c -> cells.figure(row, c) != null)) {
                    return cell;
                }
            }
        }
        return "";
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (balances.any()) {
            notes.add("Left out " + Prose.count(balances.count(), "row") + " of opening or closing balances, such as "
                    + balances.first(sheet.origin()) + ". --as-is loads them as data.");
        }
        notes.addAll(agreement.notes());
        return notes;
    }

    @Override
    public List<Row> openings() {
        return openings;
    }
}
