package dev.tieout;

import dev.tieout.internal.question.route.LabelReader;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A run of words in a heading or a sentence, with all that it may name. A word that names nothing has only its text.
 *
 * @param values dimension to the stored values that the words may be
 * @param periods every period that the words may be, by the usual calendar
 * @param fiscalPeriods the same by the fiscal calendar
 * @param yearless whether the words give no year, so that the periods are those of each year around the data
 */
public record Mention(
        String words,
        List<String> metrics,
        List<String> dimensions,
        Map<String, List<String>> values,
        List<Period> periods,
        List<Period> fiscalPeriods,
        boolean yearless) {

    /**
     * Cuts texts into mentions, with the names and periods that questions have. Words that count from today, such as
     * "last month", name nothing here, since a document has a date of its own. The function is for one thread.
     */
    public static Function<String, List<Mention>> reader(Gate gate) {
        LabelReader labels = labels(gate);
        return text -> gate.inFittingSnapshot(now -> labels.read(text));
    }

    /** The names and aliases of the metrics, and the values of each dimension that has few enough to list. */
    public static List<String> names(Gate gate) {
        return labels(gate).names();
    }

    private static LabelReader labels(Gate gate) {
        return gate.inFittingSnapshot(now -> new LabelReader(
                gate.registry(), now.reader().vocabulary(), now.reader().today()));
    }
}
