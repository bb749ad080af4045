package dev.tieout.transcripts.internal.replay;

import org.jspecify.annotations.Nullable;

/**
 * How a result differs from its record.
 *
 * @param inWords the rest of a sentence that starts with whose result it is
 */
record Move(@Nullable Object was, @Nullable Object now, String inWords) {}
