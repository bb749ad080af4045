package dev.tieout.results;

import dev.tieout.Binding;
import dev.tieout.Control;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.registry.Period;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the reading of a question that is already bound. */
public final class Readings {
    private Readings() {}

    public static Reading bound(
            Question question, Binding binding, @Nullable Control control, @Nullable Period covered) {
        return new Reading(question, binding, control, binding.period(), null, covered, null, "", List.of(), List.of());
    }
}
