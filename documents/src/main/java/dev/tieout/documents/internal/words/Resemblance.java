package dev.tieout.documents.internal.words;

import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How the words of a label stand to those of a name. The closest comes first. */
enum Resemblance {
    /** "Doctor comp" for doctor compensation, and "UPT" for units per transaction. */
    ABBREVIATED,
    /** "Occupancy" for occupancy costs, and "marketing spend" for marketing. */
    BUT_FOR_ITS_KIND,
    /** "Visits" for patient visits. */
    PART,
    NONE;

    private static final Set<String> JOINING = WordLists.words("and & of the");
    private static final Set<String> KIND =
            WordLists.words("cost expense expenditure spend spending charge fee rate ratio");
    /** "Average revenue per visit" says no more than the name does. */
    private static final Set<String> BEFORE_A_RATE = WordLists.words("average avg net");

    /** With one of these left out, a name is that of another figure. */
    private static final Set<String> ESSENTIAL = WordLists.words("net gross margin budget forecast plan percent pct");

    private static final int SHORTEST_BEGINNING = 3;
    private static final int SHORTEST_STEM = 7;

    /** The English name of each country, by its codes of two and of three letters. */
    private static final Map<String, List<String>> COUNTRIES = WordLists.COUNTRIES.stream()
            .flatMap(country -> Stream.of(country.getCountry(), country.getISO3Country())
                    .map(code ->
                            Map.entry(code.toLowerCase(Locale.ROOT), words(country.getDisplayCountry(Locale.ENGLISH)))))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

    /** Without the words that only join others. */
    static List<String> words(String text) {
        return Words.of(text.replace("/", " per ").replace('_', ' ').replace("iz", "is")).stems().stream()
                .filter(word -> !JOINING.contains(word))
                .toList();
    }

    static Resemblance of(List<String> label, List<String> name) {
        if (isInFull(label, name) || areInitials(name, label)) {
            return ABBREVIATED;
        }
        List<String> subject = subject(label, name);
        return leftOut(subject, name)
                .filter(rest -> !subject.isEmpty() && !rest.contains("per"))
                .map(rest -> KIND.containsAll(rest) || rest.equals(List.of("total")) ? BUT_FOR_ITS_KIND : PART)
                .orElseGet(() -> isCode(label, name) ? PART : NONE);
    }

    /** "EBITDA" is no name for adjusted EBITDA, nor "Amortisation" for depreciation and amortisation. */
    static boolean losesMeaning(List<String> label, String name) {
        List<String> words = words(name);
        boolean joinsTwo = name.matches("(?i).*([ _]and[ _]|&).*");
        return !isInFull(label, words)
                && leftOut(subject(label, words), words).orElse(List.of()).stream()
                        .anyMatch(word -> ESSENTIAL.contains(word)
                                || WordLists.RESTRICTING.contains(word)
                                || (joinsTwo && !KIND.contains(word)));
    }

    private static boolean isInFull(List<String> label, List<String> name) {
        return areInitials(label, name)
                || String.join("", label).equals(String.join("", name))
                || leftOut(label, name).filter(List::isEmpty).isPresent()
                || (label.size() == 1 && name.equals(COUNTRIES.get(label.get(0))));
    }

    /** "KZN" and "SMB" have the first letter of each word, and some of the others. */
    private static boolean isCode(List<String> label, List<String> name) {
        return label.size() == 1
                && name.size() > 1
                && label.get(0).charAt(0) == name.get(0).charAt(0)
                && label.get(0).matches("[a-z]{3,4}")
                && name.stream().allMatch(word -> word.matches("[a-z]+"))
                && label.get(0)
                        .matches(name.stream()
                                .map(word -> word.charAt(0) + word.substring(1).replaceAll("[a-z]", "$0?"))
                                .collect(Collectors.joining()));
    }

    private static List<String> subject(List<String> label, List<String> name) {
        return label.stream()
                .filter(word -> !KIND.contains(word) && !(name.contains("per") && BEFORE_A_RATE.contains(word)))
                .toList();
    }

    /** The name's words that none of the label's stands for. Empty if one of the label's stands for none. */
    private static Optional<List<String>> leftOut(List<String> label, List<String> name) {
        List<String> rest = new ArrayList<>(name);
        for (String word : label) {
            if (!rest.remove(word) && !takeAbbreviated(word, rest) && !(label.size() > 1 && takeInitials(word, rest))) {
                return Optional.empty();
            }
        }
        return Optional.of(rest);
    }

    private static boolean takeAbbreviated(String word, List<String> rest) {
        return rest.stream()
                .filter(other -> abbreviates(word, other) || abbreviates(other, word))
                .findFirst()
                .map(rest::remove)
                .orElse(false);
    }

    /** As "HE" is in "HE fees". */
    private static boolean takeInitials(String word, List<String> rest) {
        for (int start = 0; start + word.length() <= rest.size(); start++) {
            List<String> run = rest.subList(start, start + word.length());
            if (areInitials(List.of(word), run)) {
                run.clear();
                return true;
            }
        }
        return false;
    }

    private static boolean areInitials(List<String> letters, List<String> words) {
        String initials = words.stream().map(word -> word.substring(0, 1)).collect(Collectors.joining());
        return words.size() > 1
                && (letters.size() == 1 || letters.stream().allMatch(letter -> letter.length() == 1))
                && String.join("", letters).equals(Words.singular(initials));
    }

    /** By its beginning ("comp"), by some of its letters ("mktg"), or with another ending ("subcontracting", "Belgian"). */
    private static boolean abbreviates(String part, String word) {
        int same = (int) IntStream.range(0, Math.min(part.length(), word.length()))
                .takeWhile(index -> part.charAt(index) == word.charAt(index))
                .count();
        if (same == 0 || !part.chars().allMatch(Character::isLetter)) {
            return false;
        } else if (same >= SHORTEST_STEM
                || (same > SHORTEST_BEGINNING && part.substring(same).matches("i?an|ish|ese"))
                || (same == part.length() && same >= SHORTEST_BEGINNING)) {
            return true;
        }
        // "Rent" has letters of "recruitment", but is a word of its own.
        String rest = part.substring(same).replaceFirst("s$", "");
        return rest.matches("[^aeiou]+")
                && !part.substring(0, same).matches(".[aeiou]")
                && (part.length() > 2 || word.endsWith(rest))
                && word.substring(same).matches(".*" + String.join(".*", rest.split("")) + ".*");
    }
}
