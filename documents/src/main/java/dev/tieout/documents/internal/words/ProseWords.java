package dev.tieout.documents.internal.words;

import static dev.tieout.documents.internal.words.WordLists.words;

import java.util.Set;

/** The words that sentences have and labels lack, by the part that each plays. */
public final class ProseWords {
    public static final Set<String> COPULAS =
            words("is are was were be been being remain remains remained remaining stayed stays became proved");
    public static final Set<String> DETERMINERS = words("the a an our its their this another");

    /** What stands before the level that was reached. */
    public static final Set<String> LEADS_TO_LEVEL = words("to at reach reached reaching reaches hit hits hitting");

    /** What stands before the period or the plan that a figure is compared with. */
    public static final Set<String> LEADS_TO_BASE = words("""
            on over versus vs v from than against compared compares since ahead behind above below under relative short
            beat beating beats missed missing misses exceeded exceeding exceeds trailed lagged topped outperformed
            surpassed overshot undershot exceed trailing trails lagging lags""");

    /** Verbs whose object came in during a period, and so is neither a balance nor a cost. */
    public static final Set<String> EARNING =
            words("generated generating generates produced earned booked brought bringing delivered closed sold");

    public static final Set<String> AVERAGING = words("average averaged averaging averages avg");
    public static final Set<String> EXCLUDING = words("excluding excl ex except without outside");

    /** Nouns that leave a name as it is: "the UK business", "the salary bill". */
    private static final Set<String> GENERAL_NOUNS = words("""
            business businesses unit units segment region regions market markets operation operations subsidiary entity
            entities division function line lines category categories item items area performance base bill charge charges
            position reserves stream source contributor contribution driver drivers side front basis comparison comparative
            momentum trading time point date summary context reference short particular turn addition contrast terms
            size mix geography highlights highlight news note update close mark pile""");

    private static final Set<String> SPEAKERS = words("""
            i im am my weve you them management board directors firm organisation organization charity pleased delighted
            happy glad proud report announce confirm say can here""");

    /** Words that praise, regret or link, and do not narrow. */
    private static final Set<String> COMMENTS = words("""
            good great excellent impressive pleasing encouraging disappointing weak soft poor tough difficult busy quiet
            significant substantial sharp small large big marginal comfortable tight stellar outstanding exceptional best
            worst strongest weakest fastest slowest faster slower stronger weaker fast very quite much far
            somewhat little bit another both either continued continuing same corresponding comparable respective equivalent
            main principal primary mere ever yet once too thus therefore hence nevertheless nonetheless likewise
            altogether tl dr hard expensive profitable statutory gaap ifrs majority based most bulk real first last latest full whole entire back even around about""");

    private static final Set<String> NO_ADVERBS =
            words("italy sicily july supply assembly family only early daily weekly yearly annually hourly");
    private static final Set<String> VERBS_OF_CHANGE = words(
            "rose fell grew overshot undershot shrank slid sank beat rises falls grows climbs jumps drops beats misses exceeds");

    private ProseWords() {}

    public static boolean isVerb(Token token) {
        return token.in(WordLists.VERBS)
                || token.in(COPULAS)
                || token.in(VERBS_OF_CHANGE)
                || (token.word().endsWith("ed") && WordLists.direction(token) != 0);
    }

    /** Whether a figure has three digits or more, and so is unlikely to tie by chance. */
    public static boolean isLong(String figure) {
        return figure.replaceFirst("(?:[, .]000)+\\D*$", "")
                .replaceAll("\\D", "")
                .matches("0*[1-9]\\d\\d+");
    }

    public static boolean isAdverb(Token token) {
        return token.word().endsWith("ly") && !token.in(NO_ADVERBS) && !token.in(WordLists.RESTRICTING);
    }

    /** Whether a word has no bearing on which figure is meant, wherever it stands. */
    public static boolean isNeutral(Token token) {
        return token.in(WordLists.FILLER)
                || token.in(GENERAL_NOUNS)
                || token.in(SPEAKERS)
                || token.in(COMMENTS)
                || isAdverb(token);
    }
}
