package dev.tieout.internal.warehouse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the stored SQL that a query depends on, at any depth. It goes by names and parses nothing, so that it also
 * follows a view that the checks cannot read and a function in another language. A name in doubt is followed.
 */
public final class Definitions {
    private static final Catalog.Fact<Definitions> OF_CATALOG = new Catalog.Fact<>();
    private static final String WORD = "[\\p{L}_][\\p{L}\\p{N}_$]*+";
    private static final String QUOTED = "\"(?:[^\"\\n]++|\"\")++\"|`[^`\\n]++`|\\[[^]\\n]++]";
    private static final Pattern PART = Pattern.compile(QUOTED + "|'[^'\\n]++'|" + WORD);
    /** One reads past quotes, which a comment may leave open, and the other reads what they enclose as names. */
    private static final List<Pattern> NAMES = List.of(dotted(WORD), dotted(QUOTED + "|" + WORD));

    /** A name in stored SQL, with the catalog and schema that it stands in; each is empty where it is not known. */
    private record Use(String catalog, String schema, String name, boolean qualified, boolean isCall) {
        boolean finds(Definition definition) {
            return definition.isFunction() == isCall
                    && (definition.schema().equalsIgnoreCase(schema) || (definition.visible() && !qualified));
        }
    }

    private final Warehouse warehouse;
    private final Map<List<String>, List<Definition>> byCatalogAndName = new HashMap<>();

    private Definitions(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    private static Pattern dotted(String part) {
        return Pattern.compile("((?:" + part + ")(?:\\s*+\\.\\s*+(?:" + part + ")){0,2})(\\s*+\\()?");
    }

    /** All that stands behind the tables, and behind the functions that the query calls. */
    public static Set<Definition> behind(Collection<Table> tables, String query, Catalog catalog) {
        List<Use> uses = new ArrayList<>();
        tables.forEach(table -> uses.add(use(TableDraft.pathOf(table), "", "", false)));
        usesIn(query, "", "").stream().filter(Use::isCall).forEach(uses::add);
        return catalog.derived(OF_CATALOG, "", () -> new Definitions(catalog.warehouse()))
                .follow(uses);
    }

    private Set<Definition> follow(List<Use> first) {
        Set<Definition> found = new HashSet<>();
        List<Use> uses = first;
        while (!uses.isEmpty()) {
            lookUp(uses);
            List<Use> next = new ArrayList<>();
            for (Use use : uses) {
                for (Definition definition : byCatalogAndName.getOrDefault(key(use), List.of())) {
                    if (use.finds(definition) && found.add(definition)) {
                        next.addAll(usesIn(definition.sql(), use.catalog(), definition.schema()));
                    }
                }
            }
            uses = next;
        }
        return found;
    }

    private void lookUp(List<Use> uses) {
        Map<String, Set<String>> unknown = uses.stream()
                .filter(use -> !byCatalogAndName.containsKey(key(use)))
                .collect(Collectors.groupingBy(Use::catalog, Collectors.mapping(Use::name, Collectors.toSet())));
        unknown.forEach((catalog, names) -> {
            List<Definition> all = warehouse.call(open -> warehouse.engine().definitions(open, catalog, names));
            for (String name : names) {
                byCatalogAndName.put(
                        List.of(catalog, lower(name)),
                        all.stream()
                                .filter(definition -> definition.name().equalsIgnoreCase(name))
                                .toList());
            }
        });
    }

    private static List<String> key(Use use) {
        return List.of(use.catalog(), lower(use.name()));
    }

    private static List<Use> usesIn(String sql, String catalog, String schema) {
        List<Use> uses = new ArrayList<>();
        for (Pattern pattern : NAMES) {
            Matcher name = pattern.matcher(sql);
            while (name.find()) {
                List<String> parts = PART.matcher(name.group(1))
                        .results()
                        .map(MatchResult::group)
                        .map(part -> part.matches(WORD) ? part : part.substring(1, part.length() - 1))
                        .map(part -> part.replace("\"\"", "\""))
                        .toList();
                uses.add(use(parts, catalog, schema, name.group(2) != null));
                if (parts.size() > 1 && name.group(2) != null) {
                    // DuckDB calls a macro as a method, as in amount.taxed().
                    uses.add(use(parts.subList(parts.size() - 1, parts.size()), catalog, schema, true));
                }
            }
        }
        return uses;
    }

    private static Use use(List<String> parts, String catalog, String schema, boolean isCall) {
        int last = parts.size() - 1;
        return new Use(
                last > 1 ? lower(parts.get(0)) : catalog,
                last > 0 ? parts.get(last - 1) : schema,
                parts.get(last),
                last > 0,
                isCall);
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
