package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Token;
import java.util.List;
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

    /** "Revenue by entity" in a report on the second quarter may as well be for the year so far. */
    private boolean isDatedByItsTitle() {
        return setting.nearest(title -> !title.time.isEmpty() || title.hasName() || !title.dimensions.isEmpty())
                .filter(title -> !title.time.isEmpty())
                .isPresent();
    }
}
