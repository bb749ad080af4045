package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Quote;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.internal.question.time.TimeReading;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.registry.Statement;
import dev.tieout.registry.yaml.Nearest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The flags, checked against the registry and the data, and how they combine with what a question says. */
record CheckedFlags(@Nullable String metric, @Nullable Period period, Slice slice) {
    private static final int LONGEST_COMPARED = 200;

    /** @throws BadInputException with the nearest real names, for a metric, dimension or value that does not exist */
    static CheckedFlags of(Flags flags, Registry registry, Vocabulary vocabulary) {
        String metric = flags.metric() == null ? null : metric(flags.metric(), registry);
        Period period = flags.period() == null ? null : Period.parse(flags.period(), registry.calendar());
        List<String> by = flags.by().stream()
                .map(typed -> Unit.bucket(plain(typed))
                        .map(Unit::word)
                        .orElseGet(() -> dimension(typed, registry, true).name()))
                .distinct()
                .toList();
        Map<String, List<String>> where = new LinkedHashMap<>();
        flags.where().forEach((typed, values) -> {
            Dimension dimension = dimension(typed, registry, false);
            if (values.isEmpty()) {
                throw new BadInputException("The filter on " + Quote.of(typed) + " has no value. Give it one.");
            }
            Stream<String> stored = values.stream().map(value -> value(value, dimension, vocabulary));
            Stream<String> earlier = where.getOrDefault(dimension.name(), List.of()).stream();
            where.put(
                    dimension.name(), Stream.concat(earlier, stored).distinct().toList());
        });
        Slice slice = new Slice(by, where, null);
        if (slice.buckets().size() > 1) {
            throw new BadInputException("A breakdown takes one unit of time, not " + Quote.all(by, " and ") + ".");
        }
        return new CheckedFlags(metric, period, slice);
    }

    private static String metric(String typed, Registry registry) {
        return registry.statements().stream()
                .filter(statement -> Lexicon.names(statement.name(), statement.aliases())
                        .anyMatch(name -> plain(name).equals(plain(typed))))
                .filter(statement -> registry.metrics().stream()
                        .noneMatch(metric -> plain(metric.name()).equals(plain(typed))))
                .map(Statement::name)
                .findFirst()
                .orElseGet(() -> registry.metric(typed).name());
    }

    /** The parts in which a reading contradicts the flags. */
    List<String> conflicts(Candidate candidate, List<String> unfiltered) {
        List<String> parts = new ArrayList<>();
        if (metric != null && !candidate.metrics().contains(metric)) {
            parts.add("metric");
        }
        TimeReading time = candidate.time();
        boolean named = time.period() != null || !time.doubt().isEmpty();
        if (period != null && named && !period.equals(time.period())) {
            parts.add("period");
        }
        Slice asked = candidate.slice();
        boolean otherValues = slice.where().entrySet().stream()
                .anyMatch(filter -> unfiltered.contains(filter.getKey())
                        || !Set.copyOf(asked.where().getOrDefault(filter.getKey(), filter.getValue()))
                                .equals(Set.copyOf(filter.getValue())));
        if (otherValues || !(asked.by().containsAll(slice.by()) || extendsBreakdown(asked))) {
            parts.add("slice");
        }
        return parts;
    }

    /** The reading with the flags laid over it. */
    Candidate over(Candidate candidate) {
        Slice asked = candidate.slice();
        Slice breakdown = asked.by().containsAll(slice.by())
                ? asked
                : asked.withBy(slice.by(), asked.by().isEmpty() ? asked.ranking() : null);
        TimeReading time = candidate.time();
        if (period != null) {
            time = TimeReading.of(period, null)
                    .listing(period.equals(time.period()) ? time.list() : List.of())
                    .against(period.equals(time.period()) ? time.versus() : null);
        }
        return new Candidate(
                metric == null ? candidate.metrics() : List.of(metric), breakdown.filtered(slice.where()), time);
    }

