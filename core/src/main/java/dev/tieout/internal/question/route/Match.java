package dev.tieout.internal.question.route;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The terms from {@code start} up to {@code end} that a rule matched, and those of its groups. */
record Match(int start, int end, List<Term> terms, Map<String, List<Term>> groups) {

    boolean has(String group) {
        return !terms(group).isEmpty();
    }

    List<Term> terms(String group) {
        return groups.getOrDefault(group, List.of());
    }

    Term term(String group) {
        return terms(group).get(0);
    }

    String word(String group) {
        return has(group) ? term(group).word() : "";
    }

    List<String> words() {
        return terms.stream().map(Term::word).toList();
    }

    /** The group's word as a number, whether it is "3", "3rd", "'25", "three" or "third". */
    int number(String group) {
        String word = word(group);
        if (Rule.ORDINALS.contains(word)) {
            return Rule.ORDINALS.indexOf(word) + 1;
        }
        return Rule.NUMBERS.contains(word) ? Rule.NUMBERS.indexOf(word) : Integer.parseInt(word.replaceAll("\\D", ""));
    }

    String typed() {
        return Line.typed(terms);
    }

    /** One term to stand for the whole match. */
    Term as(String tag, @Nullable Object meaning) {
        return new Term(tag, typed(), meaning, false);
    }
}
