package dev.tieout.documents.internal.claim;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Keeps one copy of what a table's readings repeat. A large one has thirty readings for each of 10,000 figures. */
final class SharedParts {
    /** Equal choices may be put in different words. */
    private record Worded(Choice choice, String reading) {}

    private final Map<Worded, Worded> choices = new HashMap<>();
    private final Map<List<Worded>, List<Choice>> lists = new HashMap<>();

    Claim of(Claim claim) {
        Map<BigDecimal, BigDecimal> amounts = new HashMap<>();
        return claim.withCandidates(claim.candidates().stream()
                .map(candidate -> new Candidate(
                        candidate.measure(),
                        amounts.computeIfAbsent(candidate.claimed(), Function.identity()),
                        candidate.sign(),
                        candidate.foreign(),
                        of(candidate.choices()),
                        candidate.moves()))
                .toList());
    }

    private List<Choice> of(List<Choice> own) {
        List<Worded> shared = own.stream()
                .map(choice -> choices.computeIfAbsent(new Worded(choice, choice.reading()), Function.identity()))
                .toList();
        return lists.computeIfAbsent(
                shared, any -> shared.stream().map(Worded::choice).toList());
    }
}
