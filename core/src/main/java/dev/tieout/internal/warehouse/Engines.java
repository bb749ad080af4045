package dev.tieout.internal.warehouse;

import dev.tieout.registry.BadInputException;
import dev.tieout.text.Inputs;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses the engine for a file or a URL. */
public final class Engines {
    private static final Pattern URL = Pattern.compile("(?is)\\s*(?:jdbc:([\\w+-]+):|([\\w+-]{2,}):(?=//))(.*)");

    private Engines() {}

    public static Engine of(String database, ZoneId zone) {
        return of(database, zone, System.getenv());
    }

    static Engine of(String database, ZoneId zone, Map<String, String> environment) {
        Matcher url = URL.matcher(database);
        if (!url.matches()) {
            if (Inputs.holdsLogin(database)) {
                throw new BadInputException("The warehouse is neither a file nor a URL. Write it as"
                        + " jdbc:postgresql://HOST:PORT/DATABASE?user=NAME, or likewise jdbc:trino:, and put the"
                        + " password in " + ServerUrl.PASSWORD_VARIABLE + ".");
            }
            Path file = Path.of(database);
            return DuckDbEngine.claims(file) ? new DuckDbEngine(file, zone, environment) : new SqliteEngine(file, zone);
        }
        String scheme = Objects.requireNonNullElse(url.group(1), url.group(2)).toLowerCase(Locale.ROOT);
        String rest = url.group(3).strip();
        return switch (scheme) {
            case "sqlite" -> new SqliteEngine(file(rest), zone);
            case "duckdb" -> new DuckDbEngine(file(rest.replaceFirst("(?s);.*", "")), zone, environment);
            case "postgresql", "postgres" -> new PostgresEngine(ServerUrl.parse("postgresql", rest, environment), zone);
            case "trino" -> new TrinoEngine(ServerUrl.parse("trino", rest, environment), zone);
            default ->
                throw new BadInputException("Tieout does not support " + scheme
                        + " warehouses. Give a SQLite or DuckDB file, or a jdbc:postgresql: or jdbc:trino: URL.");
        };
    }

    private static Path file(String address) {
        return Path.of(address.replaceFirst("^file:", "").replaceFirst("(?s)\\?.*", ""));
    }
}
