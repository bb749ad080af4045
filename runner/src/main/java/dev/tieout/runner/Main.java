package dev.tieout.runner;

import dev.tieout.runner.cli.ProcessContext;
import dev.tieout.runner.cli.Tieout;
import dev.tieout.runner.terminal.Screen;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/** Connects the command line to this process. */
public final class Main {
    private static final int USUAL_COLUMNS = 80;

    private Main() {}

    public static void main(String[] arguments) {
        // Looking for a logger would open every jar.
        System.setProperty("slf4j.provider", "org.slf4j.nop.NOPServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "WARN");
        // No flag needs the converters that picocli finds by reflection, which is slow.
        System.setProperty("picocli.converters.excludes", ".*");
        // Looking for Groovy would open every jar.
        System.setProperty("picocli.disable.closures", "true");
        // Charts are drawn off screen, whatever DISPLAY says.
        System.setProperty("java.awt.headless", "true");
        if (System.getenv("TIEOUT_DEBUG") != null) {
            DebugLog.print();
        }
        // System.out would swallow the error that tells of a closed pipe or a full disk.
        ProcessContext process = new ProcessContext(
                System.in,
                screen("out", new FileOutputStream(FileDescriptor.out)),
                screen("err", new FileOutputStream(FileDescriptor.err)).expendable(),
                System.getenv(),
                Path.of(""));
        if (process.err().isTerminal()) {
            WarehouseProgress.showOn(process.err());
        }
        System.exit(Tieout.run(process, arguments));
    }

    /** The launcher says which streams are terminals, which Java cannot tell. */
    private static Screen screen(String name, OutputStream stream) {
        if (!System.getProperty("tieout.terminals", "").contains(name)) {
            return Screen.plain(stream);
        }
        int columns = Integer.getInteger("tieout.columns", 0);
        return Screen.terminal(stream, columns > 0 ? columns : USUAL_COLUMNS, System.getenv());
    }
}