    /** The reading, with the flags only where it is silent. */
    Candidate under(Candidate candidate, List<String> unfiltered) {
        Slice asked = candidate.slice();
        Map<String, List<String>> where = new LinkedHashMap<>(slice.where());
        unfiltered.forEach(where::remove);
        where.putAll(asked.where());
        return new Candidate(
                candidate.metrics(),
                asked.withWhere(where).withBy(asked.by().isEmpty() ? slice.by() : asked.by(), asked.ranking()),
                candidate.time());
    }

    private boolean extendsBreakdown(Slice asked) {
        return slice.by().containsAll(asked.by())
                && (asked.ranking() == null || slice.by().size() == 1);
    }

    private static Dimension dimension(String typed, Registry registry, boolean orTime) {
        List<Dimension> all = registry.dimensions();
        Optional<Dimension> found = all.stream()
                .filter(dimension -> plain(dimension.name()).equals(plain(typed)))
                .findFirst()
                .or(() -> all.stream()
                        .filter(dimension -> dimension.aliases().stream()
                                .map(CheckedFlags::plain)
                                .anyMatch(plain(typed)::equals))
                        .findFirst());
        Stream<String> units = orTime ? Stream.of("day", "week", "month", "quarter", "year") : Stream.empty();
        List<String> names =
                Stream.concat(all.stream().map(Dimension::name), units).toList();
        return found.orElseThrow(() -> new BadInputException("The registry has no dimension named " + Quote.of(typed)
                + ". " + (names.isEmpty() ? "Add it under 'dimensions'." : nearest(typed, names))));
    }

    /** A value of a dimension whose values are not listed is taken as typed. */
    private static String value(String typed, Dimension dimension, Vocabulary vocabulary) {
        if (dimension.parent() != null) {
            return node(typed, dimension, vocabulary);
        }
        List<String> stored = vocabulary.values(dimension);
        if (stored.isEmpty()) {
            List<String> held = vocabulary.find(dimension, List.of(typed.strip()));
            return held.size() == 1 ? held.get(0) : typed;
        }
        if (stored.contains(typed)) {
            return typed;
        }
        List<String> found = stored.stream()
                .filter(value -> value.strip().equalsIgnoreCase(typed.strip()))
                .toList();
        if (found.size() == 1) {
            return found.get(0);
        }
        throw new BadInputException(Quote.of(dimension.name()) + " has no value " + Quote.of(typed) + ". "
                + nearest(typed, found.isEmpty() ? stored : found));
    }

    /** A node by its name, or by as much of the end of its path as tells it from the others. */
    private static String node(String typed, Dimension dimension, Vocabulary vocabulary) {
        Map<String, List<String>> paths = vocabulary.paths(dimension);
        String end = ":" + typed.strip().replaceAll(" *: *", ":").toLowerCase(Locale.ROOT);
        List<String> found = paths.entrySet().stream()
                .filter(node -> (":" + String.join(":", node.getValue()))
                        .toLowerCase(Locale.ROOT)
                        .endsWith(end))
                .map(Map.Entry::getKey)
                .toList();
        if (paths.isEmpty() || paths.containsKey(typed) || found.size() == 1) {
            return found.size() == 1 ? found.get(0) : typed;
        }
        throw new BadInputException(Quote.of(dimension.name())
                + (found.isEmpty() ? " has no value " : " has several nodes named ") + Quote.of(typed) + ". "
                + nearest(typed, found.isEmpty() ? List.copyOf(paths.keySet()) : found));
    }

    private static String nearest(String typed, List<String> real) {
        String start = typed.substring(0, Math.min(typed.length(), LONGEST_COMPARED));
        return "Did you mean " + Quote.all(Nearest.to(start, real), " or ") + "?";
    }

    private static String plain(String name) {
        return name.strip().replace('_', ' ').toLowerCase(Locale.ROOT);
    }
}
