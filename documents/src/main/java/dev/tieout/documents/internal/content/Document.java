package dev.tieout.documents.internal.content;

import java.util.List;

/**
 * A file's content.
 *
 * @param notes what could not be read, such as pictures
 */
public record Document(List<Block> blocks, List<String> notes) {}
