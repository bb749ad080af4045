package dev.tieout.internal.draft;

/** A value for the registry, with the evidence for it. */
record Guess<T>(T value, String evidence) {}
