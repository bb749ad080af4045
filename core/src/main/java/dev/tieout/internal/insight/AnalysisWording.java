package dev.tieout.internal.insight;

import dev.tieout.Analysis.Kind;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The words that ask for an analysis, taken out of a question.
 *
 * @param rest all the other words, which must still bind
 * @param direction the way that the question says a figure moved: -1, 1 or 0
 * @param byAmount whether growth is ranked by amount, and not by percentage
 */
record AnalysisWording(Kind kind, String rest, int direction, boolean byAmount) {
    private static final Pattern COURTESY = pattern(
            "^(?:(?:please|(?:can|could|would) you|tell me|help me understand|i (?:want|would like) to know),? )+|,? please$");
    private static final Pattern PERIOD_FIRST = pattern("^((?:in|for|during|last|this) .+?), (?=[a-z])(.+)");
    private static final Pattern WHY_LAST = pattern("^(.+?)(?:[.,:;]| ?[-–—]) (?:why|how come)(?: is that)?$");

    private static final String FALL =
            "drop(?:ped|ping)?|f[ae]ll(?:en|ing)?|(?:declin|decreas|plung|tumbl|collaps)(?:e|ed|ing)"
                    + "|dip(?:ped)?|shr[aiu]nk(?:ing)?|(?:slump|plummet)(?:ed)?";
    private static final String RISE =
            "r[io]sen?|rising|(?:increas|surg|spik)(?:e|ed|ing)|gr[eo]w(?:n|ing|th)?|(?:jump|climb|soar)(?:ed|ing)?";
    private static final String GO = "(?:(?:go|goes|going|gone|went) )?";
    /** Better is up for revenue and down for a cost, so such words claim no direction. */
    private static final Pattern MOVE = pattern("\\b(?:(?:so|much|big|large|sharp|sudden|suddenly) )*(?:(?<down>" + FALL
            + "|" + GO
            + "down|low(?:er)?|weak(?:er)?|(?:turn|go) negative|we lose|(?:we have|there) (?:fewer|less))|(?<up>" + RISE
            + "|" + GO
            + "up|high(?:er)?|strong(?:er)?|(?:we have|there) more)"
            + "|changed?|moved?|movement|variance|swing|improve(?:d|ment)?|worsen(?:ed)?)\\b(?: so much| sharply)?");

    /** To miss or to beat a plan is down for revenue and up for a cost, so such words claim no direction. */
    private static final Pattern OFF_PLAN = pattern(
            "\\b(?:(?:(?:come|came|go|went|run|ran) (?:in )?)?(?:(?<down>below|under|short of)|(?<up>above|over|exceed(?:ed)?)"
                    + "|miss(?:ed)?|beat|behind|ahead of|off|variance (?:to|from|against|vs)|differ(?:ent)? from) (?:the |its |our )?|(?=\\w+ variance))(?<plan>budget|forecast|plan|target)\\b");

    private static final String DROVE =
            "(?:drove|caused|explains|made(?! up)|led to|accounts for|contributed (?:most )?to"
                    + "|(?:is|was|are|were) (?:behind(?! (?:the |its |their |our )?(?:\\w+ )?(?:budget|plan|forecast|target)s?\\b(?! (?:variance|miss|shortfall|overrun))| (?:last|the prior|prior) )|driving|causing|responsible for))";
    private static final Pattern WHY =
            pattern("^(?:(?:explain )?why(?: (?:did|does|has|have|was|were|is|are))?|how come"
                    + "|(?:break down|decompose)(?= the (?:change|movement|variance|drop|fall|rise|increase) )"
                    + "|(?:bridge|walk me through)(?= .*\\b(?:from|between)\\b)|explain|what (?:" + DROVE
                    + "|(?:happened|went wrong) (?:to|with)"
                    + "|(?:is|was|are|were) the (?:main |key )?(?:reason|cause|driver)s? (?:for|of|behind))"
                    + "|(?:which|what) (?<by>.+?) " + DROVE + ")\\b(?: the\\b)?");

