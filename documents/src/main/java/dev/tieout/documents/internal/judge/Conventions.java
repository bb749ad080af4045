package dev.tieout.documents.internal.judge;

import dev.tieout.documents.internal.claim.Choice;
import dev.tieout.documents.internal.claim.Choice.Weight;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Settles what documents leave open, by how many of the figures tie under each answer. */
final class Conventions {
    private static final int ENOUGH_FOR_THE_UNUSUAL = 3;
    private static final int ENOUGH_AGAINST_A_GUESS = 3;

    /** One digit agrees by chance too often to settle a doubt. */
    private static final int ENOUGH_DIGITS = 2;

    private static final int DIGITS_OF_A_PERCENTAGE = 3;
    private static final int ENOUGH_DIGITS_FOR_THE_TENTATIVE = 8;

    private static final class Tally {
        int figures;
        int ties;
        int digits;
        /** Those that would tie with the other sign. */
        int turned;

        boolean inBooks;

        /** Whether the books hold something under it with no second fallback. */
        boolean direct;

        boolean mostlyTies() {
            return 2 * ties > figures && ties >= ENOUGH_FOR_THE_UNUSUAL && digits >= ENOUGH_DIGITS_FOR_THE_TENTATIVE;
        }

        boolean mostlyDiffers() {
            int fitting = ties + turned;
            return figures - fitting >= ENOUGH_AGAINST_A_GUESS && 3 * fitting < figures;
        }
    }

    private final Map<String, Map<Choice, Tally>> tallies = new HashMap<>();
    private final Set<Choice> taken = new HashSet<>();
    /** Unusual answers under which more figures tie than under the one taken, but too few to take them. */
    private final Set<Choice> runnersUp = new HashSet<>();

    /** @param figures the readings of each figure */
    Conventions(List<List<Trial>> figures) {
        figures.forEach(this::count);
        Set<Choice> dropped = tallies.values().stream()
                .flatMap(answers -> answers.entrySet().stream())
                .filter(answer -> answer.getKey().weight() == Weight.TENTATIVE
                        && !answer.getValue().mostlyTies())
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        tallies.clear();
        for (List<Trial> trials : figures) {
            count(trials.stream()
                    .filter(trial -> trial.candidate().choices().stream().noneMatch(dropped::contains))
                    .toList());
        }
        tallies.values().forEach(this::settle);
    }

    boolean allow(Trial trial) {
        return taken.containsAll(trial.candidate().choices());
    }

    /** Whether most of a choice's figures tie, and with more digits than one percentage has. */
    boolean isBorneOut(Choice choice) {
        Tally tally = tally(choice);
        return 2 * tally.ties > tally.figures && tally.digits > DIGITS_OF_A_PERCENTAGE;
    }

    /** The guess that a reading rests on, if too few figures bear it out. */
    Optional<String> failedGuess(Trial trial) {
        return trial.candidate().choices().stream()
                .filter(choice -> choice.weight() == Weight.GUESSED && !taken.contains(choice))
                .map(Choice::reading)
                .findFirst();
    }

    /** Whether it is a reading that is not taken, but that may be the one meant. */
    boolean isRival(Trial trial) {
        List<Choice> refused = trial.candidate().choices().stream()
                .filter(choice -> !taken.contains(choice))
                .toList();
        return !refused.isEmpty()
                && refused.stream().allMatch(choice -> choice.weight() == Weight.RIVAL || runnersUp.contains(choice));
    }

    private void count(List<Trial> trials) {
        Set<Choice> seen = new HashSet<>();
        Set<Choice> tied = new HashSet<>();
        Set<Choice> turned = new HashSet<>();
        for (Trial trial : trials) {
            List<Choice> choices = trial.candidate().choices();
            boolean rival = trial.candidate().isRival();
            for (Choice choice : choices) {
                Tally tally = tally(choice);
                tally.inBooks |= trial.inBooks() && !rival;
                tally.direct |= trial.inBooks()
                        && choices.stream()
                                        .filter(other -> other.weight() == Weight.FALLBACK)
                                        .count()
                                == 1;
                boolean valued = choice.weight() == Weight.UNUSUAL ? trial.inBooks() : trial.value() != null;
                if (valued && trial.candidate().claimed().signum() != 0 && seen.add(choice)) {
                    tally.figures++;
                }
                if (trial.counts() && !rival && tied.add(choice)) {
                    tally.ties++;
                    tally.digits += trial.candidate().claimed().precision();
                }
                if (choice.weight() == Weight.GUESSED && !rival && trial.agreesButForSign()) {
                    turned.add(choice);
                }
            }
        }
        turned.removeAll(tied);
        turned.forEach(choice -> tally(choice).turned++);
    }

