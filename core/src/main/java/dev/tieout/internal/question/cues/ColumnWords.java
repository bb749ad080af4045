package dev.tieout.internal.question.cues;

import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.text.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The words in the names of the registry's tables and their columns.
 *
 * @param measures those of amounts, such as "shipping"
 * @param wholeNumbers the names of integer columns, such as "sum insured", of which one word alone says little
 * @param all those of any table or column
 */
public record ColumnWords(Set<String> measures, Set<Words> wholeNumbers, Set<String> all) {
    private static final Pattern NUMERIC = Pattern.compile("(?i).*(?:DEC|NUM|REAL|DOUB|FLOA|MONEY).*");
    private static final Pattern LABEL = Pattern.compile("id|key|no|number|code|year|quarter|month|week|day");
    private static final Set<String> GENERAL =
            Set.of("net", "total", "amount", "line", "order", "sale", "monthly", "last", "year", "value");

    public static ColumnWords of(Catalog catalog) {
        Set<String> measures = new HashSet<>(Set.of("unit", "quantity"));
        Set<Words> wholeNumbers = new HashSet<>();
        Set<String> all = new HashSet<>();
        for (Table table : catalog.described()) {
            all.addAll(Words.ofName(table.name()).stems());
            for (Table.Field field : table.fields()) {
                List<String> words = Words.ofName(field.name()).stems();
                all.addAll(words);
                if (NUMERIC.matcher(field.type()).matches()) {
                    measures.addAll(words);
                } else if (field.isInteger()
                        && words.size() > 1
                        && !LABEL.matcher(words.get(words.size() - 1)).matches()) {
                    wholeNumbers.add(Words.ofName(field.name()));
                }
            }
        }
        measures.removeAll(GENERAL);
        all.removeIf(word ->
                word.length() < 3 || word.matches("total|amount|value|last|year|month|quarter|day|per|for|from"));
        return new ColumnWords(measures, wholeNumbers, all);
    }
}
