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
    /** Before the first word that says what is asked for, these are empty in any order. */
    private static final Rule OPENING = Rule.of("^ (,|-"
            + "|hi|hello|hey|good? (morning|afternoon|evening) (?= ,|-|can|could|what|how|i|im)|good (morning|afternoon|evening)|dear team|ok|okay|so|thanks|thank|great|right|alright|well|sorry|um|btw|fyi"
            + "|and|now|then|also|just|quickly|roughly|approximately|maybe|perhaps|possibly|first (?= ,|can|could|what)|next (?= ,)|finally|lastly"
            + "|i|im|id|ive|am|you|me|us|we|wed|someone|anyone|do|does|was|is it possible to|(can|could|would|will) (you|someone|anyone)|(can|could|may) (i|we)|happen|mind|be able"
            + "|(?<=i|we|id|wed) would? (like|love)|(?<=me|us) (through|about)|want|wanted|need|needs|trying|hoping|looking (for|at)|interested in|(?<=im|am) after|(curious|wondering) about?"
            + "|know|see|ask|understand|remember|recall|have|help|let|lets|(?<=know|check|me|wondering|confirm|ask|see) (if|whether)"
            + "|to (?= know|see|get|check|confirm|review|understand|look|find|work|pull|tell|show|give|have)"
            + "|tell|telling|show|showing|give|giving|get|send (over|through)?|remind|find out?|fetch|pull (up|out|together)?|look (up|at)|(take|have) a look at|dig (out|up)"
            + "|display|analyse|analyze|calculate|compute|(work|figure) out|double? check|provide|confirm|review|advise|summarise|summarize|prepare|produce|plot|chart|graph|grab|lay out|put together|run (?! rate)"
            + "|(take|walk|talk) (me|us) through|report on?|share with (me|us)|share (?= PERIOD? METRIC)|(?<=help me) with"
            + "|a? (quick|short|brief|simple|one more|another) (question|one|check|thing)|question|(any|no) idea|any chance of|(?<=just) checking|out of (curiosity|interest)|for context|by way"
            + "|((putting together|working on|preparing|finishing|updating|drafting|for) (board|investor|management) (pack|deck|slides|update|report|paper))"
            + "|(board|chair|cfo|ceo|auditor|auditors|investor|investors) (is asking|are asking|asks|asked|wants|want|needs|would like) (for|about)?"
            + "|(a|an)? (quick|short|brief|simple)? (summary|report|table|chart|view|overview|analysis|snapshot|sense|idea|feel|picture|schedule|recap|read|look|update|details|detail) (of|on|for|at)"
            + "|what (kind|sort|level) of (?= METRIC (did|do|does|are|is|have|has)))+");

    private static final String POINTS_BACK = "on (it|that) $ | (?<=^ (what|whats) (is|was)?) (it|that) (?= as)";
    private static final Rule LEAD_IN = Rule.of(
            "^ (ok|okay|so|thanks|,)* (and|now|then|also|same)" + " | (what|how) about | instead | " + POINTS_BACK);
    private static final Rule LEAD_IN_WORDS =
            Rule.of("(what|how) about | same (thing|again|question)? but? (?= for|in|BY|$)" + " | instead (?! of) | "
                    + POINTS_BACK);
    private static final Rule ANYWHERE = Rule.of(
            "what|whats|was|were|is|are|been|did|do|does|we|there|total|totals"
                    + "|totalled|totaled|overall|altogether|in total|in all (?= $|,|in|for)|grand total|figure|figures|numbers|(?<=METRIC) (results|result|at (?= for|in))"
                    + "|exactly|actual|actuals|actually|thanks|thank you|,|-|for (me|us) $|(look|looked|looking|looks) like|(?<=did|has|of|for|make|made|was|is|were|are) its (?= METRIC)|(?<=METRIC) number"
                    + "|(company|business|platform) wide|(company|group|consolidated) (?= METRIC)|(?<=METRIC) us|(?<=make|made) (a|an) (?= METRIC)|a (?= total|count|figure|comparison|BY)"
                    + "|(?<=did|has|does) (company|business|group)|(for|across|on) (whole|entire)? (company|business|platform|group)|as a whole|in aggregate|all in all|across board|back (?= in PERIOD)|(?<=METRIC) like (?= $|in|for|during|PERIOD)");
    private static final Rule VERBS = Rule.of(
            "have|has|had|make|made|(generate|generated|earned) (by (?= FILTER))?|earn"
                    + "|(bring|brought|take|took|pull|pulled) in?|get|got|see|saw|(?<=we) (record|report|log|post|hit)|recorded|reach|reached|(stand|stood) at|(amount|amounted) to|(end|ended) up|achieve|achieved|done"
                    + "|produce|produced|drive|drove|(contribute|contributed) (to (?= total? METRIC))?|(?<=we) (raise|raised)|(come|came|coming) (in at?|to)? (?! METRIC)|weve");
    /** Each speaks of what happened during a period, which no balance shows. */
    static final Rule FLOW_VERBS = Rule.of(
            "contribute|contributed|drive|drove|raise|raised|from (?= PERIOD (?! to))|(?<=METRIC) result|make|made|generate|generated|earn|earned|bring|brought|take|took|produce|produced"
                    + "|achieve|achieved|receive|received|sell|sold|(?<=we|FILTER) (do|done|get|got|pull|pulled|record|recorded|log|post)"
                    + "|(come|came|coming) (in (?! at)|from)|summed|sum of|add up|sum up");

    private static final Rule HOW = Rule.of(
            "how (?= ANY{1,8} (do|doing|done|did|perform|performing|performed|fare|fared|look"
                    + "|looking|break|split|BY|distributed|broken|trend|trended) ($|in|for|on|PERIOD|BY|down|during|over))"
                    + " | how (?= (was|were) FILTER? METRIC (in|for|PERIOD|BY|during))"
                    + " | (?<=METRIC|FILTER|we|been|is|are|business|company|group) (perform|performing|performed|fare|fared|doing|look|looks|looking)");
    private static final Rule LANDED = Rule.of(
            "where (?= (did|are|is|was|were|do) ANY{1,6} (land|come in (at|AGAINST|VERSUS)|end up)|(are|were) we (on|at|with)) | (?<=METRIC|we) (land|landed) at? | (?<=where (are|were) we) (at on?|with)");
    static final Rule PRONOUN = Rule.of("it|that|this|those|them");
    private static final Rule BEFORE_PERIOD =
            Rule.of("((in|for|during|over|throughout|across|within|on) ((all|whole|course)"
                    + " of|whole|entire|full|period of?)?|of) (?= PERIOD) | (?<=PERIOD) period");
    private static final Rule FROM_PERIOD = Rule.of("from (?= (period: PERIOD))");
    private static final Rule BEFORE_SLICE = Rule.of(
            "(in|for|from|out? of|on|at|among|across|within|through|via) (?= FILTER|EXCLUDED)"
                    + " | (in|for|from|of|across|over) (?= ALL) | (in|for|from)? (everywhere|everything) (?= EXCLUDED)"
                    + " | ((filtered|limited|restricted|attributable|attributed|charged|posted|booked|coded) (to|for|by|on)|under|specifically for|(?<=METRIC) by) (?= FILTER)");
    private static final Rule BEFORE_METRIC = Rule.of(
            "(?<!METRIC) (in|of|for|on) (?= (total|number of|BY|STATUS|FILTER|EXCLUDED|PERIOD|PLAN){0,2} METRIC)");
    private static final Rule SENTENCE = Rule.of("what (?! about)|how (?! about)|which|who|show|give|tell");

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
