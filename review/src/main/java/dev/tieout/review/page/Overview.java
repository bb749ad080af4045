package dev.tieout.review.page;

import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Control;
import dev.tieout.Label;
import dev.tieout.text.Prose;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The top of the audit page: the totals and the charts. */
final class Overview {
    private static final List<String> CHECKS =
            List.of("read_only", "schema", "grain", "status", "period", "reconciliation");

    private final Map<Label, Integer> labels = new EnumMap<>(Label.class);
    private final Map<String, Integer> failures = new LinkedHashMap<>();
    private final FirstAttempts firstAttempts = new FirstAttempts();
    private final UnboundWords unboundWords = new UnboundWords();
    private int questions;
    private int verifiedUnsigned;
    private int attempts;
    private int rejectedAttempts;

    Overview() {
        CHECKS.forEach(check -> failures.put(check, 0));
    }

    void add(Asked asked) {
        Answer answer = asked.answer();
        Control control = answer.reading().control();
        questions++;
        labels.merge(answer.label(), 1, Integer::sum);
        if (answer.label() == Label.VERIFIED && control != null && control.state() != Control.State.SIGNED) {
            verifiedUnsigned++;
        }
        for (Attempt attempt : answer.attempts()) {
            attempts++;
            rejectedAttempts += attempt.verdict().label() == Label.REJECTED ? 1 : 0;
        }
        asked.failures().forEach(check -> failures.merge(check.name(), 1, Integer::sum));
        firstAttempts.add(asked);
        unboundWords.add(answer.reading());
    }

    Html render(@Nullable Html recurring) {
        String unsigned = verifiedUnsigned == 0 ? "" : " (" + Prose.number(verifiedUnsigned) + " unsigned)";
        Html totals = Html.of("ul.totals")
                .add(total(
                        Prose.number(labels.getOrDefault(Label.VERIFIED, 0)) + " of " + Prose.number(questions),
                        "answers tie out to a control" + unsigned))
                .add(total(firstAttempts.share(), "first attempts were rejected"))
                .add(total(
                        Prose.number(rejectedAttempts) + " of " + Prose.number(attempts),
                        "queries in all were stopped by a check"));
        return Html.of("div.overview")
                .add(totals)
                .add(labelChart())
                .add(checkChart())
                .add(firstAttempts.render())
                .add(recurring)
                .add(unboundWords.render());
    }

    private static Html total(String figure, String meaning) {
        return Html.of("li").add(Html.of("b", figure)).text(" " + meaning);
    }

    private Html labelChart() {
        Html bars = Html.of("ul.bars");
        for (Label label : Label.values()) {
            int count = labels.getOrDefault(label, 0);
            Html name = name("label", label.name(), count).add(Html.of("small", PageWords.meaning(label)));
            bars.add(InlineBars.line(name, Prose.hyphenated(label), count, questions));
        }
        return Html.of("section.card")
                .with("id", "labels")
                .add(Html.of("h2", "Answers by label"))
                .add(bars);
    }

    private Html checkChart() {
        int largest = Collections.max(failures.values());
        Html bars = Html.of("ul.bars");
        failures.forEach((check, count) -> bars.add(InlineBars.line(
                name("check", check, count).add(Html.of("small", fault(check))), "rejected", count, largest)));
        return Html.of("section.card")
                .with("id", "rejections")
                .add(Html.of("h2", "Rejections by check"))
                .add(bars)
                .add(Html.of("p.note", "One query can fail several checks."));
    }

    private static Html name(String filter, String value, int count) {
        return count == 0
                ? Html.of("span", PageWords.plain(value))
                : Filters.shortcut(filter, value, PageWords.plain(value));
    }

    private static String fault(String check) {
        return switch (check) {
            case "read_only" -> "Did more than read";
            case "schema" -> "Did not fit the tables, or did not run";
            case "grain" -> "Counted something more than once";
            case "status" -> "Took rows of the wrong status";
            case "period" -> "Covered the wrong dates";
            case "reconciliation" -> "Did not agree with the control";
            default -> "";
        };
    }
}
