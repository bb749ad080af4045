package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Idioms;
import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one clause says by itself: the names, the time and the base of its figure, and the words that are not known. */
final class Assertion {
    private static final Set<String> BETWEEN = WordLists.words(
            "the of a an to with that in at for end its our s same as both level slow strong weak soft quiet record good poor");
    private static final Set<String> SLOWING = WordLists.words("slowed slowing slows decelerated moderated cooled");
    private static final Set<String> UNCHANGED = WordLists.words("flat unchanged steady stable");

    final Clause clause;
    final Terms terms = new Terms();
    final Claim.Bound bound;
    final List<Token> qualifiers;
    final List<Token> doubts;
    final List<Token> unknownVerbs;

    /** The values after a word such as "excluding". */
    final List<Token> excluded = new ArrayList<>();

    /** The months of each period that it is an average over; else 0. */
    final int averageMonths;

    Role role;

    /** The time that a later clause gives it, as in "rose 5% to $6m in May". */
    List<Token> laterTime = List.of();

    /** Whether a change in brackets may be the base's own figure, as in "4% above budget ($6.8m)". */
    boolean mayBeBase;

    private final RoleWords wording;

    Assertion(Clause clause) {
        this(clause, null);
    }

    /** @param given the role that another clause gives it; null to read it from its own words */
    Assertion(Clause clause, @Nullable Role given) {
        this.clause = clause;
        this.wording = new RoleWords(clause, terms);
        this.role = given == null ? wording.role() : given;
        this.bound = wording.bound();
        this.averageMonths = averageMonths(clause);
        List<Token> tokens = withoutExcluded(wording.rest());
        Set<Integer> unknown = readWords(tokens);
        terms.settleCost(clause.has("its|their"));
        dateTheSubject();
        unknown.removeIf(index -> !terms.unknown.contains(tokens.get(index)));
        UnknownWords sorted = new UnknownWords(tokens, unknown);
        this.qualifiers = sorted.qualifiers;
        this.doubts = sorted.doubts;
        this.unknownVerbs = sorted.verbs;
    }

    boolean hasFigure() {
        return clause.hasFigure();
    }

    boolean isPercent() {
        return clause.isPercent();
    }

    /** Whether the word before its figure is one of these, but for a hedge such as "about". */
    boolean isLedBy(String words) {
        return wording.lead(1).matches(words);
    }

    /** Whether a word such as "to" or "at" makes its figure a level. */
    boolean isReached() {
        return ProseWords.LEADS_TO_LEVEL.contains(wording.lead(1));
    }

    /** Whether each of its words has a use, and none after the figure begins another statement. */
    boolean isPlain() {
        List<Token> words = wording.rest();
        return terms.unknown.isEmpty()
                && words.stream().noneMatch(token -> ProseWords.isNeutral(token) && !token.in(WordLists.FILLER))
                && words.stream()
                        .dropWhile(token -> !token.is(Token.FIGURE))
                        .noneMatch(token -> ProseWords.isVerb(token) || token.is(Token.METRIC));
    }

    /** Whether it equates its figure with a name, or gives the direction and the base of a change. */
    boolean namesItsFigure() {
        boolean metric = clause.before().stream().anyMatch(token -> token.is(Token.METRIC));
        if (role == Role.CHANGE) {
            return metric ? isPercent() || namesBase(clause.tokens()) : namesBase(clause.after());
        }
        if (role == Role.SHARE && clause.after().stream().anyMatch(token -> token.is("of"))) {
            return clause.before().stream().anyMatch(Token::isName);
        }
        boolean equated = ProseWords.COPULAS.contains(wording.lead(isLedBy(Relative.SAME.name()) ? 2 : 1));
        boolean hasUnit = clause.figure() != null && !clause.figure().unit().isEmpty();
        return metric
                ? equated || isReached() || isLedBy("of|:|METRIC|totall?ed")
                : equated && hasUnit && clause.before().stream().anyMatch(Token::isName);
    }

    /** Whether the base of its change stands among these words. */
    boolean namesBase(List<Token> words) {
        return words.stream().anyMatch(token -> token.is(Token.PLAN) || terms.baseTime.contains(token));
    }

