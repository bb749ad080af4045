package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the reading of a table's figure assumes, where its words do not say. One misread title or heading would make all
 * that stands under it differ, so the figures that share a guess are unplaced if few of them tie.
 */
record Guesses(Setting setting, String scope) {
    /** @param lines its sections, its column and last its row */
    void addTo(Meaning meaning, List<Line> lines) {
        Line column = lines.get(lines.size() - 2);
        for (Line line : lines) {
            if (!line.guess.isEmpty()) {
                meaning.guess(scope + " guess " + System.identityHashCode(line), line.guess);
            }
        }
        Line row = lines.get(lines.size() - 1);
        for (Line section : row.sections) {
            if (section.terms.unknown.isEmpty()) {
                continue;
            }
            if (section.doubt != null || (row.terms.metrics.isEmpty() && column.terms.metrics.isEmpty())) {
                meaning.doubt("section " + row.sections.get(row.sections.size() - 1).words);
            } else {
                meaning.guess(scope + " under " + section.words, "that '" + section.words + "' changes nothing");
            }
        }
        for (Terms title : setting.titles()) {
            if (!title.unknown.isEmpty()) {
                // A company's name stands over many tables, and any of them may show that it is harmless.
                String words = title.unknown.stream().map(Token::typed).collect(Collectors.joining(" "));
                meaning.guess("title " + words, "that '" + words + "' in its title changes nothing");
            }
        }
        if (lines.stream().noneMatch(line -> line.terms.isDated()) && !isDatedByItsTitle()) {
            meaning.guess(scope + " period", "which period it covers");
        }
        if (meaning.periods.stream().map(Option::value).distinct().count() > 1
                || meaning.periods.stream().anyMatch(period -> Periods.isDay(period.value()))) {
            meaning.guess(scope + " period of " + column.words, "which period it covers");
        }
        if (meaning.calculation.comparison != null && !meaning.calculation.hasBase()) {
            meaning.guess(scope + " base of " + meaning.heading, "what it is compared with");
        }
        if (lines.stream().allMatch(line -> line.terms.metrics.isEmpty())
                && setting.nearest(title -> !title.metrics.isEmpty()).isEmpty()) {
            meaning.guess(scope + " metric", "which metric it is of");
        }
    }

    /**
     * A heading such as "Impact" may change nothing, which its figures can show. One such as "Adjusted" always may.
     *
     * @return whether the figure can be read without the words that are not known
     */
    boolean ignoreUnknown(Meaning meaning, Line row, Line column, Set<String> ownName) {
        boolean qualified = Option.both(row.sections, List.of(row, column)).stream()
                .flatMap(line -> line.terms.unknown.stream())
                .filter(word -> !word.is("per"))
                .anyMatch(word -> word.in(WordLists.RESTRICTING) || word.in(WordLists.EXPECTING));
        if (qualified
                || setting.isRestricted()
                || row.parents.stream().anyMatch(line -> line.terms.restricted)
                || isPartlyDated(row.terms)
                || isPartlyDated(column.terms)) {
            return false;
        }
        for (Line line : List.of(row, column)) {
            if (!line.terms.unknown.isEmpty()) {
                String words = line.terms.unknown.stream().map(Token::typed).collect(Collectors.joining(" "));
                String reading = "Read without '" + words + "', since most of its figures then tie.";
                // The company's own name may head the whole figure, or that of one of its entities.
                boolean own = !line.terms.hasName()
                        && (line.terms.unknown.stream().allMatch(word -> word.in(ownName)) || closesValues(line));
                // An export repeats a word in many rows of one figure each.
                String question = scope + " without " + (line.figures.size() == 1 ? words : line.label);
                meaning.choices.add(new Choice(question, "holds", own ? Weight.PLAUSIBLE : Weight.TENTATIVE, reading));
            }
        }
        return true;
    }

    /** Digits that are left over beside a period are part of it, so the period was not understood. */
    private static boolean isPartlyDated(Terms terms) {
        return !terms.time.isEmpty()
                && terms.unknown.stream().anyMatch(word -> word.word().matches("[\\d./-]+"))
                && terms.unknown.stream().noneMatch(word -> word.word().matches("w(ee)?ks?|days?"));
    }

    /** "Firm total" after a row for each office. */
    private static boolean closesValues(Line line) {
        return line.terms.total
                && line.sections.isEmpty()
                && line.parts.size() > 1
                && line.parts.stream().allMatch(part -> !part.terms.values.isEmpty());
    }

    /** "Revenue by entity" in a report on the second quarter may as well be for the year so far. */
    private boolean isDatedByItsTitle() {
        return setting.nearest(title -> !title.time.isEmpty() || title.hasName() || !title.dimensions.isEmpty())
                .filter(title -> !title.time.isEmpty())
                .isPresent();
    }
}
