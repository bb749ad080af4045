package dev.tieout.results;

import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Label;
import dev.tieout.Layout;
import dev.tieout.Layout.Role;
import dev.tieout.Rows;
import dev.tieout.internal.control.MetricRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the figures out of a control's result, with or without a layout. */
public final class ResultRows {
    private static final Set<Role> LABELS = Set.of(Role.LINE, Role.PERIOD, Role.GROUP);

    private ResultRows() {}

    /** The labels and the one figure of each row, without inputs, comparisons or the totals of a breakdown. */
    public static Rows bare(Rows rows) {
        return bare(rows, Role.FIGURE);
    }

    /** As {@link #bare(Rows)}, with another column as the figure. */
    public static Rows bare(Rows rows, Role figure) {
        Layout layout = rows.layout();
        if (layout == null) {
            return rows;
        }
        List<Integer> kept = new ArrayList<>(labelColumns(layout));
        kept.add(layout.indexOf(figure));
        List<List<@Nullable Object>> values = new ArrayList<>();
        for (int row = 0; row < rows.values().size(); row++) {
            if (!layout.lines().get(row).total() || layout.indexOf(Role.LINE) >= 0) {
                List<@Nullable Object> cells = new ArrayList<>();
                for (int column : kept) {
                    cells.add(rows.values().get(row).get(column));
                }
                values.add(cells);
            }
        }
        return new Rows(kept.stream().map(rows.columns()::get).toList(), values, rows.cut());
    }

    public static List<Integer> labelColumns(Layout layout) {
        return IntStream.range(0, layout.columns().size())
                .filter(index -> LABELS.contains(layout.columns().get(index).role()))
                .boxed()
                .toList();
    }

    /** Whether the figures of an answer's groups may be summed, as those of a ratio or a distinct count may not. */
    public static boolean addUp(Answer answer) {
        Binding binding = answer.reading().binding();
        return answer.label() == Label.VERIFIED
                && binding != null
                && binding.statement() == null
                && binding.calculation().percentOf() == null
                && answer.caveats().stream().noneMatch(caveat -> caveat.endsWith(MetricRun.NOT_ADDITIVE));
    }
}
