package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Collects a table's claims, and doubts those whose label has only known words and may still be misread. */
final class LabelDoubts {
    private record Placed(Claim claim, Line row, Line column) {
        List<Object> meaning() {
            return List.of(column, claim.likeliest());
        }
    }

    private final List<Placed> all = new ArrayList<>();
    private final Candidates candidates;
    private final String scope;

    LabelDoubts(Candidates candidates, String scope) {
        this.candidates = candidates;
        this.scope = scope;
    }

    void add(Claim claim, Line row, Line column) {
        all.add(new Placed(claim, row, column));
    }

    List<Claim> claims() {
        Map<List<Object>, Placed> first = new HashMap<>();
        Map<Line, Line> twins = new HashMap<>();
        for (Placed one : all) {
            if (one.claim.labels().isEmpty() && !one.claim.candidates().isEmpty() && !one.row.terms.metrics.isEmpty()) {
                Placed other = first.putIfAbsent(one.meaning(), one);
                if (other != null && conflict(one, other)) {
                    twins.put(one.row, other.row);
                    twins.put(other.row, one.row);
                }
            }
        }
        Set<Measure> known = all.stream()
                .map(Placed::claim)
                .filter(claim -> claim.labels().isEmpty())
                .flatMap(claim -> claim.likeliest().stream())
                .collect(Collectors.toSet());
        return all.stream().map(one -> doubted(one, twins, known)).toList();
    }

    /** Two rows with other names and other figures are not both the same measure. */
    private static boolean conflict(Placed one, Placed other) {
        return !one.row.words.equalsIgnoreCase(other.row.words)
                && one.row.terms.percent == other.row.terms.percent
                && one.claim.figure().isPercent() == other.claim.figure().isPercent()
                && Sum.value(one.claim.figure())
                                .abs()
                                .compareTo(Sum.value(other.claim.figure()).abs())
                        != 0;
    }

    private Claim doubted(Placed one, Map<Line, Line> twins, Set<Measure> known) {
        Claim claim = one.claim;
        // Beside "Revenue", the unknown word of "Asia revenue" is all that tells the two apart.
        if (!claim.labels().isEmpty()
                && claim.likeliest().filter(known::contains).isPresent()) {
            return claim.withCandidates(List.of());
        }
        for (Line line : List.of(one.row, one.column)) {
            Line twin = twins.get(line);
            if (line.terms.passedOver.stream().anyMatch(word -> mayMatter(word, line))) {
                claim = doubted(claim, line, "may be another figure than the one that it names");
            } else if (twin != null) {
                claim = doubted(claim, line, "reads the same as '" + twin.words + "', which has other figures");
            }
        }
        return claim;
    }

    /** "Stock value" is the stock, and "Order value" is not the count of orders. */
    private boolean mayMatter(Token word, Line line) {
        if (!word.in(Terms.MONEY) && !word.in(Terms.NUMBER)) {
            return true;
        }
        return line.terms.metricNames().stream()
                .map(candidates::metric)
                .anyMatch(metric -> metric.unit() != null && metric.currency().isPresent() != word.in(Terms.MONEY));
    }

    private Claim doubted(Claim claim, Line line, String why) {
        List<Choice> doubt =
                List.of(new Choice(scope + " wording " + System.identityHashCode(line), "holds", Weight.DOUBTFUL));
        return claim.withCandidates(claim.candidates().stream()
                        .map(reading -> reading.after(doubt))
                        .toList())
                .doubting("Too few figures of '" + line.words + "' tie, and it " + why + ". Map the label.");
    }
}
