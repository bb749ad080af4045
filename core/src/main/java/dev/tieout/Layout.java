package dev.tieout;

import dev.tieout.registry.Metric;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the columns and rows of a result mean, where they hold more than labels and one figure.
 *
 * @param columns one for each column of the rows
 * @param lines one for each row
 */
public record Layout(List<Column> columns, List<Line> lines) {

    /** What a column holds. */
    public enum Role {
        /** The line of a statement. */
        LINE,
        /** A period, spelled as {@code --period} takes it. */
        PERIOD,
        /** A value of a dimension. */
        GROUP,
        /** A figure that the one asked for is worked out from. */
        INPUT,
        /** The figure that was asked for. */
        FIGURE,
        /** The plan, the earlier figure or the other value's figure. The columns that follow compare with it. */
        BASE,
        /** The figure less the base. */
        CHANGE,
        /** That change as a percentage of the base. */
        PERCENT_CHANGE,
        /** "favourable", "unfavourable", or null where there is no variance. */
        EFFECT
    }

    /**
     * One column.
     *
     * @param heading in words, for a table
     * @param unit null where the column holds no figures, or where each line has its own
     */
    public record Column(
            String heading, Role role, @Nullable Unit unit) {}

    /**
     * One row.
     *
     * @param level how far it is indented, from 0
     * @param total whether it is a total or subtotal of other rows
     * @param unit that of its figure
     */
    public record Line(int level, boolean total, Unit unit) {}

    /**
     * How a figure is written.
     *
     * @param name a currency's code, "percent" or a noun
     */
    public record Unit(@Nullable String name, @Nullable Integer decimals) {
        /** A percentage, to one decimal. */
        public static final Unit PERCENT = new Unit("percent", 1);

        /** A metric's own. */
        public static Unit of(Metric metric) {
            return new Unit(metric.unit(), metric.decimals());
        }

        /** Whether its figures are percentages, which change by points. */
        public boolean isPercent() {
            return "percent".equalsIgnoreCase(name) || "%".equals(name);
        }
    }

    /** The place of the first column with this role; -1 if there is none. */
    public int indexOf(Role role) {
        return columns.stream().map(Column::role).toList().indexOf(role);
    }

    /** The unit of one cell. */
    public Unit unit(int row, int column) {
        return Objects.requireNonNullElse(
                columns.get(column).unit(), lines.get(row).unit());
    }
}
