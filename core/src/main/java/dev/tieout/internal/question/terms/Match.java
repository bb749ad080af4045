package dev.tieout.internal.question.terms;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The terms from {@code start} up to {@code end} that a rule matched, and those of its groups. */
public record Match(int start, int end, List<Term> terms, Map<String, List<Term>> groups) {

    public boolean has(String group) {
        return !terms(group).isEmpty();
    }

    public List<Term> terms(String group) {
        return groups.getOrDefault(group, List.of());
    }

    public Term term(String group) {
        return terms(group).get(0);
    }

    public String word(String group) {
        return has(group) ? term(group).word() : "";
    }

    public Term first() {
        return terms.get(0);
    }

    /** The first of the groups that matched. */
    public String either(String... names) {
        return Stream.of(names).filter(this::has).findFirst().orElseThrow();
    }

    public List<String> words() {
        return terms.stream().map(Term::word).toList();
    }

    /** The group's word as a number, whether it is "3", "3rd", "'25", "three" or "third". */
    public int number(String group) {
        String word = word(group);
        if (Rule.ORDINALS.contains(word)) {
            return Rule.ORDINALS.indexOf(word) + 1;
        }
        return Rule.NUMBERS.contains(word) ? Rule.NUMBERS.indexOf(word) : Integer.parseInt(word.replaceAll("\\D", ""));
    }

    public String typed() {
        return Parse.typed(terms);
    }

    /** One term to stand for the whole match. */
    public Term as(Tag tag, @Nullable Object meaning) {
        return Term.of(tag, typed(), meaning);
    }

    public Term as(Tag tag) {
        return as(tag, null);
    }
}
