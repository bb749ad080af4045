package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The period that a pack's files agree on, as a guess for the figures that are given none. */
public final class PackPeriod {
    /** A month, its quarter and the year so far. */
    private static final int MOST = 3;

    static final String NONE = "No period is given for it. Name one with --period.";

    private static final String TAKEN = "Its period is taken from the rest of the pack.";

    private PackPeriod() {}

    /** Gives the claims that lack a period their readings under the guess. */
    public static void fillIn(Collection<DocumentClaims> files) {
        List<Period> titled = files.stream()
                .flatMap(file -> file.titled.stream())
                .map(Option::value)
                .toList();
        for (DocumentClaims file : files) {
            if (!titled.isEmpty() && !file.looksBack && file.claims().stream().anyMatch(PackPeriod::lacksOne)) {
                Map<Printed, Claim> guessed = new HashMap<>();
                file.claimsFor(scope -> guesses(titled, scope))
                        .forEach(claim -> guessed.put(claim.figure(), withFlowsApart(claim, file)));
                file.claims()
                        .replaceAll(claim -> lacksOne(claim)
                                ? guessed.getOrDefault(claim.figure(), claim).doubting(NONE)
                                : claim);
            }
        }
    }

    /** A balance is the same for a month and its quarter, so it cannot show which of them a flow covers. */
    private static Claim withFlowsApart(Claim claim, DocumentClaims file) {
        return claim.withCandidates(claim.candidates().stream()
                .map(reading -> !file.isFlow(reading.measure())
                        ? reading
                        : reading.after(reading.choices().stream()
                                .filter(choice -> choice.reading().equals(TAKEN))
                                .map(choice ->
                                        new Choice(choice.question() + " of flows", choice.answer(), choice.weight()))
                                .toList()))
                .toList());
    }

    private static boolean lacksOne(Claim claim) {
        return claim.candidates().isEmpty() && claim.doubt().equals(NONE);
    }

    /** Those that end on the day on which most titles end. None if there is no such day. */
    private static List<Option<Period>> guesses(List<Period> titled, String scope) {
        Map<LocalDate, List<Period>> byEnd = titled.stream().collect(Collectors.groupingBy(Period::end));
        return byEnd.values().stream()
                .filter(periods -> 2 * periods.size() > titled.size())
                .flatMap(Collection::stream)
                .distinct()
                .sorted(Comparator.comparing(Period::start).reversed())
                .limit(MOST)
                .map(period -> new Option<>(
                        period, List.of(new Choice(scope + " period", period.toString(), Weight.PLAUSIBLE, TAKEN))))
                .toList();
    }
}
