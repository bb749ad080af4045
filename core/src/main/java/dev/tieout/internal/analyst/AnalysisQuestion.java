package dev.tieout.internal.analyst;

import dev.tieout.Analysis;
import dev.tieout.Analysis.Kind;
import dev.tieout.Binding;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.internal.control.TimeBucket;
import dev.tieout.internal.question.MetricMention;
import dev.tieout.internal.question.Words;
import dev.tieout.internal.routing.Router;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A question that asks for an analysis. The words that ask for it are taken out, and the rest must bind as any other
 * question does, so that no word which carries meaning is passed over.
 *
 * @param direction the way that the question says a figure moved: -1, 1 or 0
 */
public record AnalysisQuestion(Question asked, Kind kind, String rest, int direction) {
    private static final String DOWN =
            "(?:drop(?:ped)?|f[ae]ll(?:en)?|declined?|decreased?|dip(?:ped)?|shr[aiu]nk|(?:(?:go|gone|went) )?down|(?:so )?low(?:er)?)";
    private static final String UP =
            "(?:r[io]sen?|increased?|gr[eo]wn?|growth|jump(?:ed)?|spiked?|climb(?:ed)?|(?:(?:go|gone|went) )?up|(?:so )?high(?:er)?)";
    private static final Pattern MOVE =
            pattern("\\b(?:(" + DOWN + ")|(" + UP + ")|changed?|moved?|movement|variance)\\b(?: so much| sharply)?");
    private static final Pattern WHY =
            pattern("^(?:(?:can you |please )?(?:explain|tell me) why|why(?: (?:did|has|have|was|were|is|are))?"
                    + "|what (?:drove|caused|explains|is behind|was behind)|(?:can you |please )?explain)\\b(?: the)?");
    private static final Pattern UNUSUAL = pattern(
            "^(?:(?:is|was|are|were) there |did |does |what (?:is|was|looks?|looked) |show(?: me)? |find |list |(?=stood))?"
                    + "(?:any(?:thing)? |something |the |what )?(?:looks? )?(?:unusual|odd|strange|unexpected|abnormal|anomal(?:y|ies|ous)|outliers?|st(?:ood|ands?) out)"
                    + "(?: (?:happen(?:ed)?|going on|activity|figures|numbers))?(?: (?:about|with))?");
    private static final Pattern FASTEST = pattern(
            "^(?:which|what) (?<by>.+?) (?:has |is |was )?(?:(?<up>gr[eo]w(?:n|ing)?|rose)|shr[aiu]nk(?:ing)?|declin(?:ed|ing)|fell) (?:the )?fastest");
    private static final Pattern FASTEST_GROWING = pattern(
            "^(?:(?:which|what) (?:is|was) )?(?:the |our )?fastest[- ](?:(?<up>growing)|shrinking|declining) (?<by>.+?)(?= in | last | this | for | by |,|$)");
    private static final Pattern BRIEFING = pattern(
            "^(?:(?:give|show) me |what (?:is|was) )?(?:the |a |our |my )?(?:weekly )?(?:briefing|brief me)(?: (?:for|on))?|^how (?:was|did) (?=(?:the|last) week)");
    private static final Pattern WEEK_OF = pattern("^(?:the )?week (?:of|starting|beginning) | go$");
    private static final Pattern RANGE = pattern("\\bfrom\\b.+\\bto\\b|\\bbetween\\b");

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

