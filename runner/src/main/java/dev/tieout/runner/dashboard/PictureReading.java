package dev.tieout.runner.dashboard;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Answer;
import dev.tieout.transcripts.format.Json;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What came of showing a question and its pictures to a vision model.
 *
 * @param entry the exchange as a transcript holds it, which is also the answer where nothing was restated
 * @param restated null where the model asked back, or gave nothing of use
 */
public record PictureReading(
        Answer entry, String chart, @Nullable String restated, List<PictureTieOut> figures) {

    /** The controls' answers, to record as slices so that they replay. */
    public List<Answer> controls() {
        return figures.stream()
                .flatMap(figure -> Stream.ofNullable(figure.control()))
                .toList();
    }

    public ObjectNode json(String id) {
        ObjectNode node = Json.object()
                .put("id", id)
                .put("question", entry.reading().question().text())
                .put("chart", chart)
                .put("restated", restated);
        ArrayNode list = node.putArray("figures");
        for (PictureTieOut figure : figures) {
            list.addObject()
                    .put("of", figure.of())
                    .put("shown", figure.shown())
                    .put("outcome", figure.outcome().name().toLowerCase(Locale.ROOT))
                    .put("sentence", figure.sentence());
        }
        return node;
    }
}
