package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.SchemaTable;
import dev.tieout.schema.SqlText;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the names and phrases of a draft. */
public final class Naming {
    private static final Set<String> LAYERS = Set.of("dim", "fact", "fct", "stg", "tbl", "vw", "raw", "ref");
    private static final Set<String> IDENTIFYING =
            Set.of("id", "key", "code", "no", "nr", "num", "number", "uuid", "guid", "ref", "sk", "pk");

    private Naming() {}

    public static String snake(String name) {
        return String.join("_", Words.ofName(name).written());
    }

    /** What a table holds: {@code order} for {@code sales.fact_orders}. */
    public static String noun(SchemaTable table) {
        String last = table.name().substring(table.name().lastIndexOf('.') + 1);
        Words words = Words.ofName(last);
        List<String> kept = new ArrayList<>(words.written());
        if (kept.isEmpty()) {
            return "row";
        }
        kept.set(kept.size() - 1, words.stems().get(kept.size() - 1));
        return String.join("_", kept.subList(kept.size() > 1 && LAYERS.contains(kept.get(0)) ? 1 : 0, kept.size()));
    }

    /** What a column identifies: {@code invoice} for {@code InvoiceNo}, and nothing for {@code id}. */
    public static String thing(String column) {
        return Words.ofName(column).written().stream()
                .filter(word -> !IDENTIFYING.contains(word))
                .collect(Collectors.joining("_"))
                .replaceFirst("(?<=customer|order|invoice|product|user|account|item)(?:id|no|key)$", "");
    }

    /** Whether the one name is the other, or ends with its words. */
    public static boolean endsWith(String name, String end) {
        return !end.isEmpty() && (name.equals(end) || name.endsWith("_" + end));
    }

    /** The first of some names that is still free, or else the last with a number. It is then taken. */
    public static String claim(Set<String> taken, String... names) {
        Stream<String> numbered = Stream.iterate(2, next -> next + 1).map(next -> names[names.length - 1] + "_" + next);
        return Stream.concat(Stream.of(names), numbered)
                .filter(name -> !name.isEmpty() && taken.add(name.toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow();
    }

    /** The registry strips the space around a name, so it cannot spell one that has any. */
    public static boolean isWritable(String name) {
        return !name.isEmpty() && name.equals(name.strip());
    }

    /** Whether {@code table.column} would be read back as these two. */
    public static boolean isWritable(SchemaTable table, String column) {
        List<String> parts = List.of(table.name().split("\\.", -1));
        return parts.size() <= 3 && !parts.contains("") && !column.contains(".") && isWritable(column);
    }

    /** A table's name as SQL, with no more of its schema and catalog than the registry gives. */
    public static String sql(SchemaTable table) {
        List<String> parts = SqlText.words(table.sqlName()).stream()
                .filter(SqlText.Word::isName)
                .map(SqlText.Word::value)
                .toList();
        int first = IntStream.range(0, parts.size())
                .filter(from ->
                        String.join(".", parts.subList(from, parts.size())).equals(table.name()))
                .findFirst()
                .orElse(0);
        return parts.stream().skip(first).map(SqlText::name).collect(Collectors.joining("."));
    }
}
