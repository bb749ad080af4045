package dev.tieout.documents.internal.judge;

import dev.tieout.documents.internal.claim.Sum;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.result.Figure;
import dev.tieout.documents.result.Finding;
import dev.tieout.documents.result.Outcome;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** The faults that documents show by themselves. */
public final class Findings {
    private Findings() {}

    public static Finding footing(Sum sum, Function<Printed, Figure> figures) {
        Figure total = figures.apply(sum.total());
        List<Figure> all = Stream.concat(Stream.of(sum.total()), sum.parts().stream())
                .map(figures)
                .toList();
        String added = Wording.inScaleOf(sum.total(), sum.added());
        String parts = Prose.count(sum.parts().size(), "part");
        boolean net = sum.terms().stream().anyMatch(term -> term.signum() < 0)
                && sum.terms().stream().anyMatch(term -> term.signum() > 0);
        String fault = net || !sum.taken().isEmpty()
                ? " does not follow from its " + parts + ": " + working(sum) + " is "
                : " is not the sum of its " + parts + ", which is ";
        return new Finding(
                Finding.Kind.FOOTING,
                "The total " + total.claimed() + " at " + total.place() + fault + added + ".",
                all);
    }

    /** "7,108 less 641 plus 12" */
    private static String working(Sum sum) {
        StringBuilder working = new StringBuilder();
        for (BigDecimal term : sum.terms()) {
            boolean first = working.isEmpty();
            working.append(first ? "" : term.signum() < 0 ? " less " : " plus ")
                    .append(Wording.inScaleOf(sum.total(), first ? term : term.abs()));
        }
        return working.toString();
    }

    /** Two printed figures agree if some number rounds to both. */
    public static List<Finding> inconsistencies(List<Judged> all) {
        Map<Object, List<Judged>> bySubject = new LinkedHashMap<>();
        for (Judged judged : all) {
            if (judged.subject() != null
                    && judged.amount() != null
                    && !judged.claim().figure().isDash()) {
                bySubject
                        .computeIfAbsent(judged.subject(), any -> new ArrayList<>())
                        .add(judged);
            }
        }
        List<Finding> findings = new ArrayList<>();
        for (List<Judged> same : bySubject.values()) {
            Judged high = Collections.max(same, Comparator.comparing(judged -> edge(judged, -1)));
            Judged low = Collections.min(same, Comparator.comparing(judged -> edge(judged, 1)));
            if (edge(high, -1).compareTo(edge(low, 1)) >= 0
                    && Stream.of(high, low).anyMatch(judged -> judged.figure().outcome() != Outcome.TIES)) {
                List<Figure> pair = Stream.of(high, low)
                        .map(Judged::figure)
                        .sorted(Comparator.comparing(Figure::outcome))
                        .toList();
                Figure.Held held = pair.get(0).held();
                findings.add(new Finding(
                        Finding.Kind.INCONSISTENT,
                        (held == null ? pair.get(0).context() : held.meaning()) + " is "
                                + pair.get(0).claimed() + " at " + pair.get(0).place() + ", but "
                                + pair.get(1).claimed() + " at " + pair.get(1).place()
                                + (edge(high, -1).signum() > 0 && edge(low, 1).signum() < 0
                                        ? ", with the opposite sign."
                                        : "."),
                        pair));
            }
        }
        return findings;
    }

    private static BigDecimal edge(Judged judged, int side) {
        BigDecimal amount = Objects.requireNonNull(judged.amount());
        return amount.add(amount.ulp().multiply(BigDecimal.valueOf(5L * side, 1)));
    }
}
