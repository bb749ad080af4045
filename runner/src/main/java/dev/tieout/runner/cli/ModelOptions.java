package dev.tieout.runner.cli;

import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Model;
import dev.tieout.runner.model.Models;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a model is reached, and how often it may try. Which model is each command's own flag. */
final class ModelOptions {
    static final String LABEL = "PROVIDER:NAME";
    static final String PROVIDERS = "ollama:NAME, openai:NAME, anthropic:NAME, gemini:NAME or scripted:FILE.";

    @Configurable
    @Option(
            names = "--base-url",
            paramLabel = "URL",
            description = "Where the model's server is, if not the usual place.")
    @Nullable
    String baseUrl;

    @Configurable
    @Option(
            names = "--model-timeout",
            paramLabel = "SECONDS",
            description = "How long to wait for a reply. Default: 120.")
    Duration timeout = Duration.ofMinutes(2);

    @Configurable
    @Option(names = "--retries", paramLabel = "N", description = "Further attempts after a rejected one. Default: 3.")
    @Nullable
    Integer retries;

    Model open(String spec, ProcessContext process) {
        return Models.open(spec, baseUrl, timeout, process.environment());
    }

    Harness harness(Gate gate, @Nullable Model model) {
        Harness harness = model == null ? Harness.withoutModel(gate) : Harness.of(gate, model);
        return retries == null ? harness : harness.withRetries(retries);
    }
}
