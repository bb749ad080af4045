package dev.tieout.review.chart;

/** A place on a category axis, with its name as it is shown. Two may have the same name. */
record Slot(int position, String name) implements Comparable<Slot> {
    @Override
    public int compareTo(Slot other) {
        return Integer.compare(position, other.position);
    }

    @Override
    public String toString() {
        return name;
    }
}
