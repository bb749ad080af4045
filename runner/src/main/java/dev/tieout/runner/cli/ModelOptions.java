package dev.tieout.runner.cli;

import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Model;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.model.ModelSettings;
import dev.tieout.runner.model.Models;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a model is reached, and how often it may try. Which model is each command's own flag. */
final class ModelOptions {
    static final String LABEL = "PROVIDER:NAME";
    static final String PROVIDERS =
            "ollama:NAME, openai:NAME, anthropic:NAME, gemini:NAME, azure:DEPLOYMENT or scripted:FILE.";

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

    @Configurable
    @Option(names = "--model-context", paramLabel = "TOKENS", description = "Ollama's context. Default: 16384.")
    @Nullable
    Integer contextTokens;

    @Configurable
    @Option(
            names = "--reply-tokens",
            paramLabel = "TOKENS",
            description = "The most tokens of a reply, with its reasoning.")
    @Nullable
    Integer replyTokens;

    @Configurable
    @Option(
            names = "--temperature",
            paramLabel = "T",
            description = "Default: 0, or the model's own with --reasoning-effort.")
    @Nullable
    String temperature;

    @Configurable
    @Option(
            names = "--reasoning-effort",
            paramLabel = "LEVEL",
            description = "none, low, medium, high, or another that the model knows.")
    @Nullable
    String effort;

    @Configurable
    @Option(
            names = "--model-ca",
            paramLabel = "FILE",
            description = "A PEM file of the authorities that sign the model server's certificate.")
    @Nullable
    Path certificates;

    Model open(String spec, ProcessContext process) {
        return Models.open(spec, baseUrl, settings(), process.environment());
    }

    ModelSettings settings() {
        if (temperature != null && !temperature.matches("[01]?\\.\\d{1,4}|[01]|2(?:\\.0+)?")) {
            throw new BadInputException("--temperature takes a number from 0 to 2, such as 0.6.");
        }
        if (effort != null && !effort.matches("\\p{Alpha}{1,20}")) {
            throw new BadInputException("--reasoning-effort takes one word, such as none, low, medium or high.");
        }
        if (Objects.equals(contextTokens, 0) || Objects.equals(replyTokens, 0)) {
            throw new BadInputException("--model-context and --reply-tokens must be more than 0.");
        }
        return new ModelSettings(
                timeout,
                contextTokens,
                replyTokens,
                temperature == null ? null : new BigDecimal(temperature),
                effort == null ? null : effort.toLowerCase(Locale.ROOT),
                certificates);
    }

    Harness harness(Gate gate, @Nullable Model model) {
        Harness harness = model == null ? Harness.withoutModel(gate) : Harness.of(gate, model);
        return retries == null ? harness : harness.withRetries(retries);
    }
}
