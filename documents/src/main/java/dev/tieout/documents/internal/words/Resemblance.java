package dev.tieout.documents.internal.words;

import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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

    /** Without the words that only join others. */
    static List<String> words(String text) {
        return Words.of(text.replace("/", " per ").replace('_', ' ').replace("iz", "is")).stems().stream()
                .filter(word -> !JOINING.contains(word))
                .toList();
    }

    static Resemblance of(List<String> label, List<String> name) {
        if (areInitials(label, name) || areInitials(name, label)) {
            return ABBREVIATED;
        }
        if (label.size() == name.size() && leftOut(label, name).isEmpty()) {
            return ABBREVIATED;
        }
        List<String> subject = label.stream()
                .filter(word -> !KIND.contains(word) && !(name.contains("per") && BEFORE_A_RATE.contains(word)))
                .toList();
        List<String> leftOut = leftOut(subject, name);
        if (subject.isEmpty() || leftOut.size() != name.size() - subject.size() || leftOut.contains("per")) {
            return NONE;
        }
        return KIND.containsAll(leftOut) ? BUT_FOR_ITS_KIND : PART;
    }

    /** "EBITDA" is a part of adjusted EBITDA, and no name for it. */
    static boolean losesMeaning(List<String> label, List<String> name) {
        return !areInitials(label, name)
                && leftOut(label, name).stream()
                        .anyMatch(word -> ESSENTIAL.contains(word) || WordLists.RESTRICTING.contains(word));
    }

    /** The name's words that none of the label's stands for. */
    private static List<String> leftOut(List<String> label, List<String> name) {
        List<String> rest = new ArrayList<>(name);
        for (String word : label) {
            if (!rest.remove(word)) {
                rest.stream()
                        .filter(other -> abbreviates(word, other) || abbreviates(other, word))
                        .findFirst()
                        .ifPresent(rest::remove);
            }
        }
        return rest;
    }

    private static boolean areInitials(List<String> letters, List<String> words) {
        String initials = words.stream().map(word -> word.substring(0, 1)).collect(Collectors.joining());
        return words.size() > 1
                && (letters.size() == 1 || letters.stream().allMatch(letter -> letter.length() == 1))
                && String.join("", letters).equals(Words.singular(initials));
    }

    /** By its beginning ("comp"), by some of its letters ("mktg"), or with another ending ("subcontracting"). */
    private static boolean abbreviates(String part, String word) {
        int same = (int) IntStream.range(0, Math.min(part.length(), word.length()))
                .takeWhile(index -> part.charAt(index) == word.charAt(index))
                .count();
        if (same == 0 || !part.chars().allMatch(Character::isLetter)) {
            return false;
        } else if (same >= SHORTEST_STEM || (same == part.length() && same >= SHORTEST_BEGINNING)) {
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