    /** Whether the time that is taken as its own follows a word such as "on" or "from", and so may be a base. */
    boolean mayNameBase() {
        return role != Role.EARLIER
                && !terms.hasBase()
                && clause.tokens().stream()
                        .dropWhile(token -> !token.in(ProseWords.LEADS_TO_BASE) || token.is("over"))
                        .filter(token -> !token.is(Token.PERIOD)
                                || !token.named().periods().stream().allMatch(Periods::isDay))
                        .anyMatch(terms.time::contains);
    }

    /** In "rose $2m since December and by $1m in the month", the month has a start of its own. */
    boolean mayShareBaseOf(Assertion before) {
        return terms.time.isEmpty() || !before.hasFigure() || !before.clause.has("since");
    }

    /** 1 for "growth rose to", -1 for "growth slowed to", and else 0. */
    int pace() {
        if (role != Role.CHANGE || !isLedBy("to")) {
            return 0;
        }
        return clause.before().stream()
                .dropWhile(token -> !token.is("growth"))
                .skip(1)
                .mapToInt(token -> token.in(SLOWING) ? -1 : Integer.signum(WordLists.direction(token)))
                .filter(direction -> direction != 0)
                .findFirst()
                .orElse(0);
    }

    /** "Against $5m", with no word on what that is. */
    boolean isBareComparative() {
        return role == Role.EARLIER && terms.time.isEmpty() && terms.plan == null && !isLedBy("from");
    }

    /** The direction of "fell to" or "rose from". Null if it has none. */
    @Nullable
    Comparison move() {
        return wording.move();
    }

    /** Whether its figure is the object of a verb such as "generated", or its metric is: "cash generated". */
    boolean isEarned() {
        return role == Role.LEVEL
                && (ProseWords.EARNING.contains(wording.lead(wording.lead(1).equals("in") ? 2 : 1))
                        || IntStream.range(1, clause.before().size())
                                .anyMatch(back -> wording.lead(back).matches("generated|provided")
                                        && wording.lead(back + 1).equals(Token.METRIC)));
    }

    /** Whether it is a figure with no words, in brackets or after "or". */
    boolean isAside() {
        return role == Role.LEVEL && clause.restates() && clause.after().isEmpty();
    }

    /** Whether it starts with its verb, and so has the subject of an earlier clause. */
    boolean startsWithVerb() {
        return clause.before().stream()
                .filter(token -> !ProseWords.isAdverb(token) && !token.word().matches("also|then|still"))
                .limit(1)
                .anyMatch(token -> ProseWords.isVerb(token) || token.is("to"));
    }

    boolean hasVerb() {
        return clause.tokens().stream().anyMatch(ProseWords::isVerb);
    }

    /** In "revenue for the year rose from $5m", the year is not that of the $5m. */
    private void dateTheSubject() {
        if (role == Role.EARLIER && isLedBy("from") && clause.before().stream().anyMatch(ProseWords::isVerb)) {
            laterTime = clause.before().stream()
                    .takeWhile(token -> !ProseWords.isVerb(token))
                    .filter(terms.time::contains)
                    .toList();
            laterTime.forEach(terms.time::remove);
        }
    }

    private static int averageMonths(Clause clause) {
        boolean average = clause.tokens().stream().anyMatch(token -> token.in(ProseWords.AVERAGING));
        if (clause.has(Idioms.PER_MONTH) || (average && clause.has("monthly"))) {
            return 1;
        }
        return clause.has(Idioms.PER_QUARTER) || (average && clause.has("quarterly")) ? 3 : 0;
    }

