package dev.tieout.runner.cli;

import dev.tieout.Model;
import dev.tieout.runner.model.Models;
import dev.tieout.runner.model.VisionModel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --vision-model} flag. */
final class VisionOption {
    @Configurable
    @Option(
            names = "--vision-model",
            paramLabel = ModelOptions.LABEL,
            description = "The model that looks at pictures. Default: --model.")
    @Nullable
    String spec;

    /** Without the flag, the model that writes SQL. That model's --base-url is not given another provider's key. */
    @Nullable
    VisionModel open(
            @Nullable String writerSpec, @Nullable Model writer, ModelOptions options, ProcessContext process) {
        if (spec == null || spec.equals(writerSpec)) {
            return writer instanceof VisionModel same ? same : null;
        }
        boolean sameProvider =
                writerSpec == null || spec.regionMatches(true, 0, writerSpec, 0, writerSpec.indexOf(':') + 1);
        return Models.open(spec, sameProvider ? options.baseUrl : null, options.settings(), process.environment());
    }
}
