package dev.tieout.runner.serve;

import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.runner.answer.LiveGate;
import dev.tieout.runner.model.VisionModel;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the server answers with.
 *
 * @param writer the name of the model that writes SQL; null where the controls answer alone
 */
public record Backend(
        LiveGate gate,
        Function<Gate, Harness> harness,
        @Nullable String writer,
        @Nullable VisionModel vision) {}
