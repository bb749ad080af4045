package dev.tieout.internal.calculation;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One figure for each slot, by its place in a list, and each group.
 *
 * @param groups the labels of the groups that have rows in each slot
 */
record Grid(List<Set<List<@Nullable Object>>> groups, Cell cell) {
    interface Cell {
        @Nullable
        BigDecimal at(int slot, List<@Nullable Object> group);
    }

    static Grid blank(int slots) {
        return new Grid(Collections.nCopies(slots, Set.of()), (slot, group) -> null);
    }

    /** Has each group that any of the grids has. */
    static Grid over(List<Grid> grids, Cell cell) {
        List<Set<List<@Nullable Object>>> groups = new ArrayList<>();
        for (int slot = 0; slot < grids.get(0).groups.size(); slot++) {
            groups.add(new LinkedHashSet<>());
            for (Grid grid : grids) {
                groups.get(slot).addAll(grid.groups.get(slot));
            }
        }
        return new Grid(groups, cell);
    }

    @Nullable
    BigDecimal at(int slot, List<@Nullable Object> group) {
        return cell.at(slot, group);
    }

    /** This grid, of fewer dimensions, repeated for each group of a finer one. */
    Grid repeated(Scope own, Scope finer) {
        return own.by().equals(finer.by())
                ? this
                : new Grid(Collections.nCopies(groups.size(), Set.of()), (slot, group) -> {
                    List<@Nullable Object> fewer = new ArrayList<>();
                    own.by().forEach(name -> fewer.add(group.get(finer.by().indexOf(name))));
                    return at(slot, fewer);
                });
    }
}
