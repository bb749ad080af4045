package dev.tieout.internal.sql.facts;

import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.text.Words;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What a declared key identifies, so that two keys can be told to be of one thing or of two. */
public final class KeyDomains {
    private static final int MOST_HOPS = 20;
    private static final Catalog.Fact<Set<String>> NAMES = new Catalog.Fact<>();

    private KeyDomains() {}

    /** The names of the thing that a column identifies; empty if it is no declared key, reference or entity. */
    public static Set<String> of(Table table, int column, Catalog catalog) {
        return catalog.derived(NAMES, List.of(table, column), () -> {
            Set<String> names = new TreeSet<>();
            collect(table, column, catalog, names, MOST_HOPS);
            return Collections.unmodifiableSet(names);
        });
    }

    private static void collect(Table table, int column, Catalog catalog, Set<String> names, int hops) {
        table.entityOf(column).ifPresent(entity -> names.add(thing(entity)));
        if (table.isKey(column)) {
            names.add(table.name() + "." + table.nameOf(column));
            if (table.rules().grain() != null) {
                names.add(thing(table.rules().grain()));
            }
        }
        for (Link link : catalog.links(table)) {
            int position = link.columns().indexOf(column);
            if (position >= 0 && hops > 0) {
                names.add(link.parent().name() + "."
                        + link.parent().nameOf(link.parentColumns().get(position)));
                collect(link.parent(), link.parentColumns().get(position), catalog, names, hops - 1);
            }
        }
    }

    private static String thing(String name) {
        return String.join(" ", Words.ofName(name).stems());
    }
}
