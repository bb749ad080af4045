package dev.tieout.runner.dashboard;

import dev.tieout.Answer;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.documents.listed.WrittenFigure;
import dev.tieout.documents.sheet.Amount;
import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A figure that was read off a picture, held against its control.
 *
 * @param control the control's own answer; null where none vouches for one figure
 */
public record PictureTieOut(
        String of,
        String shown,
        Outcome outcome,
        String sentence,
        @Nullable Answer control) {

    /** How the two compare. */
    public enum Outcome {
        AGREES,
        DIFFERS,
        NOT_TIED_OUT;

        public String title() {
            return this == NOT_TIED_OUT ? "Not tied" : Prose.capitalised(name().toLowerCase(Locale.ROOT));
        }
    }

    static PictureTieOut of(Gate gate, String subject, String shown) {
        String of = subject.replaceFirst("[?. ]+$", "");
        Reading reading = gate.read(Question.of(of));
        Metric metric = reading.control() == null ? null : reading.control().metric();
        if (metric == null || reading.label() != null) {
            return open(of, shown, reading.label() == null ? "No control fits it." : reading.reason());
        }
        Answer control = Harness.withoutModel(gate).ask(reading);
        List<List<@Nullable Object>> rows = control.rows().values();
        if (control.label() != Label.VERIFIED
                || rows.size() != 1
                || rows.get(0).size() != 1
                || !(rows.get(0).get(0) instanceof BigDecimal figure)) {
            return open(of, shown, "The control vouches for no single figure.");
        }
        List<Amount> readings = Stream.of(DecimalMark.POINT, DecimalMark.COMMA)
                .flatMap(mark -> Stream.ofNullable(WrittenFigure.read(shown, metric, mark)))
                .toList();
        if (readings.isEmpty()) {
            return open(of, shown, "That is not a figure.");
        }
        String gives = "The control gives " + Figures.format(figure, metric)
                + (control.provisional() ? ", which is provisional." : ".");
        Optional<String> objection = WrittenFigure.objection(readings.get(0), figure, metric);
        if (objection.isPresent()
                && readings.stream()
                        .anyMatch(other ->
                                WrittenFigure.objection(other, figure, metric).isEmpty())) {
            return open(of, shown, gives + " They agree only if the picture uses a decimal comma.");
        }
        String finding = objection
                .map(words -> words.replace("The claim", "The picture"))
                .orElse("They agree, to the precision shown.");
        return new PictureTieOut(
                of,
                shown,
                objection.isEmpty() ? Outcome.AGREES : Outcome.DIFFERS,
                opening(of, shown) + gives + " " + finding,
                control);
    }

    private static PictureTieOut open(String of, String shown, String why) {
        return new PictureTieOut(
                of, shown, Outcome.NOT_TIED_OUT, opening(of, shown) + why + " Do not rely on it.", null);
    }

    private static String opening(String of, String shown) {
        return "The picture was read as “" + shown + "” for “" + of + "”. ";
    }
}
