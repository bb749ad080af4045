package dev.tieout.runner.ingest.init.profile;

/** A value for the registry, with the evidence for it. */
public record Guess<T>(T value, String evidence) {}
