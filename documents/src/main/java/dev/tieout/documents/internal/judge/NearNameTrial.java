package dev.tieout.documents.internal.judge;

import dev.tieout.documents.internal.claim.StarterLabels;
import dev.tieout.documents.internal.words.NearNames;
import dev.tieout.documents.internal.words.NearNames.Near;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Tokenizer;
import dev.tieout.documents.result.Figure;
import dev.tieout.documents.result.Outcome;
import dev.tieout.documents.sheet.Amount;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a pack again with its unknown labels as the names that they resemble, and keeps those that their figures bear out. */
public final class NearNameTrial {
    /** Fewer agree by chance too often. */
    private static final int ENOUGH_DIGITS = 3;

    private final PackReading tried;
    private final Map<List<Object>, Outcome> before = new HashMap<>();

    private NearNameTrial(PackReading exact, PackReading tried) {
        this.tried = tried;
        IntStream.range(0, exact.figures().size())
                .forEach(index -> before.put(
                        place(exact, index), exact.figures().get(index).outcome()));
    }

    /**
     * The pack is read again only if one of its unknown labels resembles a name.
     *
     * @param names gives the registry's
     */
    public static PackReading best(
            Function<NearNames, Tokenizer> tokenizer,
            Function<Tokenizer, PackReading> reader,
            Supplier<List<String>> names) {
        Tokenizer plain = tokenizer.apply(NearNames.none());
        PackReading exact = reader.apply(plain);
        if (exact.unknown().isEmpty()) {
            return exact;
        }
        NearNames near = new NearNames(
                names.get(),
                exact.unknown().stream()
                        .flatMap(label -> StarterLabels.unknownWords(label, plain))
                        .collect(Collectors.toSet()));
        Tokenizer loose = tokenizer.apply(near);
        if (exact.unknown().stream().allMatch(label -> loose.ofLabel(label).equals(plain.ofLabel(label)))) {
            return exact;
        }
        NearNameTrial trial = new NearNameTrial(exact, reader.apply(loose));
        List<Near> kept = near.found().stream().filter(trial::bearsOut).toList();
        if (kept.isEmpty()) {
            return exact;
        }
        return kept.size() == near.found().size() ? trial.tried : reader.apply(tokenizer.apply(near.only(kept)));
    }

    /** Figures must tie by it, and none that tied without it may stop. */
    private boolean bearsOut(Near near) {
        int digits = 0;
        for (int index = 0; index < tried.figures().size(); index++) {
            Figure figure = tried.figures().get(index);
            boolean tied = before.get(place(tried, index)) == Outcome.TIES;
            boolean ties = figure.outcome() == Outcome.TIES;
            Amount amount = tried.places().get(index).amount();
            if (tied && !ties && near.standsIn(figure.context())) {
                return false;
            } else if (ties
                    && !tied
                    && amount != null
                    && amount.value().signum() != 0
                    && figure.note().contains(near.reading())) {
                digits += amount.value().precision();
            }
        }
        return digits >= ENOUGH_DIGITS;
    }

    private static List<Object> place(PackReading reading, int index) {
        Printed printed = reading.places().get(index);
        return List.of(reading.figures().get(index).file(), printed);
    }
}