    private static final String ODD =
            "(?:unusual|odd|strange|weird|unexpected|abnormal|surpris(?:es|ing)|anomal(?:y|ies|ous)"
                    + "|outliers?|st(?:ood|ands?) out|out of the ordinary|red flags?|(?:looks?|looked|seems?) (?:off|wrong)|(?<=thing )off(?= with| about| in)"
                    + "|spikes(?: (?:or|and) (?:dips|drops))?)";
    private static final Pattern UNUSUAL = pattern(
            "^(?:(?:is|was|are|were|there|did|does|do|has|you|see|what|which|any"
                    + "|anything|something|the|show|me|find|list|flag|spot|check|for|looks?|looked|seems?|(?<every>week|month)s?) )*"
                    + ODD
                    + "(?: (?:happen(?:ed)?|going on|activity|patterns|figures|numbers|movements|changes))?(?: (?:about|with))?\\b");
    private static final Pattern SUBJECT_UNUSUAL = pattern(
            "^(?:(?:is|was|are|were|did|does|do)(?: there any)?|show(?: me)?|find|list|any) (?<subject>.+?) (?:look )?"
                    + ODD + "(?= (?:in|for|during|last|this|by)\\b|$)");

    private static final String PERCENT = "(?:by percentage|in percent(?:age terms)?)";
    private static final Pattern IN_PERCENT = pattern(PERCENT);
    private static final Pattern GREW_FASTEST =
            pattern("^(?:which|what) (?<by>.+?) (?:(?:has|have|is|are|was|were) )?" + "(?:(?<up>" + RISE + ")|" + FALL
                    + ")(?<of> .+?)?? (?:the )?(?:fastest|quickest|most (?:quickly|" + PERCENT + "))");
    private static final Pattern HAD_GROWTH = pattern("^(?:which|what) (?<by>.+?) (?:had|has|saw|showed) the "
            + "(?:fastest|(?:highest|best|strongest)(?=.* (?:growth|" + PERCENT + ")))"
            + "(?<of>.*?) (?:(?<up>growth)|decline)(?: rate)?");
    private static final Pattern RANKED = pattern(
            "^(?:rank|sort) (?:the |our )?(?<by>.+?) by (?:(?=.*\\bgrowth rate\\b)|percent(?:age)? )(?<up>growth)(?: rate)?");
    private static final Pattern FASTEST_GROWING = pattern(
            "^(?:(?:which|what) (?:is|was|are|were) |show (?:me )?|list )?(?:the |our )?fastest[- ]"
                    + "(?:(?<up>growing|rising)|shrinking|declining|falling) (?<by>.+?)(?= in | last | this | for | by |,|$)");

    private static final Pattern GREW_MOST = pattern("^(?:which|what) (?<by>.+?) (?:(?:has|have|is|are|was|were) )?"
            + "(?:(?<up>" + RISE + "|" + GO + "up)|" + FALL + "|" + GO + "down)(?<of> .+?)?? (?:by )?(?:the )?most\\b");
    private static final Pattern HAD_MOST = pattern(
            "^(?:which|what) (?<by>.+?) (?:had|has|saw|showed) the "
                    + "(?:biggest|largest|greatest|most)(?<of>.*?) (?:(?<up>growth|increase|rise|gain)|decline|decrease|drop|fall)\\b");

    /** The answer lists every group in order, so it holds the first few. */
    private static final Pattern HOW_MANY = pattern("^(?:\\d{1,2}|two|three|four|five|ten) ");

    private static final Pattern BRIEFING = pattern(
            "^(?:(?:give|show) me |what (?:is|was) )?(?:the |a |our |my )?(?:weekly )?(?:briefing|brief me|(?<=weekly )(?:summary|report))(?: (?:for|on))?"
                    + "|^(?:how (?:was|did)(?: we do)?|what happened|summari[sz]e|(?:(?:give|show) me )?a (?:summary|recap) of)(?: in)? (?=(?:the|last) week)");
    private static final Pattern WEEK_OF = pattern("^(?:the )?week (?:of|starting|beginning) | go$");

