package dev.tieout.internal.warehouse;

import dev.tieout.registry.BadInputException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses the engine for a file or a JDBC URL. */
public final class Engines {
    private static final Pattern JDBC = Pattern.compile("(?is)(?:jdbc:(\\w+):|(\\w{2,})://)(.*)");

    private Engines() {}

    public static Engine of(String database, ZoneId zone) {
        Matcher url = JDBC.matcher(database);
        if (!url.matches()) {
            return new SqliteEngine(Path.of(database), zone);
        }
        if ("sqlite".equalsIgnoreCase(url.group(1))) {
            return new SqliteEngine(
                    Path.of(url.group(3).replaceFirst("^file:", "").replaceFirst("\\?.*", "")), zone);
        }
        throw new BadInputException("Tieout does not support " + Objects.requireNonNullElse(url.group(1), url.group(2))
                + " warehouses. Give a SQLite file, or a jdbc:sqlite: URL.");
    }
}
