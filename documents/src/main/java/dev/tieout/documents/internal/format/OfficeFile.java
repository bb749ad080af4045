package dev.tieout.documents.internal.format;

import dev.tieout.documents.internal.content.Document;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** An open workbook, document or deck. Reading it numbers its texts, and marks go by those numbers. */
interface OfficeFile extends AutoCloseable {
    Document read();

    /** Writes a copy with the marks. The file must have been read. */
    void write(List<Mark> marks, OutputStream out) throws IOException;

    @Override
    void close() throws IOException;
}