    private AnalysisWording(Kind kind, String rest, int direction) {
        this(kind, rest, direction, false);
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

    static Optional<AnalysisWording> of(String question) {
        String text = plain(question);
        return growth(text).or(() -> unusual(text)).or(() -> briefing(text)).or(() -> why(text));
    }

    /** With the asking words first, and no courtesies. */
    private static String plain(String question) {
        String text = question.replaceAll("(?U)\\s+", " ")
                .replaceAll("[?.! ]+$", "")
                .replaceAll("(?i)\\bwhat['’]s\\b", "what is")
                .replaceAll("(?i)\\((" + PERCENT + ")\\)", "$1")
                .strip();
        text = WHY_LAST.matcher(text).replaceFirst("why $1");
        return COURTESY.matcher(PERIOD_FIRST.matcher(text).replaceFirst("$2 $1"))
                .replaceAll("");
    }

    private static Optional<Matcher> find(Pattern opening, String text) {
        return Optional.of(opening.matcher(text)).filter(Matcher::find);
    }

    private static Optional<AnalysisWording> growth(String text) {
        return Stream.of(GREW_FASTEST, HAD_GROWTH, RANKED, FASTEST_GROWING, GREW_MOST, HAD_MOST)
                .flatMap(pattern -> find(pattern, text).stream())
                .findFirst()
                .map(match -> new AnalysisWording(
                        Kind.GROWTH,
                        "by " + HOW_MANY.matcher(match.group("by")).replaceFirst("")
                                + (List.of(RANKED, FASTEST_GROWING).contains(match.pattern())
                                        ? ""
                                        : Objects.toString(match.group("of"), ""))
                                + text.substring(match.end())
                                        .replaceFirst(
                                                "(?i),? (?:" + PERCENT
                                                        + "|by amount|in (?:dollars|(?:absolute|dollar) terms))",
                                                "")
                                        .replaceFirst("(?i)^ by ", " "),
                        match.group("up") == null ? -1 : 1,
                        List.of(GREW_MOST, HAD_MOST).contains(match.pattern())
                                && find(IN_PERCENT, text).isEmpty()));
    }

    private static Optional<AnalysisWording> unusual(String text) {
        return find(UNUSUAL, text)
                .map(match -> text.substring(match.end()) + by(match, "every"))
                .or(() ->
                        find(SUBJECT_UNUSUAL, text).map(match -> match.group("subject") + text.substring(match.end())))
                .map(rest -> new AnalysisWording(Kind.ANOMALIES, rest.strip(), 0));
    }

    private static Optional<AnalysisWording> briefing(String text) {
        return find(BRIEFING, text)
                .map(match ->
                        WEEK_OF.matcher(text.substring(match.end()).strip()).replaceAll(""))
                .map(rest -> new AnalysisWording(Kind.BRIEFING, rest, 0));
    }

    private static Optional<AnalysisWording> why(String text) {
        return find(WHY, text)
                .map(match -> moved(text.substring(match.end()).strip().replaceFirst("(?i) than(?: in)? ", " versus ")
                        + by(match, "by")));
    }

    private static AnalysisWording moved(String words) {
        Matcher plan = OFF_PLAN.matcher(words);
        if (plan.find()) {
            String rest = words.substring(0, plan.start()).replaceFirst("(?i)^we\\b ?", "") + "against "
                    + plan.group("plan") + words.substring(plan.end()).replaceFirst("(?i)^ variance\\b", "");
            return new AnalysisWording(
                    Kind.EXPLANATION, rest, plan.group("down") != null ? -1 : plan.group("up") != null ? 1 : 0);
        }
        Matcher move = MOVE.matcher(words);
        if (!move.find()) {
            return new AnalysisWording(Kind.EXPLANATION, words, 0);
        }
        String after = words.substring(move.end());
        String rest = words.substring(0, move.start())
                + (move.start() == 0 ? after.replaceFirst("(?i)^ (?:in|of)\\b", "") : after);
        return new AnalysisWording(
                Kind.EXPLANATION, rest.strip(), move.group("down") != null ? -1 : move.group("up") != null ? 1 : 0);
    }

    private static String by(Matcher match, String group) {
        return match.group(group) == null ? "" : " by " + match.group(group);
    }
}
