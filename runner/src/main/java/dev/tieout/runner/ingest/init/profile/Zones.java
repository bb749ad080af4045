package dev.tieout.runner.ingest.init.profile;

import dev.tieout.text.Prose;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the clock for times that carry an offset from UTC. */
public final class Zones {
    private static final Pattern OFFSET = Pattern.compile(".*\\d:\\d\\d[\\d:.]*(Z|[-+]\\d\\d:\\d\\d)");

    /** Many zones share their offsets, so the best known come first. */
    private static final List<String> LIKELY = List.of(
            "America/New_York",
            "America/Chicago",
            "America/Denver",
            "America/Los_Angeles",
            "Europe/London",
            "Europe/Berlin",
            "Europe/Athens",
            "Australia/Sydney",
            "Pacific/Auckland");

    private Zones() {}

    public static void guess(List<TableProfile> all, Profiler profiler, DraftContents contents) {
        List<TableProfile> zoned = new ArrayList<>();
        List<OffsetDateTime> moments = new ArrayList<>();
        for (TableProfile profile : all) {
            Column time = profile.time == null || profile.imported ? null : profile.time.value();
            if (time != null
                    && profiler.isText(profile, time)
                    && OFFSET.matcher(String.valueOf(time.most())).matches()) {
                zoned.add(profile);
                moments.addAll(extremes(profile, time, profiler));
            } else if (time != null && Naming.snake(time.name()).matches("(?:.*_)?(?:utc|gmt)(?:_.*)?")) {
                profile.doubts.add(
                        time.name() + " is in UTC, and so are the days. The books may keep another time zone.");
            }
        }
        if (moments.isEmpty()) {
            return;
        }
        Set<String> offsets = moments.stream()
                .map(moment -> moment.getOffset().getId())
                .collect(Collectors.toCollection(TreeSet::new));
        String written = "The times have the offset "
                + Prose.list(List.copyOf(offsets), "or").replace("Z", "+00:00");
        Optional<String> zone = Stream.of(
                        offsets.equals(Set.of("Z")) ? Stream.of("UTC") : Stream.<String>empty(),
                        offsets.size() == 1 ? offsets.stream() : LIKELY.stream(),
                        new TreeSet<>(ZoneId.getAvailableZoneIds()).stream())
                .flatMap(Function.identity())
                .filter(name -> moments.stream()
                        .allMatch(moment -> ZoneId.of(name)
                                .getRules()
                                .getOffset(moment.toInstant())
                                .equals(moment.getOffset())))
                .findFirst();
        zone.ifPresent(name -> contents.timezone = new Guess<>(name, written + ", as this zone has on those days."));
        String doubt = written
                + zone.map(name -> ". Days are taken by that clock, in the time zone " + name + ".")
                        .orElse(", which no one time zone has. Each row is dated by its own clock.");
        zoned.forEach(profile -> profile.doubts.add(doubt));
        if (zone.isEmpty()) {
            contents.leftOut.add("The time zone: " + doubt + " Convert them to one zone, and name it in the calendar.");
        }
    }

    /** The first and last moment of each month and offset. */
    private static List<OffsetDateTime> extremes(TableProfile profile, Column time, Profiler profiler) {
        String sql = time.sql();
        List<OffsetDateTime> moments = new ArrayList<>();
        for (List<@Nullable Object> row : profiler.rows("SELECT MIN(" + sql + "), MAX(" + sql + ") FROM "
                + profile.table.sqlName() + " WHERE " + sql + " IS NOT NULL GROUP BY substr(" + sql
                + ", 1, 7), CASE WHEN "
                + sql + " LIKE '%Z' THEN 'Z' ELSE substr(" + sql + ", length(" + sql + ") - 5) END")) {
            for (Object value : row) {
                try {
                    moments.add(OffsetDateTime.parse(String.valueOf(value).replace(' ', 'T')));
                } catch (DateTimeException plain) {
                    // A time with no offset says nothing of the zone.
                }
            }
        }
        return moments;
    }
}
