package dev.tieout.documents.internal.claim;

import dev.tieout.Binding;
import dev.tieout.Mention;
import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.NearNames.Near;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Puts in doubt the readings that rest on a label which only resembles a name, so that their figures must bear them out. */
public final class NearClaims {
    private NearClaims() {}

    public static Claim inDoubt(Claim claim, Path file, List<Near> labels) {
        Claim doubted = claim;
        for (Near near : labels) {
            if (claim.candidates().stream().anyMatch(candidate -> restsOn(candidate, near))
                    && near.standsIn(claim.context())) {
                List<Choice> choices = choices(claim, file, near);
                doubted = doubted.withCandidates(doubted.candidates().stream()
                                .map(candidate -> restsOn(candidate, near) ? candidate.after(choices) : candidate)
                                .toList())
                        .doubting("The registry does not know '" + near.token().typed()
                                + "', and too few of its figures tie as " + near.name() + ".");
            }
        }
        return doubted;
    }

    /** "Staff" may be a cost in one table and a count in the next, so each table must bear it out too. */
    private static List<Choice> choices(Claim claim, Path file, Near near) {
        String question = "near " + near.label();
        List<Choice> choices = new ArrayList<>(List.of(new Choice(question, "holds", Weight.DOUBTFUL, near.reading())));
        if (claim.figure().standsAlone()) {
            String table = claim.figure().text().at().replaceFirst("[A-Z]+\\d+$|, row .*", "");
            choices.add(new Choice(question + file + table, "holds", Weight.DOUBTFUL));
        }
        return choices;
    }

    private static boolean restsOn(Candidate candidate, Near near) {
        return candidate
                .measure()
                .bindings()
                .anyMatch(binding -> names(binding, near.token().named()));
    }

    private static boolean names(Binding binding, Mention name) {
        return (binding.metric() != null && name.metrics().contains(binding.metric()))
                || Stream.of(binding.where(), binding.excluding())
                        .flatMap(slice -> slice.entrySet().stream())
                        .anyMatch(values -> !Collections.disjoint(
                                values.getValue(), name.values().getOrDefault(values.getKey(), List.of())));
    }
}
