package dev.tieout.internal.warehouse;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlite.Function;

/** The two functions that Tieout adds to its own SQLite connection. A proposed query may not call them. */
final class SqliteFunctions {
    private static final Pattern PLAIN_ISO = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(?:[ T][\\d:.]+)?");
    private static final Pattern ZONED = Pattern.compile(".{11}[\\d:.]+(?:Z|[-+]\\d\\d:\\d\\d)");
    private static final long FIRST_EPOCH_MILLI_SIZED = 100_000_000_000L;

    private SqliteFunctions() {}

    static String day(String column, Object sample) {
        boolean plain = PLAIN_ISO.matcher(sample.toString()).matches();
        return plain ? "substr(" + column + ", 1, 10)" : "tieout_day(" + column + ")";
    }

    /** A call into Java for each row is slow, so a whole number, which most keys are, is mixed in SQL. */
    static String draw(List<String> key, long seed) {
        String call = "tieout_draw(" + seed + ", " + String.join(", ", key) + ")";
        if (key.size() > 1) {
            return call;
        }
        String only = key.get(0);
        return "(CASE WHEN " + only + " = CAST(" + only + " AS INTEGER) THEN " + drawOnWholeNumber(only, seed)
                + " ELSE " + call + " END)";
    }

    /** Multiplicative hashing in 31 bits, which cannot overflow. */
    static String drawOnWholeNumber(String key, long seed) {
        int factor = new SplittableRandom(seed).nextInt(Integer.MAX_VALUE / 8, Integer.MAX_VALUE) | 1;
        return "((((" + key + " & " + Integer.MAX_VALUE + ") * " + factor + ") & " + Integer.MAX_VALUE + ") / "
                + (Integer.MAX_VALUE / 100 + 1) + ")";
    }

    static void register(Connection connection, ZoneId zone) throws SQLException {
        Function day = new Function() {
            @Override
            protected void xFunc() throws SQLException {
                String value = value_text(0);
                result(value == null ? null : dayOf(value, zone));
            }
        };
        Function draw = new Function() {
            @Override
            protected void xFunc() throws SQLException {
                long state = value_long(0);
                for (int index = 1; index < args(); index++) {
                    state = new SplittableRandom(state + Objects.hashCode(value_text(index))).nextLong();
                }
                result(Math.floorMod(state, 100));
            }
        };
        Function.create(connection, "tieout_day", day, 1, Function.FLAG_DETERMINISTIC);
        Function.create(connection, "tieout_draw", draw, -1, Function.FLAG_DETERMINISTIC);
    }

    /** The day of a moment with a zone, an epoch time, a 20251103 or a 2025-11; null for anything else. */
    private static @Nullable String dayOf(String value, ZoneId zone) {
        try {
            if (ZONED.matcher(value).matches()) {
                return OffsetDateTime.parse(value.replace(' ', 'T'))
                        .atZoneSameInstant(zone)
                        .toLocalDate()
                        .toString();
            } else if (value.matches("\\d{8}")) {
                return LocalDate.parse(value, DateTimeFormatter.BASIC_ISO_DATE).toString();
            } else if (value.matches("\\d{9,13}")) {
                long epoch = Long.parseLong(value);
                long millis = epoch < FIRST_EPOCH_MILLI_SIZED ? epoch * 1000 : epoch;
                return LocalDate.ofInstant(Instant.ofEpochMilli(millis), zone).toString();
            } else if (value.matches("\\d{4}-?\\d\\d")) {
                return LocalDate.parse(value.replace("-", "") + "01", DateTimeFormatter.BASIC_ISO_DATE)
                        .toString();
            }
            return PLAIN_ISO.matcher(value).matches() ? value.substring(0, 10) : null;
        } catch (DateTimeException e) {
            return null;
        }
    }
}
