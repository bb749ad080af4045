package dev.tieout.documents.sheet;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** The characters of a file that may be gzipped. */
final class CsvText extends Reader {
    /** More text has been read for one row than any real row has. */
    static final class RowTooLongException extends IOException {
        private static final long serialVersionUID = 1L;
    }

    static final int LONGEST_ROW = 4_000_000;
    static final int HEAD = 1 << 16;

    private final FileChannel file;
    private final BufferedReader text;
    private final char[] recent = new char[HEAD];
    private long position;
    private long sinceRowStart;

    private CsvText(FileChannel file, BufferedReader text) {
        this.file = file;
        this.text = text;
    }

    /** Starts after the byte-order mark, if there is one. */
    static CsvText open(Path path, boolean gzipped, Charset encoding, CodingErrorAction onBadBytes) throws IOException {
        FileChannel file = FileChannel.open(path);
        try {
            InputStream bytes = Channels.newInputStream(file);
            CharsetDecoder decoder =
                    encoding.newDecoder().onMalformedInput(onBadBytes).onUnmappableCharacter(onBadBytes);
            BufferedReader text = new BufferedReader(
                    new InputStreamReader(gzipped ? new GZIPInputStream(bytes, HEAD) : bytes, decoder));
            text.mark(1);
            if (text.read() != '\ufeff') {
                text.reset();
            }
            return new CsvText(file, text);
        } catch (IOException failure) {
            file.close();
            throw failure;
        }
    }

    /** The start of the text, which is still to be read afterwards. */
    String head() throws IOException {
        char[] head = new char[HEAD];
        text.mark(HEAD + 1);
        int length = 0;
        int read = 0;
        while (read >= 0 && length < HEAD) {
            length += read;
            read = text.read(head, length, HEAD - length);
        }
        text.reset();
        return new String(head, 0, length);
    }

    void startRow() {
        sinceRowStart = 0;
    }

    /** The number of spaces from a position that was read lately. The parser drops those outside quotes. */
    int spacesAt(long start) {
        int spaces = 0;
        while (position - start <= HEAD
                && start + spaces < position
                && recent[(int) ((start + spaces) % HEAD)] == ' ') {
            spaces++;
        }
        return spaces;
    }

    double progress() throws IOException {
        return (double) file.position() / Math.max(1, file.size());
    }

    /** The line of the first character that could not be decoded, in a text that was opened to replace those. */
    long firstBadLine() throws IOException {
        long line = 1;
        int previous = 0;
        for (int next = text.read(); next >= 0 && next != '\ufffd'; next = text.read()) {
            line += next == '\r' || (next == '\n' && previous != '\r') ? 1 : 0;
            previous = next;
        }
        return line;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        if (sinceRowStart > LONGEST_ROW) {
            throw new RowTooLongException();
        }
        int read = text.read(buffer, offset, length);
        sinceRowStart += read;
        for (int index = 0; index < read; index++) {
            recent[(int) (position++ % HEAD)] = buffer[offset + index];
        }
        return read;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
