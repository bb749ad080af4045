package dev.tieout.runner.terminal;

import dev.tieout.Analysis;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import dev.tieout.text.Phrases;
import java.util.ArrayList;
import java.util.List;

/** Prints figures before and after, with the change. */
final class MovementTable {
    private MovementTable() {}

    static void print(Screen screen, String heading, List<Analysis.Movement> movements) {
        print(screen, movements, List.of(heading, "Before", "After", "Change"));
    }

    /** @param headings those of the names, the figures before and after, and the change */
    static void print(Screen screen, List<Analysis.Movement> movements, List<String> headings) {
        boolean averages = movements.stream().anyMatch(movement -> movement.average() != null);
        ScreenTable table = new ScreenTable().column(headings.get(0));
        headings.stream().skip(1).forEach(table::figures);
        // A percentage of a percentage would be read as points.
        boolean percents = movements.stream().anyMatch(movement -> !Figures.isPercent(movement.metric()));
        if (percents) {
            table.figures("%");
        }
        if (averages) {
            table.figures("Four-week average");
        }
        for (Analysis.Movement movement : movements) {
            Metric metric = movement.metric();
            List<String> cells = new ArrayList<>(List.of(
                    movement.slice().isEmpty() ? Phrases.name(metric) : movement.slice(),
                    Figures.inTable(movement.before(), metric),
                    Figures.inTable(movement.after(), metric),
                    Phrases.hasChange(movement) ? Phrases.signed(movement.change(), metric) : ""));
            if (percents) {
                cells.add(Figures.isPercent(metric) ? "" : Phrases.percent(movement));
            }
            if (averages) {
                cells.add(Figures.inTable(movement.average(), metric));
            }
            table.row(cells.stream().map(Text::of).toList());
        }
        screen.blank();
        table.print(screen);
    }
}