    public static Optional<AnalysisQuestion> of(Question question) {
        if (question.controlSql() != null || question.text().length() > Router.LONGEST_QUESTION) {
            return Optional.empty();
        }
        String text = question.text()
                .replaceAll("(?U)\\s+", " ")
                .replaceAll("[?.! ]+$", "")
                .strip();
        for (Pattern growth : List.of(FASTEST, FASTEST_GROWING)) {
            Matcher match = growth.matcher(text);
            if (match.find()) {
                String rest = "by " + match.group("by") + " "
                        + text.substring(match.end()).replaceFirst("(?i),? by percentage", "");
                return Optional.of(
                        new AnalysisQuestion(question, Kind.GROWTH, rest, match.group("up") == null ? -1 : 1));
            }
        }
        return after(UNUSUAL, text)
                .map(rest -> new AnalysisQuestion(question, Kind.ANOMALIES, rest, 0))
                .or(() -> after(BRIEFING, text)
                        .map(rest -> new AnalysisQuestion(
                                question, Kind.BRIEFING, WEEK_OF.matcher(rest).replaceAll(""), 0)))
                .or(() -> after(WHY, text).map(rest -> why(question, rest)));
    }

    private static Optional<String> after(Pattern opening, String text) {
        Matcher match = opening.matcher(text);
        return match.find() ? Optional.of(text.substring(match.end()).strip()) : Optional.empty();
    }

    private static AnalysisQuestion why(Question question, String rest) {
        Matcher move = MOVE.matcher(rest);
        if (!move.find()) {
            return new AnalysisQuestion(question, Kind.EXPLANATION, rest, 0);
        }
        String after = rest.substring(move.end()).replaceFirst("(?i)^ than\\b", " versus");
        String left = rest.substring(0, move.start())
                + (move.start() == 0 ? after.replaceFirst("(?i)^ (?:in|of)\\b", "") : after);
        return new AnalysisQuestion(
                question, Kind.EXPLANATION, left.strip(), move.group(1) != null ? -1 : move.group(2) != null ? 1 : 0);
    }

    public Optional<Analysis> answer(Desk desk) {
        if (desk.registry().metrics().isEmpty()) {
            return Optional.empty();
        }
        boolean namesMetric = asked.metric() != null
                || !MetricMention.in(Words.of(rest), desk.registry().metrics()).isEmpty();
        if (kind == Kind.BRIEFING && rest.isEmpty()) {
            return Optional.of(new Briefing(desk).of(null));
        }
        if (kind == Kind.EXPLANATION && !namesMetric) {
            return Optional.empty();
        }
        String metric = namesMetric ? "" : Phrases.name(desk.datedMetrics().get(0)) + " ";
        // With "change", the router reads "from May to June" as two periods, and not as one range.
        boolean compares = kind != Kind.ANOMALIES && RANGE.matcher(rest).find();
        String words = (compares ? "change in " : "") + metric + rest;
        Question bare = new Question(words, asked.metric(), asked.period(), asked.by(), asked.where(), null);
        Reading reading = kind == Kind.ANOMALIES ? desk.readOverAllDates(bare) : desk.read(bare);
        Binding binding = reading.binding();
        if (reading.label() != null) {
            return Optional.of(desk.stopped(kind, reading));
        }
        if (binding == null || binding.period() == null || binding.ranking() != null) {
            return Optional.empty();
        }
        return switch (kind) {
            case EXPLANATION -> Optional.of(new Explaining(desk).of(reading, null, direction));
            case GROWTH ->
                binding.by().size() == 1
                        ? Optional.of(new Explaining(desk).growth(reading, direction))
                        : Optional.empty();
            case ANOMALIES ->
                Optional.of(
                        namesMetric
                                ? new AnomalyReport(desk).ofMetric(reading, null)
                                : new AnomalyReport(desk).ofAll(reading));
            case BRIEFING ->
                isWithinAWeek(binding, desk) && !namesMetric
                        ? Optional.of(new Briefing(desk).of(binding.period().start()))
                        : Optional.empty();
        };
    }

    private static boolean isWithinAWeek(Binding binding, Desk desk) {
        return binding.by().isEmpty()
                && binding.where().isEmpty()
                && binding.versus() == null
                && TimeBucket.WEEK
                                .within(
                                        Objects.requireNonNull(binding.period()),
                                        desk.registry().calendar())
                                .size()
                        == 1;
    }
}
