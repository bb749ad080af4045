package dev.tieout.documents.sheet;

import dev.tieout.registry.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Line numbers, as in {@code 2,40-42,900-}. */
public final class Lines {
    public static final Lines NONE = new Lines(List.of());

    private static final Pattern RANGE = Pattern.compile("(\\d{1,15})(-(\\d{1,15})?)?");

    private record Range(long first, long last) {}

    private final List<Range> ranges;

    private Lines(List<Range> ranges) {
        this.ranges = ranges;
    }

    public static Lines parse(String text) {
        return new Lines(Arrays.stream(text.split(",", -1)).map(Lines::range).toList());
    }

    private static Range range(String text) {
        Matcher parts = RANGE.matcher(text.strip());
        if (parts.matches()) {
            long first = Long.parseLong(parts.group(1));
            long open = parts.group(2) == null ? first : Long.MAX_VALUE;
            long last = parts.group(3) == null ? open : Long.parseLong(parts.group(3));
            if (first > 0 && first <= last) {
                return new Range(first, last);
            }
        }
        throw new BadInputException("--skip-lines has " + Cells.quote(text)
                + ", which is no line or range. Write it like 2,40-42,900- (the last runs to the end).");
    }

    public boolean contains(long line) {
        for (int index = 0; index < ranges.size(); index++) {
            if (ranges.get(index).first() <= line && line <= ranges.get(index).last()) {
                return true;
            }
        }
        return false;
    }
}
