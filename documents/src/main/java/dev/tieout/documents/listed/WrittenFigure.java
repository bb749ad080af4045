package dev.tieout.documents.listed;

import dev.tieout.documents.internal.words.Units;
import dev.tieout.documents.sheet.Amount;
import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.registry.Metric;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A figure in running text or on a chart, held to the same rule as a sheet's. */
public final class WrittenFigure {
    private WrittenFigure() {}

    /** The text as a claim, without the noun that a count may have. Null if it is no figure under this mark. */
    public static @Nullable Amount read(String text, Metric metric, DecimalMark mark) {
        Amount amount = Amount.parse(text, mark);
        return amount != null || metric.unit() == null
                ? amount
                : Amount.parse(text.replaceFirst("(?i) " + Pattern.quote(metric.unit()) + "$", ""), mark);
    }

    /** Why the claim is not the figure, to the precision that it is written in; empty if it is. */
    public static Optional<String> objection(Amount claim, BigDecimal figure, Metric metric) {
        return new ListedValue(claim, Units.NONE).objection(figure, metric, List.of());
    }
}
