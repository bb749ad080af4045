package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Unit;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The words that carry no meaning. Most are empty only in one place: "to" in "I want to see", but not in "to May". */
final class Filler {
    static final Rule REDUNDANT = Rule.of("REDUNDANT");

    private static final Rule IN_THE_BANK = Rule.of("(in|at) the? (bank: bank|VALUE) (?! METRIC|DIM)");
    private static final Rule ARTICLES = Rule.of("the|our|my|please|pls|kindly");
    private static final Rule IDIOM =
            Rule.of("(on|off|in|per) (the|our) (value: VALUE) (?! DIM|TABLE_NOUN|METRIC|and|or)");
    private static final Set<String> IDIOMATIC =
            Set.of("books", "ledger", "accounts", "record", "records", "table", "red", "black", "bank");
    private static final Rule OPENING = Rule.of(
            "^ ((hi|hello|hey|ok|okay|so|thanks|thank you|quick question|,|-)"
                    + "|and|now|then|also|just|quickly"
                    + "|(can|could|would|will) you|(can|could|may) (i|we) (get|see|have|know)|do (you|we) (know|have)"
                    + "|need|(i|we) (want|need|would like|wanted)|(id|wed) like|to (know|see|get)|(im|i am) (looking for|interested in|after|curious about|wondering)|roughly|approximately"
                    + "|i was wondering|let (me|us)? (know|see)|(tell|show|give|get|send|remind|find) (me|us)"
                    + "|show|give|get|find out?|fetch|pull up?|look up|display|calculate|compute|work out|check|provide"
                    + "|(take|walk|talk|run) (me|us) through|report on?|share with (me|us)|help me (find|get|see|with)|confirm|a? (summary|report|table|chart) (of|on|for))+");
    private static final Rule LEAD_IN =
            Rule.of("^ (ok|okay|so|thanks|,)* (and|now|then|also|same)" + " | (what|how) about | instead");
    private static final Rule LEAD_IN_WORDS =
            Rule.of("(what|how) about | same (thing|again|question)? but? (?= for|in|BY|$)" + " | instead (?! of)");
    private static final Rule ANYWHERE = Rule.of(
            "what|whats|was|were|is|are|been|did|do|does|we|there|total|totals"
                    + "|totalled|totaled|overall|altogether|in total|in all (?= $|,|in|for)|grand total|figure|figures|numbers|(?<=METRIC) (results|result|at (?= for|in))"
                    + "|exactly|actual|actuals|actually|thanks|thank you|,|-|for (me|us) $|(look|looked) like|(?<=METRIC) number"
                    + "|(company|business|platform) wide|(company|group|consolidated) (?= METRIC)|(?<=METRIC) us|(?<=make|made) (a|an) (?= METRIC)|a (?= total|count|figure|comparison|BY)"
                    + "|(?<=did|has) (company|business)|(for|across|on) (whole|entire)? (company|business|platform|group)|as a whole|back (?= in PERIOD)|(?<=METRIC) like (?= $|in|for|during|PERIOD)");
    private static final Rule VERBS = Rule.of(
            "have|has|had|make|made|(generate|generated|earned) (by (?= FILTER))?|earn"
                    + "|(bring|brought|take|took|pull|pulled) in?|get|got|see|saw|(?<=we) (record|report|log|post|hit)|recorded|reach|reached|(stand|stood) at|(amount|amounted) to|(end|ended) up|achieve|achieved|done"
                    + "|produce|produced|drive|drove|(contribute|contributed) (to (?= total? METRIC))?|(?<=we) (raise|raised)|(come|came|coming) (in at?|to)? (?! METRIC)|weve");
    /** Each speaks of what happened during a period, which no balance shows. */
    static final Rule FLOW_VERBS = Rule.of(
            "contribute|contributed|drive|drove|raise|raised|from (?= PERIOD (?! to))|(?<=METRIC) result|make|made|generate|generated|earn|earned|bring|brought|take|took|produce|produced"
                    + "|achieve|achieved|receive|received|sell|sold|(?<=we|FILTER) (do|done|get|got|pull|pulled|record|recorded|log|post)"
                    + "|(come|came|coming) (in (?! at)|from)|summed|sum of|add up|sum up");