    /** "Excluding Germany" is understood only where all that it leaves out is known. */
    private List<Token> withoutExcluded(List<Token> tokens) {
        for (int start = 0; start < tokens.size(); start++) {
            if (!tokens.get(start).in(ProseWords.EXCLUDING)) {
                continue;
            }
            List<Token> phrase = tokens.subList(start + 1, tokens.size()).stream()
                    .takeWhile(token -> token.is(Token.VALUE) || token.word().matches("the|and|,|of|for"))
                    .toList();
            List<Token> values =
                    phrase.stream().filter(token -> token.is(Token.VALUE)).toList();
            if (!values.isEmpty()
                    && values.stream().allMatch(value -> value.named().values().size() == 1)) {
                excluded.addAll(values);
                return Option.both(tokens.subList(0, start), tokens.subList(start + 1 + phrase.size(), tokens.size()));
            }
        }
        return tokens;
    }

    /** Gives the places of the words that are not known. */
    private Set<Integer> readWords(List<Token> tokens) {
        Set<Integer> unknown = new HashSet<>();
        boolean inBase = false;
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            Token last = index == 0 ? Token.of("") : tokens.get(index - 1);
            Token next = index + 1 < tokens.size() ? tokens.get(index + 1) : Token.of("");
            boolean base = role != Role.EARLIER
                    && (inBase || (role == Role.CHANGE && (Relative.isEarlier(token) || token.is(Token.PLAN))));
            if (base && token.is(Token.PLAN)) {
                terms.basePlan = token.typed();
            } else if (role == Role.CHANGE && token.until() != null && last.is("from")) {
                // "Rose 5% from Q1 to Q2" compares the two.
                terms.baseTime.add(new Token(Token.PERIOD, token.typed(), token.mention(), null, null));
                terms.time.add(new Token(Token.PERIOD, token.typed(), token.until(), null, null));
            } else if (base && token.isTime() && isBase(token, tokens.subList(0, index))) {
                terms.baseTime.add(token);
            } else if (!terms.add(token) && !isKnown(token, next)) {
                terms.unknown.add(token);
                unknown.add(index);
            }
            terms.listed |= token.is("and") && last.is(Token.VALUE);
            inBase = token.in(ProseWords.LEADS_TO_BASE)
                    || (inBase
                            && !terms.hasBase()
                            && role == Role.CHANGE
                            && tokens.subList(0, index).stream().anyMatch(word -> word.is("than")))
                    || (inBase && (token.in(BETWEEN) || (token.isTime() && next.isTime())));
        }
        return unknown;
    }

    /** "Over the quarter" and "on 30 June" say when, and not against what. */
    private boolean isBase(Token time, List<Token> earlier) {
        if (!time.is(Token.PERIOD)) {
            return Relative.isEarlier(time)
                    || !terms.baseTime.isEmpty()
                    || time.is(Relative.YEAR_END.name())
                    || earlier.stream().anyMatch(token -> token.is("since"));
        }
        String marker = earlier.stream()
                .filter(token -> token.in(ProseWords.LEADS_TO_BASE))
                .map(Token::word)
                .reduce((one, other) -> other)
                .orElse("");
        boolean compares = earlier.stream().anyMatch(token -> !token.is("over") && Comparison.of(token) != null);
        // Only a day is dated by "on", and nothing by "unchanged from".
        boolean against = marker.equals("on")
                ? time.named().periods().stream().noneMatch(Periods::isDay)
                : marker.equals("from") && (compares || earlier.stream().anyMatch(token -> token.in(UNCHANGED)));
        return role == Role.CHANGE || against || (compares && !isReached()) || !marker.matches("on|over|from");
    }

    private boolean isKnown(Token token, Token next) {
        if (token.is("contracted") && next.is(Token.METRIC)) {
            return false;
        }
        return token.is(Token.FIGURE)
                || ProseWords.isNeutral(token)
                || ProseWords.isVerb(token)
                || token.in(WordLists.VERSUS)
                || token.in(WordLists.VARIANCE)
                || token.in(ProseWords.LEADS_TO_BASE)
                || Comparison.of(token) != null
                || token.word().matches("margins?|share|reporting|changed|swing")
                || token.is(Idioms.BRACKETED)
                || (token.is("per") && next.is(Token.DIMENSION))
                || (averageMonths > 0
                        && (token.in(ProseWords.AVERAGING)
                                || token.is(Idioms.PER_MONTH)
                                || token.is(Idioms.PER_QUARTER)));
    }
}
