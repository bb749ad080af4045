package dev.tieout.review.chart;

/** A place on a category axis, with its name as it is shown. Two may have the same name. */
record AxisSlot(int position, String name) implements Comparable<AxisSlot> {
    @Override
    public int compareTo(AxisSlot other) {
        return Integer.compare(position, other.position);
    }

    @Override
    public String toString() {
        return name;
    }
}
