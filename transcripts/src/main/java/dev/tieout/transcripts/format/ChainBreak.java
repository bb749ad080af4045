package dev.tieout.transcripts.format;

import org.jspecify.annotations.Nullable;

/**
 * A place where a transcript's hashes do not hold.
 *
 * @param position the question's place in the file, from 1; 0 for the file's own count and last hash
 * @param id null for the file's own count and last hash
 */
public record ChainBreak(int position, @Nullable String id, String message) {}
