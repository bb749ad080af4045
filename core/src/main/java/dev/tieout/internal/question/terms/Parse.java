package dev.tieout.internal.question.terms;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A question's terms. Readers fold what they understand into tagged terms, and mark what they have used. */
public final class Parse {
    /** Gives the term that takes a match's place, or null to leave it. */
    public interface Rewrite {
        @Nullable
        Term apply(Match match);
    }

    private final List<Term> terms;
    private String text = "";
    private int[] offsets = {};

    public Parse(List<Term> terms) {
        this.terms = new ArrayList<>(terms);
        index();
    }

    public static String typed(List<Term> terms) {
        return terms.stream()
                .map(Term::typed)
                .filter(typed -> !typed.isEmpty())
                .collect(Collectors.joining(" "))
                .replace(" ,", ",");
    }

    public List<Term> terms() {
        return List.copyOf(terms);
    }

    public List<Term> tagged(Tag tag) {
        return terms.stream().filter(term -> term.is(tag)).toList();
    }

    /** The word at an index; empty past either end. */
    public String word(int index) {
        return index >= 0 && index < terms.size() ? terms.get(index).word() : "";
    }

    public boolean is(int index, Tag tag) {
        return word(index).equals(tag.name());
    }

    public boolean has(Rule rule) {
        return rule.pattern().matcher(text).find();
    }

    /** Whether the rule matches from this very term on. */
    public boolean hasAt(Rule rule, int index) {
        return rule.pattern()
                .matcher(text)
                .region(offsets[index], text.length())
                .useTransparentBounds(true)
                .useAnchoringBounds(false)
                .lookingAt();
    }

    public List<Match> find(Rule rule) {
        List<Match> found = new ArrayList<>();
        for (Match match = next(rule, 0); match != null; match = next(rule, match.end())) {
            found.add(match);
        }
        return found;
    }

    /** Rewrites every match. A new term may start the next match, so a rule can fold a list. */
    public void replace(Rule rule, Rewrite rewrite) {
        Match match = next(rule, 0);
        while (match != null) {
            Term term = rewrite.apply(match);
            if (term != null) {
                terms.subList(match.start(), match.end()).clear();
                terms.add(match.start(), term);
                index();
            }
            boolean shrank = term != null && match.terms().size() > 1;
            match = next(rule, shrank ? match.start() : match.start() + 1);
        }
    }

    public void set(int index, Term term) {
        terms.set(index, term);
        index();
    }

    /** The terms from one index up to another that bear the tag. */
    public List<Term> tagged(Tag tag, int start, int end) {
        return terms.subList(start, end).stream().filter(term -> term.is(tag)).toList();
    }

    public void set(Match match, List<Term> others) {
        terms.subList(match.start(), match.end()).clear();
        terms.addAll(match.start(), others);
        index();
    }

    public void remove(Match match) {
        terms.subList(match.start(), match.end()).clear();
        index();
    }

    public int size() {
        return terms.size();
    }

    public void drop(Rule rule) {
        for (Match match = next(rule, 0); match != null; match = next(rule, match.start())) {
            remove(match);
        }
    }

    /** Marks every match as used, and returns them. */
    public List<Match> use(Rule rule) {
        List<Match> found = find(rule);
        found.forEach(match -> mark(match, true));
        return found;
    }

    /** Takes back every match: it is left over after all. */
    public void refuse(Rule rule) {
        find(rule).forEach(match -> mark(match, false));
    }

    public void mark(Match match, boolean used) {
        terms.subList(match.start(), match.end()).replaceAll(term -> term.used(used));
    }

    private @Nullable Match next(Rule rule, int from) {
        Matcher matcher = rule.pattern().matcher(text);
        for (int index = from; index < terms.size() && matcher.find(offsets[index]); index = at(matcher.start()) + 1) {
            if (matcher.end() > matcher.start()) {
                Map<String, List<Term>> groups = new HashMap<>();
                for (String group : rule.groups()) {
                    groups.put(group, between(matcher.start(group), matcher.end(group)));
                }
                return new Match(
                        at(matcher.start()), at(matcher.end()), between(matcher.start(), matcher.end()), groups);
            }
        }
        return null;
    }

    private List<Term> between(int start, int end) {
        return start < 0 ? List.of() : List.copyOf(terms.subList(at(start), at(end)));
    }

    private int at(int offset) {
        return Arrays.binarySearch(offsets, offset);
    }

    private void index() {
        StringBuilder joined = new StringBuilder(" ");
        offsets = new int[terms.size() + 1];
        for (int index = 0; index < terms.size(); index++) {
            offsets[index] = joined.length();
            joined.append(terms.get(index).word()).append(' ');
        }
        offsets[terms.size()] = joined.length();
        text = joined.toString();
    }
}
