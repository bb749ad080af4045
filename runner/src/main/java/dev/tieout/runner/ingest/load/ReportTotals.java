package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Cells;
import dev.tieout.documents.sheet.Row;
import dev.tieout.documents.sheet.Sheet;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up a report's rows by group, and holds them to the totals that it prints. */
final class ReportTotals {
    private static final int MOST_RECENT = 500;
    private static final int MOST_SECTIONS = 8;

    private final Sheet sheet;
    private final ReportCells cells;
    private final int width;
    private final Agreement agreement = new Agreement("total");
    private final Map<GroupOutline.Group, Sums> moved = new HashMap<>();
    private final Map<GroupOutline.Group, Sums> opened = new HashMap<>();
    private final List<GroupOutline.Group> sections = new ArrayList<>();

    /** The sum of all rows so far, as it stood before each of the latest ones. */
    private final Deque<Sums> recent = new ArrayDeque<>();

    private Sums all;

    ReportTotals(Sheet sheet, ReportCells cells) {
        this.sheet = sheet;
        this.cells = cells;
        this.width = sheet.headings().size();
        this.all = new Sums(width);
    }

    void add(Row row, GroupOutline.@Nullable Group group) {
        Sums figures = Sums.of(row, width, cells);
        recent.push(all);
        if (recent.size() > MOST_RECENT) {
            recent.removeLast();
        }
        all = all.plus(figures);
        for (GroupOutline.Group outer : enclosing(group)) {
            if (outer.parent == null && !moved.containsKey(outer)) {
                sections.add(outer);
            }
            moved.merge(outer, figures, Sums::plus);
        }
    }

    void addOpening(Row row, GroupOutline.@Nullable Group group) {
        enclosing(group).forEach(outer -> opened.merge(outer, Sums.of(row, width, cells), Sums::plus));
    }

    private static List<GroupOutline.Group> enclosing(GroupOutline.@Nullable Group group) {
        return Stream.iterate(group, Objects::nonNull, inner -> inner.parent).toList();
    }

    /** Checks a total that names its group. Some reports count the opening balance into it. */
    void check(Row total, GroupOutline.Group group) {
        Sums own = moved.getOrDefault(group, new Sums(width));
        record(total, own, fits(total, own) || fits(total, own.plus(opened.getOrDefault(group, new Sums(width)))));
    }

    /** Checks a total that does not say what it adds up. */
    void checkUnnamed(Row total, GroupOutline.@Nullable Group latest) {
        record(total, all, addsUp(total, latest));
    }

    /** Whether a row is the sum of a group that it ends, or of all the rows, or of the last few. */
    boolean addsUp(Row total, GroupOutline.@Nullable Group latest) {
        return fits(total, all)
                || enclosing(latest).stream().anyMatch(group -> fits(total, moved.getOrDefault(group, new Sums(width))))
                || recent.stream().anyMatch(before -> fits(total, all.minus(before)));
    }

    /** Whether a row is the first section plus or minus the others, as a profit is. */
    boolean combinesSections(Row row) {
        List<Sums> results = new ArrayList<>();
        for (GroupOutline.Group section : sections.subList(0, Math.min(sections.size(), MOST_SECTIONS))) {
            Sums own = moved.getOrDefault(section, new Sums(width));
            results = results.isEmpty()
                    ? List.of(own)
                    : results.stream()
                            .flatMap(before -> Stream.of(before.plus(own), before.minus(own)))
                            .toList();
        }
        return sections.size() > 1 && results.stream().anyMatch(result -> fits(row, result));
    }

    private void record(Row total, Sums sums, boolean agrees) {
        if (checkedColumns(total).isEmpty()) {
            return;
        }
        if (agrees) {
            agreement.agrees();
            return;
        }
        int column = misfits(total, sums).get(0);
        agreement.differs(
                Cells.quote(cells.label(total)) + " on " + sheet.origin().at(total.line()) + " has "
                        + total.cell(column) + " under " + sheet.headings().get(column) + ", and its rows add up to "
                        + sums.get(column).toPlainString());
    }

    private boolean fits(Row total, Sums sums) {
        return misfits(total, sums).isEmpty();
    }

    private List<Integer> misfits(Row total, Sums sums) {
        Sums printed = Sums.of(total, width, cells);
        return checkedColumns(total).stream()
                .filter(column -> !Sums.agree(printed.get(column), sums.get(column)))
                .toList();
    }

    /** A running balance and a percentage are not sums. */
    private List<Integer> checkedColumns(Row total) {
        return cells.figures(total).stream()
                .filter(column -> column < width
                        && !ReportCells.mayNameBalance(sheet.headings().get(column))
                        && !sheet.headings().get(column).contains("%")
                        && !total.cell(column).endsWith("%"))
                .toList();
    }

    /** Whether any figure of the row is other than zero. */
    boolean hasAmounts(Row row) {
        Sums figures = Sums.of(row, width, cells);
        return cells.figures(row).stream().map(figures::get).anyMatch(figure -> figure.compareTo(BigDecimal.ZERO) != 0);
    }

    List<String> notes() {
        return agreement.notes();
    }
}
