package dev.tieout.internal.sql.facts;

import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Some of the days on which a table has rows.
 *
 * @param dates in order, and each once
 */
public record DaySet(List<LocalDate> dates) {
    static final DaySet NONE = new DaySet(List.of());

    public int size() {
        return dates.size();
    }

    public boolean isEmpty() {
        return dates.isEmpty();
    }

    public LocalDate first() {
        return dates.get(0);
    }

    public LocalDate middle() {
        return dates.get(size() / 2);
    }

    public LocalDate last() {
        return dates.get(size() - 1);
    }

    /** From the first to the last. */
    public Optional<Period> span() {
        return isEmpty() ? Optional.empty() : Optional.of(new Period(first(), last().plusDays(1)));
    }

    public boolean contains(LocalDate day) {
        return Collections.binarySearch(dates, day) >= 0;
    }

    public boolean overlaps(DaySet other) {
        return dates.stream().anyMatch(other::contains);
    }

    public DaySet plus(DaySet other) {
        return isEmpty()
                ? other
                : new DaySet(List.copyOf(new TreeSet<>(
                        Stream.concat(dates.stream(), other.dates.stream()).toList())));
    }

    public DaySet minus(DaySet other) {
        return new DaySet(dates.stream().filter(day -> !other.contains(day)).toList());
    }

    /** Those from one day up to, and without, another. */
    public DaySet between(LocalDate start, LocalDate end) {
        return start.isBefore(end) ? new DaySet(dates.subList(placeOf(start), placeOf(end))) : NONE;
    }

    private int placeOf(LocalDate day) {
        int found = Collections.binarySearch(dates, day);
        return found >= 0 ? found : -found - 1;
    }
}