    private Tally tally(Choice choice) {
        return tallies.computeIfAbsent(choice.question(), any -> new HashMap<>())
                .computeIfAbsent(choice, any -> new Tally());
    }

    /** Two metrics may count the same account. */
    private static boolean allFallbacksTie(Map<Choice, Tally> answers) {
        return answers.entrySet().stream()
                .filter(answer -> answer.getKey().weight() == Weight.FALLBACK && answer.getValue().inBooks)
                .allMatch(answer -> answer.getValue().ties > 0 && answer.getValue().ties == answer.getValue().figures);
    }

    private void settle(Map<Choice, Tally> answers) {
        if (answers.entrySet().stream()
                .anyMatch(answer -> answer.getKey().weight() == Weight.FALLBACK && answer.getValue().direct)) {
            answers.forEach((answer, tally) ->
                    tally.inBooks &= answer.weight() != Weight.FALLBACK || tally.direct || tally.ties > 0);
        }
        Map<Weight, Long> inBooks = answers.keySet().stream()
                .filter(answer -> Objects.requireNonNull(answers.get(answer)).inBooks)
                .collect(Collectors.groupingBy(Choice::weight, Collectors.counting()));
        boolean usualInBooks = inBooks.containsKey(Weight.USUAL);
        long fallbacks = inBooks.getOrDefault(Weight.FALLBACK, 0L);
        Map<Choice, Tally> eligible = new HashMap<>(answers);
        eligible.entrySet().removeIf(answer -> {
            Tally tally = answer.getValue();
            return !switch (answer.getKey().weight()) {
                case USUAL, UNSAID, TENTATIVE -> true;
                case GUESSED -> !tally.mostlyDiffers();
                case DOUBTFUL -> 2 * tally.ties >= tally.figures && tally.digits >= ENOUGH_DIGITS;
                case PLAUSIBLE -> isBorneOut(answer.getKey());
                case UNUSUAL ->
                    2 * tally.ties > tally.figures
                            && (tally.ties >= ENOUGH_FOR_THE_UNUSUAL
                                    || (tally.ties > 1
                                            && tally.ties == tally.figures
                                            && tally.digits >= ENOUGH_DIGITS_FOR_THE_TENTATIVE));
                case FALLBACK ->
                    !usualInBooks
                            && tally.inBooks
                            && (fallbacks == 1
                                    || allFallbacksTie(answers)
                                    || (2 * tally.ties >= tally.figures
                                            && tally.digits >= ENOUGH_DIGITS_FOR_THE_TENTATIVE));
                case LAST_RESORT ->
                    !usualInBooks
                            && tally.inBooks
                            && fallbacks == 0
                            && (inBooks.getOrDefault(Weight.LAST_RESORT, 0L) == 1
                                    || (2 * tally.ties >= tally.figures
                                            && tally.digits >= ENOUGH_DIGITS_FOR_THE_TENTATIVE));
                case RIVAL -> false;
            };
        });
        if (eligible.values().stream().anyMatch(tally -> tally.inBooks)) {
            eligible.values().removeIf(tally -> !tally.inBooks);
        }
        int most =
                eligible.values().stream().mapToInt(tally -> tally.ties).max().orElse(0);
        eligible.forEach((choice, tally) -> {
            if (tally.ties == most) {
                taken.add(choice);
            }
        });
        answers.forEach((choice, tally) -> {
            if (choice.weight() == Weight.UNUSUAL && tally.ties > Math.max(most, 1)) {
                runnersUp.add(choice);
            }
        });
    }
}
