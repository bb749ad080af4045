package dev.tieout.runner.answer;

import dev.tieout.Gate;
import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** The gate of a command that keeps running. It is opened again whenever a file that it was made from has changed. */
public final class LiveGate implements AutoCloseable {
    private final List<Path> files;
    private final Supplier<Gate> opener;
    private Version current;

    /** The registry no longer loads. Nothing is verified against the one that did. */
    public static final class UnloadedException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        UnloadedException(BadInputException cause) {
            super(
                    "The registry no longer loads, so nothing is answered until it is mended. " + cause.getMessage(),
                    cause);
        }
    }

    /** A gate stays open until it is replaced and its last request has ended. */
    private static final class Version {
        final Gate gate;
        final List<ByteBuffer> contents;
        final AtomicInteger users = new AtomicInteger(1);

        Version(List<ByteBuffer> contents, Gate gate) {
            this.contents = contents;
            this.gate = gate;
        }

        void release() {
            if (users.decrementAndGet() == 0) {
                gate.close();
            }
        }
    }

    public LiveGate(List<Path> files, Supplier<Gate> opener) {
        this.files = files;
        this.opener = opener;
        this.current = new Version(contents(files), opener.get());
    }

    /** Does the work on the gate of the files as they are now. */
    public <T> T with(Function<Gate, T> work) {
        Version version = acquire();
        try {
            return work.apply(version.gate);
        } finally {
            version.release();
        }
    }

    private synchronized Version acquire() {
        List<ByteBuffer> contents = contents(files);
        if (!contents.equals(current.contents)) {
            Version old = current;
            try {
                current = new Version(contents, opener.get());
            } catch (BadInputException unloaded) {
                throw new UnloadedException(unloaded);
            }
            old.release();
        }
        current.users.incrementAndGet();
        return current;
    }

    /** The bytes themselves, since a quick edit can leave a file's time and size as they were. */
    private static List<ByteBuffer> contents(List<Path> files) {
        List<ByteBuffer> contents = new ArrayList<>();
        for (Path file : files) {
            try {
                contents.add(ByteBuffer.wrap(Files.readAllBytes(file)));
            } catch (IOException unreadable) {
                // Opening the gate gives the reason.
                return List.of();
            }
        }
        return contents;
    }

    @Override
    public synchronized void close() {
        current.release();
    }
}
