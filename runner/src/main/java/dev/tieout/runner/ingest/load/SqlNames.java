package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Cells;
import dev.tieout.registry.BadInputException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Names for tables and columns that a person or a model can write in SQL. */
final class SqlNames {
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{Nd}_]*");
    private static final Pattern EXTENSIONS = Pattern.compile("(?i)(?:\\.(?:csv|tsv|txt|xlsx|xlsm))?(?:\\.gz)?$");

    private SqlNames() {}

    static String table(LoadRequest request) {
        String given = request.table();
        String file =
                EXTENSIONS.matcher(String.valueOf(request.file().getFileName())).replaceFirst("");
        String name = given == null ? from(file, "data") : given.strip();
        if (name.isEmpty()
                || name.chars().anyMatch(Character::isISOControl)
                || key(name).startsWith("sqlite_")) {
            throw new BadInputException(
                    "SQLite cannot have a table named " + Cells.quote(name) + ". Give --table NAME.");
        }
        return name;
    }

    /** A plain heading keeps its name, and so has first claim on it. */
    static List<String> columns(List<String> headings) {
        String[] names = new String[headings.size()];
        Set<String> taken = new HashSet<>();
        for (int column = 0; column < names.length; column++) {
            String heading = headings.get(column);
            if (PLAIN.matcher(heading).matches() && taken.add(key(heading))) {
                names[column] = heading;
            }
        }
        for (int column = 0; column < names.length; column++) {
            String stem = from(headings.get(column), "column_" + (column + 1));
            for (int copy = 1; names[column] == null; copy++) {
                String name = copy == 1 ? stem : stem + "_" + copy;
                if (taken.add(key(name))) {
                    names[column] = name;
                }
            }
        }
        return List.of(names);
    }

    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static String from(String words, String otherwise) {
        if (PLAIN.matcher(words).matches()) {
            return words;
        }
        String name = key(words)
                .replace("%", " pct ")
                .replace("#", " no ")
                .replaceAll("[^\\p{L}\\p{M}\\p{Nd}]+", " ")
                .strip()
                .replace(' ', '_');
        if (name.isEmpty()) {
            return otherwise;
        }
        return PLAIN.matcher(name).matches() ? name : "_" + name;
    }
}
