package dev.tieout.internal.analysis;

import java.time.LocalDate;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Some of the days on which a table has rows. Two sets are only combined where they are of one table. */
public final class DaySet {
    private final List<LocalDate> all;
    private final BitSet places;

    /**
     * @param all every day with rows, in order
     * @param places which of them are in the set
     */
    DaySet(List<LocalDate> all, BitSet places) {
        this.all = all;
        this.places = places;
    }

    public int size() {
        return places.cardinality();
    }

    public boolean isEmpty() {
        return places.isEmpty();
    }

    public LocalDate first() {
        return all.get(places.nextSetBit(0));
    }

    public LocalDate middle() {
        return all.get(places.stream().skip(size() / 2).findFirst().orElseThrow());
    }

    public LocalDate last() {
        return all.get(places.length() - 1);
    }

    public boolean contains(LocalDate day) {
        int place = Collections.binarySearch(all, day);
        return place >= 0 && places.get(place);
    }

    public boolean overlaps(DaySet other) {
        return places.intersects(other.places);
    }

    public DaySet plus(DaySet other) {
        return changed(copy -> copy.or(other.places));
    }

    public DaySet minus(DaySet other) {
        return changed(copy -> copy.andNot(other.places));
    }

    /** Those from one day up to, and without, another. */
    public DaySet between(LocalDate start, LocalDate end) {
        return changed(copy -> {
            copy.clear(0, placeOf(start));
            copy.clear(placeOf(end), all.size());
        });
    }

    private int placeOf(LocalDate day) {
        int found = Collections.binarySearch(all, day);
        return found >= 0 ? found : -found - 1;
    }

    private DaySet changed(Consumer<BitSet> change) {
        BitSet copy = (BitSet) places.clone();
        change.accept(copy);
        return new DaySet(all, copy);
    }

    /** The sum of the set's entries in an array that has one for every day. */
    long total(long[] amounts) {
        long total = 0;
        for (int place = places.nextSetBit(0); place >= 0; place = places.nextSetBit(place + 1)) {
            total += amounts[place];
        }
        return total;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DaySet days && places.equals(days.places);
    }

    @Override
    public int hashCode() {
        return places.hashCode();
    }
}
