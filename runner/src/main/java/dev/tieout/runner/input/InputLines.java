package dev.tieout.runner.input;

import dev.tieout.registry.BadInputException;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Reads a line at a time. It never waits for more than that line, nor holds more of it than the limit. */
public final class InputLines implements AutoCloseable {
    private final InputSource source;
    private final InputStream stream;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private int number;
    private boolean endedWithReturn;
    private boolean inLongLine;

    public InputLines(InputSource source, InputStream standardInput) {
        this.source = source;
        try {
            this.stream = new BufferedInputStream(source.open(standardInput));
        } catch (IOException failure) {
            throw source.unreadable(failure);
        }
    }

    /** Moves to the next line that is not blank, if there is one. */
    public boolean advance() {
        try {
            while (readLine()) {
                if (inLongLine || !line.toString(StandardCharsets.UTF_8).matches("\\x{FEFF}?\\s*")) {
                    return true;
                }
            }
            return false;
        } catch (IOException failure) {
            throw source.unreadable(failure);
        }
    }

    /** Counted from 1. */
    public int number() {
        return number;
    }

    /** This line. One that is too long is refused here, with the advice, so that the next can still be read. */
    public byte[] current(String advice) {
        if (inLongLine) {
            throw new BadInputException(
                    "The line is over the limit of " + InputSource.MOST_MEGABYTES + " MB." + advice);
        }
        return line.toByteArray();
    }

    private boolean readLine() throws IOException {
        line.reset();
        number++;
        int next = stream.read();
        if (inLongLine) {
            while (!endsLine(next)) {
                next = stream.read();
            }
            endedWithReturn = next == '\r';
            next = stream.read();
        }
        if (next == '\n' && endedWithReturn) {
            next = stream.read();
        }
        for (; !endsLine(next) && line.size() < InputSource.MOST_BYTES; next = stream.read()) {
            line.write(next);
        }
        inLongLine = !endsLine(next);
        endedWithReturn = next == '\r';
        return next != -1 || line.size() > 0;
    }

    private static boolean endsLine(int next) {
        return next == -1 || next == '\n' || next == '\r';
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException failure) {
            throw source.unreadable(failure);
        }
    }
}
