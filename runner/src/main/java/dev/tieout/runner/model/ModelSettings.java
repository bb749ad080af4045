package dev.tieout.runner.model;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the user chose about a model. Null leaves a setting to the provider's default.
 *
 * @param timeout the longest wait for one reply, with all its tries
 * @param replyTokens the most tokens of a reply, with its reasoning
 * @param effort in the provider's own words, such as low or high; "none" asks for no reasoning
 * @param certificates a PEM file of the authorities to trust, in place of Java's
 */
public record ModelSettings(
        Duration timeout,
        @Nullable Integer contextTokens,
        @Nullable Integer replyTokens,
        @Nullable BigDecimal temperature,
        @Nullable String effort,
        @Nullable Path certificates) {}
