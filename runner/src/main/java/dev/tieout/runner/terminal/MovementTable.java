package dev.tieout.runner.terminal;

import dev.tieout.Analysis;
import dev.tieout.internal.analyst.Phrases;
import dev.tieout.internal.ask.Figures;
import dev.tieout.registry.Metric;
import java.util.List;
import java.util.stream.Stream;

/** Prints figures before and after, with the change. */
final class MovementTable {
    private MovementTable() {}

    static void print(Screen screen, String heading, List<Analysis.Movement> movements) {
        boolean averages = movements.stream().anyMatch(movement -> movement.average() != null);
        Table table = new Table()
                .column(heading)
                .figures("Before")
                .figures("After")
                .figures("Change")
                .figures("%");
        if (averages) {
            table.figures("Four-week average");
        }
        for (Analysis.Movement movement : movements) {
            Metric metric = movement.metric();
            table.row(Stream.of(
                            movement.slice().isEmpty() ? Phrases.name(metric) : movement.slice(),
                            Figures.inTable(movement.before(), metric),
                            Figures.inTable(movement.after(), metric),
                            Phrases.hasChange(movement) ? Phrases.signed(movement.change(), metric) : "",
                            Figures.isPercent(metric) && movement.slice().isEmpty() ? "" : Phrases.percent(movement),
                            Figures.inTable(movement.average(), metric))
                    .limit(averages ? 6 : 5)
                    .map(Text::of)
                    .toList());
        }
        screen.blank();
        table.print(screen);
    }
}
