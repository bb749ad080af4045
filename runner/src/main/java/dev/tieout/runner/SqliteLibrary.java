package dev.tieout.runner;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/** Takes the loading of SQLite's native library off the path of a short command. */
final class SqliteLibrary implements Runnable {
    private SqliteLibrary() {}

    /** The driver would unpack it anew on every start. */
    static void unpackInto(Path folder) throws IOException {
        String name = LibraryLoaderUtil.getNativeLibName();
        try (InputStream library = LibraryLoaderUtil.class.getResourceAsStream(
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
            Files.copy(Objects.requireNonNull(library, name), folder.resolve(name));
        }
    }

    /** Loads it while the flags are read. Only an unpacked one: an early exit would leave half a copy behind. */
    static void loadAhead() {
        if (System.getProperty("org.sqlite.lib.path") != null) {
            Thread loader = new Thread(new SqliteLibrary(), "sqlite-loader");
            loader.setDaemon(true);
            loader.start();
        }
    }

    @Override
    public void run() {
        try {
            SQLiteJDBCLoader.initialize();
            new SQLiteConfig().createConnection("jdbc:sqlite::memory:").close();
        } catch (Exception | LinkageError toldByTheCommandThatNeedsIt) {
            return;
        }
    }
}
