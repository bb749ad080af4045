package dev.tieout.internal.gate;

import dev.tieout.Binding;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.Objects;

/** Works out which control and period a question asks for. */
public final class QuestionReader {
    private QuestionReader() {}

    public static Reading read(Snapshot snapshot, Question question) {
        Period period = question.period() == null
                ? null
                : Period.parse(question.period(), snapshot.registry().calendar());
        if (question.metric() != null && question.controlSql() != null) {
            throw new BadInputException("Give a metric or a control, not both.");
        }
        if (question.metric() == null && question.controlSql() == null) {
            return new Reading(question, null, null, period, null, null, null, "", List.of(), List.of());
        }
        Metric metric = question.metric() == null ? null : snapshot.registry().metric(question.metric());
        ControlQuery control = metric == null
                ? snapshot.adhoc(Objects.requireNonNull(question.controlSql()))
                : snapshot.control(metric);
        return new Reading(
                question,
                Binding.of(metric == null ? null : metric.name(), period),
                control.control(),
                period,
                null,
                null,
                null,
                "",
                List.of(),
                List.of());
    }
}
