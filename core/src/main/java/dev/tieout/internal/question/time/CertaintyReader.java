package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import java.util.List;
import java.util.Locale;

/** SQL is rejected for missing a question's period, so any sign that it needs other days counts against that period. */
public final class CertaintyReader {
    private static final Rule PART_WORDS = Rule.of("weekend|weekends|weekday|weekdays|monday|mondays|tuesday|tuesdays"
            + "|wednesday|wednesdays|thursday|thursdays|friday|fridays|saturday|saturdays|sunday|sundays|morning"
            + "|mornings|afternoon|afternoons|evening|evenings|night|nights|noon|midnight|hour|hours|holiday|holidays");
    private static final Rule TIME_WORDS = Rule.of("PERIOD|OVER|VERSUS|MONTH|DATE_LIKE|NUMERIC_DATE|SHORT_YEAR|BUCKET"
            + "|YEAR_UP_TO|TRAILING|half|fortnight|decade|season|spring|summer|autumn|winter|christmas|xmas|easter|thanksgiving|halloween"
            + "|diwali|ramadan|eve|fiscal|fy|ago|since|until|till|onward|onwards|later|earlier|latest"
            + "|earliest|recent|recently|lately|previous|previously|prior|past|last|next|following|preceding"
            + "|subsequent|now|ever|never|lifetime|time|historical|historically|cumulative|running|rolling|trailing"
            + "|moving|retention|retained|churn|churned|lapsed|again|still|already|yet|far|why|unusual|anomaly"
            + "|anomalies|usual|normal|record|fastest|slowest|growing|gain|gained|lost|spike|dip|jump|shrink|shrank"
            + "|during|throughout|beyond|" + TimingReader.CHANGE);
    private static final Rule COMPARES = Rule.of(
            "(?<!FILTER|METRIC) (versus|vs|against|compared|relative) | (versus|vs|against|compared (to|with)|relative to)"
                    + " (?! in? (FILTER|METRIC))");
    // "How many prices changed from May to July" compares nothing.
    private static final Rule PLAIN_COMPARISON = Rule.of("VERSUS | OVER | compare | how much? (did|has|have|does)"
            + " | (change|growth|difference|increase|decrease) in");
    private static final Rule EDGE = Rule.of("(before|after|by|to|through|than|at|around|about|near|early|late|mid|pre"
            + "|post|end|ending|ended|starting|beginning|not|non|ex|except|excluding|exclude|outside|without|but|besides"
            + "|including|between|from|or|and|into|ORDINAL) (in|on|for|during)? PERIOD"
            + " | (?<!METRIC|BY|RANK|GROUPING|much|share|percent) of PERIOD | PERIOD (end|close|start|forward|on $|plus|(and|or) (after|before))"
            + " | (before|after) (?! tax|taxes|discount|discounts|refunds|returns|fees|shipping|costs|cancellations)"
            + " | (except|excluding|exclude|without|ignoring) ANY{0,3} (those|METRIC|placed|made|sold) (in|on) PERIOD"
            + " | (share|percent|proportion|fraction|much) of ANY{1,4} (came|come|comes|was|were|happened|occurred"
            + "|made|earned|placed) (in|on|during) PERIOD");
    private static final Rule LEAD_IN = Rule.of("^ (and|what about|how about) (in|on|for|during)? PERIOD");
    private static final String CLAUSE_GOES_ON = "($|,|-|BY|RANK|VERSUS|OVER|FILTER|ALL|by|per|in|for|from|on|at|with"
            + "|and|to|that|who|which|what|how|where|was|were|did|do|had|have|is|are|we|excluding|including|across|only"
            + "|vs|versus|compared|than|be)";
    private static final Rule INTRODUCED = Rule.of("(?<=in|during|throughout|for|VERSUS|from|to|between|and|^|about)"
            + " PERIOD " + CLAUSE_GOES_ON + " | (?<=^|was|were|in|for) PERIOD METRIC | (?<=METRIC) PERIOD $");
    private static final Rule FOR_A_PRICE = Rule.of("(sold|sell|sells|bought|buy|went|go|priced) for PERIOD");
    private static final Rule MAYBE_A_YEAR = Rule.of("(?<!CURRENCY) FOUR_DIGITS (?! dollars|euros|pounds)");
    private static final Rule ONE_WORD = Rule.of("MONTH|FOUR_DIGITS");

    private CertaintyReader() {}

    /** Call it once the other readers have marked what they used. */
    public static Certainty read(Parse parse, Timing timing) {
        List<Term> terms = parse.terms();
        boolean part = false;
        for (int index = 0; index < terms.size(); index++) {
            Term term = terms.get(index);
            boolean verb = term.word().equals("may");
            if (term.used() ? isDoubtfulWord(term, parse, index) : !verb && parse.hasAt(TIME_WORDS, index)) {
                return Certainty.UNSURE;
            }
            part |= !term.used() && PART_WORDS.matches(term.word());
        }
        if (timing.isEmpty()) {
            return part || parse.has(MAYBE_A_YEAR) ? Certainty.UNSURE : Certainty.SURE;
        }
        boolean edge = parse.find(EDGE).stream()
                .anyMatch(match -> !isWithinComparison(match, timing) && !isLeadIn(match, parse));
        boolean mayBeARange = timing.second() != null && !parse.has(PLAIN_COMPARISON);
        if (edge || mayBeARange || parse.has(COMPARES)) {
            return Certainty.UNSURE;
        }
        return part ? Certainty.PART : Certainty.SURE;
    }

    /** SQL for "since March" needs no last day, and SQL for a list reads fewer days than lie between its ends. */
    public static boolean isOpenOrListed(Parse parse, Timing timing) {
        return !timing.list().isEmpty()
                || parse.tagged(Tag.PERIOD).stream()
                        .anyMatch(term ->
                                term.typed().matches("(?i)since .*|(from|starting) .* (on|onwards?|date|now|present)"));
    }

    private static boolean isWithinComparison(Match match, Timing timing) {
        return timing.second() != null && match.terms().stream().allMatch(Term::used);
    }

    private static boolean isLeadIn(Match match, Parse parse) {
        return match.start() <= 1 && parse.has(LEAD_IN);
    }

    /** "2024" may be a store, and "April" a person, unless the words around say otherwise. */
    private static boolean isDoubtfulWord(Term term, Parse parse, int index) {
        if (!term.is(Tag.PERIOD)) {
            return false;
        }
        String typed = term.typed().toLowerCase(Locale.ROOT);
        if (!ONE_WORD.matches(typed) && !typed.matches("[qh]\\d")) {
            return false;
        }
        boolean number = Character.isDigit(typed.charAt(0));
        boolean afterOtherNoun =
                parse.is(index - 1, Tag.METRIC) && !parse.terms().get(index - 1).used();
        if (number && (afterOtherNoun || parse.has(FOR_A_PRICE))) {
            return true;
        }
        boolean afterIn = List.of("in", "during").contains(parse.word(index - 1));
        return !(afterIn && !number) && !parse.hasAt(INTRODUCED, index);
    }
}
