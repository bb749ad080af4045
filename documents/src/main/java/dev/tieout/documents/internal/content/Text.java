package dev.tieout.documents.internal.content;

/**
 * A paragraph or a cell of a document.
 *
 * @param id the number by which its file finds it again, to mark it
 * @param at where a reader finds it: {@code P&L!B7}, {@code slide 2}
 */
public record Text(int id, String at, String words) {}