    private static final Rule HOW =
            Rule.of("how (?= (did|does|do|has|have|is|are|was|were) ANY{1,8} (do|doing|perform|look"
                    + "|looking|break|split|BY|distributed|broken|trend) ($|in|for|on|PERIOD|BY|down|during|over))"
                    + " | how (?= (was|were) FILTER? METRIC (in|for|PERIOD|BY|during))"
                    + " | (?<=METRIC|FILTER) (perform|doing|look|looking)");
    private static final Rule LANDED = Rule.of("where (?= did ANY{1,6} land) | (?<=METRIC) (land|landed) at?");
    private static final Rule PRONOUN = Rule.of("it|that|this|those|them");
    private static final Rule BEFORE_PERIOD =
            Rule.of("((in|for|during|over|throughout|across|within|on) ((all|whole|course)"
                    + " of|whole|entire|full|period of?)?|of) (?= PERIOD) | (?<=PERIOD) period");
    private static final Rule FROM_PERIOD = Rule.of("from (?= (period: PERIOD))");
    private static final Rule BEFORE_SLICE = Rule.of(
            "(in|for|from|of|on|at|among|across|within|through|via) (?= FILTER|EXCLUDED)"
                    + " | (in|for|from|of|across|over) (?= ALL) | (in|for|from)? (everywhere|everything) (?= EXCLUDED)"
                    + " | ((filtered|limited|restricted|attributable|attributed) (to|for|by|on)|under|specifically for) (?= FILTER)");
    private static final Rule BEFORE_METRIC = Rule.of(
            "(?<!METRIC) (in|of|for|on) (?= (total|number of|BY|STATUS|FILTER|EXCLUDED|PERIOD|PLAN){0,2} METRIC)");
    private static final Rule SENTENCE = Rule.of("what (?! about)|how (?! about)|which|show|give|tell");

    private Filler() {}

    /** "On the books" is no filter, even where Books is a category. Only its article shows that. */
    static void dropArticles(Parse parse) {
        if (parse.tagged(Tag.METRIC).stream().anyMatch(term -> term.typed().equalsIgnoreCase("cash"))) {
            parse.replace(
                    IN_THE_BANK, match -> match.term("bank").typed().equals("bank") ? match.as(Tag.REDUNDANT) : null);
            parse.drop(REDUNDANT);
        }
        parse.replace(
                IDIOM,
                match -> IDIOMATIC.contains(match.term("value").typed().toLowerCase(Locale.ROOT))
                        ? match.as(Tag.UNCLEAR)
                        : null);
        parse.drop(ARTICLES);
    }

    /** Whether it opens as a follow-up does. */
    static boolean leadsIn(Parse parse) {
        return parse.has(LEAD_IN);
    }

    static boolean isSentence(Parse parse) {
        return parse.has(SENTENCE);
    }

    /** Whether a verb stands in for the metric, as in "what did we make in May?". */
    static boolean hasVerb(Parse parse) {
        return parse.find(VERBS).stream()
                .anyMatch(match -> !List.of("have", "has", "had", "see", "get")
                        .contains(match.words().get(0)));
    }

    static void use(Parse parse) {
        List.of(OPENING, LEAD_IN_WORDS, ANYWHERE, VERBS, HOW, LANDED, BEFORE_PERIOD, BEFORE_SLICE, BEFORE_METRIC)
                .forEach(parse::use);
        if (parse.tagged(Tag.METRIC).isEmpty()) {
            parse.use(PRONOUN);
        }
        // "Orders from November" are November's, but "from 1 November" has no end.
        for (Match match : parse.find(FROM_PERIOD)) {
            PeriodPhrase phrase = match.term("period").period();
            if (phrase.unit() != Unit.DAY || phrase.fromToday()) {
                parse.mark(match, true);
            }
        }
    }
}
