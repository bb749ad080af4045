package dev.tieout.internal.warehouse;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.sqlite.SQLiteErrorCode;

/** Notices what SQLite does not: a file that is moved or copied over the one that it has open. */
final class SqliteFileMonitor {
    private static final String LOG = "-wal";

    private final Path file;
    private FileStamp opened = FileStamp.MISSING;
    private boolean openedFresh;
    private FileStamp reading = FileStamp.MISSING;
    private FileStamp log = FileStamp.MISSING;

    SqliteFileMonitor(Path file) {
        this.file = file;
    }

    /** SQLite would read the log of a file that is gone as the latest writes to the file in its place. */
    void beforeOpening() throws SQLException {
        FileStamp now = FileStamp.of(file);
        FileStamp logNow = FileStamp.ofLog(file, LOG);
        if (!now.isSameFile(opened)
                && logNow.size() > 0
                && !log.equals(FileStamp.MISSING)
                && logNow.isSameFile(log)
                && !logNow.changed().isAfter(now.changed())) {
            throw unreadable(
                    "it was replaced, and the old file's log, " + file.getFileName() + LOG + ", is still there");
        }
        opened = now;
        openedFresh = now.isFresh();
    }

    boolean isOutdated() {
        return openedFresh || !FileStamp.of(file).equals(opened);
    }

    /** Notes the file as a snapshot has it, and tells whether that is as it was opened. */
    boolean beginReading() {
        log = FileStamp.ofLog(file, LOG);
        reading = FileStamp.of(file);
        return reading.equals(opened);
    }

    boolean hasLog() {
        return !log.equals(FileStamp.MISSING);
    }

    /** A value that changes whenever the data may have. A log's stamp does not show when a write in it commits. */
    Object version(long dataVersion) {
        return openedFresh || log.size() > 0 || !reading.equals(opened) ? new Object() : List.of(reading, dataVersion);
    }

    /** Under a reader, SQLite itself writes to the file only from a log. */
    void requireNotOverwritten() throws SQLException {
        FileStamp now = FileStamp.of(file);
        if (now.isSameFile(reading)
                && !now.equals(reading)
                && FileStamp.ofLog(file, LOG).size() == 0
                && log.size() == 0) {
            throw unreadable("the file changed while it was being read");
        }
    }

    private static SQLException unreadable(String why) {
        return new SQLException(why, null, SQLiteErrorCode.SQLITE_IOERR.code);
    }
}
