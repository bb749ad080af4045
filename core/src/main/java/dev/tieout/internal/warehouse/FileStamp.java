package dev.tieout.internal.warehouse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What changes when a file is written to or replaced. The file is not opened: closing it would drop our locks on it. */
record FileStamp(@Nullable Object identity, Instant changed, long size) {
    static final FileStamp MISSING = new FileStamp(null, Instant.EPOCH, 0);

    private static final Duration FINE_TICK = Duration.ofMillis(20);
    private static final Duration COARSE_TICK = Duration.ofSeconds(2);

    static FileStamp of(Path file) {
        // A copy can keep the time of modification, but not the time of the last change.
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        String time = unix ? "ctime" : "lastModifiedTime";
        try {
            Map<String, Object> seen = Files.readAttributes(file, (unix ? "unix:" : "") + "fileKey,size," + time);
            FileTime changed = (FileTime) Objects.requireNonNull(seen.get(time));
            return new FileStamp(
                    seen.get("fileKey"), changed.toInstant(), (Long) Objects.requireNonNull(seen.get("size")));
        } catch (IOException missing) {
            return MISSING;
        }
    }

    /** The stamp of the log that an engine keeps beside a file, or beside the target of a link. */
    static FileStamp ofLog(Path file, String suffix) {
        try {
            return of(Path.of(file.toRealPath() + suffix));
        } catch (IOException missing) {
            return MISSING;
        }
    }

    boolean isSameFile(FileStamp other) {
        return Objects.equals(identity, other.identity);
    }

    /** Whether the file system's clock may not have moved on yet, so that another write would leave the same stamp. */
    boolean isFresh() {
        Duration tick = changed.get(ChronoField.NANO_OF_SECOND) == 0 ? COARSE_TICK : FINE_TICK;
        return Duration.between(changed, Instant.now()).abs().compareTo(tick) < 0;
    }
}
