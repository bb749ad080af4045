package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.WordLists;
import java.util.List;

/** Reads the lines that lead from one figure to another, such as from budget to actual, as parts of the difference. */
final class Bridge {
    private Bridge() {}

    static void link(List<Line> lines, Setting setting) {
        List<Line> ends = lines.stream().filter(Bridge::isEnd).toList();
        if (ends.size() < 2 || !isEnd(lines.get(0)) || !isEnd(lines.get(lines.size() - 1))) {
            return;
        }
        boolean titled = setting.nearest(title -> title.unknown.stream().anyMatch(word -> word.in(WordLists.BRIDGE)))
                .isPresent();
        for (int index = 1; index < ends.size(); index++) {
            Line from = ends.get(index - 1);
            Line to = ends.get(index);
            List<Line> steps = lines.subList(lines.indexOf(from) + 1, lines.indexOf(to));
            if (areOneMetric(from.terms, to.terms) && (titled || looksLikeSteps(steps, from))) {
                steps.forEach(step -> asStep(step, from.terms, to.terms));
                to.standsAlone = true;
            }
        }
    }

    private static boolean isEnd(Line line) {
        Terms terms = line.terms;
        return terms.values.isEmpty()
                && terms.unknown.isEmpty()
                && !terms.isCalculated()
                && (!terms.time.isEmpty() || terms.plan != null || terms.actual || terms.opening || terms.closing);
    }

    private static boolean areOneMetric(Terms from, Terms to) {
        return from.metrics.isEmpty()
                || to.metrics.isEmpty()
                || from.metricNames().equals(to.metricNames());
    }

    /** With no title to say so, steps are known by a plus sign. */
    private static boolean looksLikeSteps(List<Line> steps, Line from) {
        boolean signed = steps.stream()
                .flatMap(step -> step.figures.values().stream())
                .anyMatch(figure -> figure.words().startsWith("+") && !figure.isPercent());
        return signed
                && !from.terms.opening
                && steps.stream().allMatch(step -> step.terms.hasName() || !step.terms.unknown.isEmpty());
    }

    private static void asStep(Line step, Terms from, Terms to) {
        Terms terms = step.terms;
        if (!terms.hasName() || !terms.time.isEmpty()) {
            return;
        }
        // A cost is a step in a profit by its effect on it, whether the label says "higher" or "lower".
        boolean otherMetric = !terms.metrics.isEmpty() && !terms.metricNames().equals(to.metricNames());
        terms.comparison = otherMetric ? Comparison.FAVOURABLE : Comparison.CHANGE;
        if (terms.metrics.isEmpty()) {
            terms.metrics.addAll(to.metrics);
        }
        terms.time.addAll(to.time);
        terms.plan = to.plan;
        terms.basePlan = from.plan;
        terms.baseTime.addAll(from.opening ? List.of(Relative.PRIOR_PERIOD.token()) : from.time);
        step.standsAlone = true;
        step.guess = "that it is a step of a bridge";
    }
}
