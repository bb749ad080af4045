package dev.tieout.review.page;

import dev.tieout.Answer;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds words in a recorded question, and a figure however it is typed. The audit page's script does the same. */
public final class Search {
    private static final Pattern FIGURE = Pattern.compile("[-+(−]*\\p{Sc}?-?(\\d[\\d.,'’]*)([kmb]|bn)?[%)\\p{Sc}]*");
    private static final Pattern NUMBER = Pattern.compile("\\d[\\d,]*(?:\\.\\d+)?");

    private final List<String> words;

    public Search(String typed) {
        this.words =
                Pattern.compile("[\\s\\p{Z}]+").splitAsStream(folded(typed)).toList();
    }

    /** Whether every word is in the question, its answer or the reviewers' notes on it. */
    public boolean finds(Asked asked, String notes) {
        Answer answer = asked.answer();
        String text = folded(String.join(
                " ", asked.title(), answer.sentence(), answer.label().name(), notes, hiddenText(asked)));
        return words.stream().allMatch(word -> text.contains(word) || holdsFigure(text, word));
    }

    /** What a summary does not show. The prompts stay out, since their schema would match every column's name. */
    static String hiddenText(Asked asked) {
        Set<String> parts = new LinkedHashSet<>(List.of(asked.metricName(), asked.modelName()));
        Metric metric = asked.metric();
        if (metric != null) {
            parts.add(metric.owner());
        }
        Optional.ofNullable(asked.recorded().askedBy()).ifPresent(user -> parts.add(user.name()));
        asked.answer().rows().values().forEach(row -> row.forEach(cell -> parts.add(Figures.inTable(cell, metric))));
        asked.answer()
                .attempts()
                .forEach(attempt ->
                        parts.add(Objects.requireNonNullElse(attempt.verdict().sql(), "")));
        asked.failures()
                .forEach(check -> parts.add(Objects.requireNonNullElse(check.code(), "") + " " + check.message()));
        return String.join(" ", parts);
    }

    /** 26125.21, $26,125.21, 26.125,21 and 26.1k all find $26,125.21. */
    private static boolean holdsFigure(String text, String word) {
        Matcher typed = FIGURE.matcher(word);
        if (!typed.matches()) {
            return false;
        }
        String digits = typed.group(1).replaceAll("\\D", "");
        String scale = typed.group(2);
        int decimals = typed.group(1).replaceFirst("^\\d+[.,]?", "").length();
        int power = scale == null ? 0 : 3 * ("kmb".indexOf(scale.charAt(0)) + 1) - decimals;
        return NUMBER.matcher(text)
                .results()
                .map(found -> found.group().replace(",", ""))
                .anyMatch(number -> {
                    String rounded = new BigDecimal(number)
                            .movePointLeft(power)
                            .setScale(0, RoundingMode.HALF_UP)
                            .toPlainString();
                    return rounded.equals(digits.replaceFirst("^0+", ""))
                            || (scale == null && number.replace(".", "").contains(digits));
                });
    }

    private static String folded(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT);
    }
}
