package dev.tieout.internal.question.route;

import dev.tieout.Binding;
import dev.tieout.internal.question.terms.Grouping;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Names;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Tokenizer;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.internal.question.time.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the breakdown into BY terms and the ranking into RANK terms. */
final class BreakdownReader {
    private static final String GROUPING = "(GROUPING|BUCKET)";
    private static final String LOW = "bottom|worst|lowest|least|fewest|smallest|weakest|minimum|min";
    private static final String HIGH =
            "top|best|highest|most|largest|biggest|greatest|strongest|leading|led|leads|maximum|max|peak";
    private static final String EXTREME = "(extreme: " + HIGH + "|" + LOW + ")";
    static final Map<String, String> CADENCES = Map.of(
            "daily", "day",
            "weekly", "week",
            "monthly", "month",
            "quarterly", "quarter",
            "yearly", "year",
            "annual", "year",
            "annually", "year");

    private static final Rule LOW_WORD = Rule.of(LOW);
    private static final Rule DIM = Rule.of("DIM");
    private static final Rule UNIT =
            Rule.of("(calendar (?= month))? (unit: day|days|date|week|weeks|month|months|quarter|quarters|year|years)");
    private static final Rule ANNUAL = Rule.of("annual|yearly|full BUCKET (?= METRIC|PLAN)");
    private static final Rule EACH_OF = Rule.of("(for|in|at)? each of (?= (period: PERIOD))");
    private static final Rule ANY_UNIT = Rule.of("BUCKET|BY|daily|weekly|monthly|quarterly|yearly|annual|annually");
    private static final Rule CADENCE =
            Rule.of("(on a)? (cadence: " + String.join("|", new TreeSet<>(CADENCES.keySet())) + ") basis?");
    private static final Rule ADJECTIVE = Rule.of("(?<!FILTER) ADJECTIVE (?= METRIC|PLAN|breakdown|split)");
    private static final Rule ONE_BY_ONE = Rule.of("(one: " + GROUPING + ") by (other: " + GROUPING + ")");
    private static final Rule BY =
            Rule.of("(by|per|(for|in|on|from|of|across|within|during)? (each of?|every)) " + GROUPING
                    + " ((,|and|, and|and? then|/) (by|per|each)? " + GROUPING + ")*"
                    + " | at a? " + GROUPING + " level | on a per " + GROUPING + " basis | " + GROUPING
                    + " (wise|level|breakdown|split|(?= totals|mix))");
    private static final Rule WHICH = Rule.of("(which|what) " + GROUPING);
    private static final Rule SPREAD = Rule.of("breakdown|broken|break|split|compare|comparison|distributed");
    private static final Rule ACROSS = Rule.of("(across|between|among|into) " + GROUPING);
    private static final Rule BREAKDOWN_WORDS = Rule.of(
            "BY | a? (breakdown|split) | (broken|break) (it|that)? (down|out)"
                    + " | break (?= ANY{1,3} down) | down (?= BY) | grouped | group | sliced | distributed | ^ list | separately");
    private static final Rule SERIES_WORDS = Rule.of("trend|trended|over time");
    private static final Rule COMPARE = Rule.of("^ compare");

    private static final Rule NUMBER_ONE = Rule.of("(number|no|#) (one|1) (?= GROUPING|BUCKET)");
    private static final Rule AFTERTHOUGHT =
            Rule.of("(grouping: BY) (?= ANY{0,4} (extreme: top|bottom) (count: COUNT) $)");
    private static final Rule ANY_GROUPING = Rule.of("GROUPING|BUCKET|BY");
    private static final Rule LEADING = Rule.of("(?<!METRIC (of|from|for|in)) (early: COUNT)? " + EXTREME
            + " -? (count: COUNT)? (performing|ranked|selling (?= ANY{1,4} by METRIC))? (?= (FILTER|METRIC|PERIOD)? (grouping: "
            + GROUPING + "))");
    private static final Rule CADENCE_RANK = Rule.of(EXTREME + " (?= (grouping: BY) METRIC)");
    private static final Rule ASKED = Rule.of("((which|what|in which|in what|on which|on what) (of|one of)?"
            + " (count: COUNT)? | (early: COUNT)? (?= FILTER? " + GROUPING + " (with|that had|that has|having)))"
            + " FILTER? (grouping: " + GROUPING + ") (with|that|having)? (?= ANY{0,12} (?<!at) " + EXTREME
            + " (late: COUNT)?)");
    private static final Rule ALONE =
            Rule.of("(which one?)? (was|is|were|are)? " + EXTREME + " -? (count: COUNT)? one?");
    private static final Rule MEASURED_OTHERWISE = Rule.of("(?<!by) METRIC | BY");
    private static final Rule EXTREMES = Rule.of(EXTREME + " COUNT? performing?");
    private static final Rule RANK_WORDS = Rule.of(
            "RANK | ((ranked|sorted|measured)? by|in terms of|based on)"
                    + " (?= (total|number of|FILTER|STATUS|PERIOD|PLAN){0,3} METRIC | FILTER) | (which|who) (?= was|were|is|are) | performed | ranked | ^ (list|name) | identify");

    private BreakdownReader() {}

    static Slice read(Parse parse, Timing timing) {
        tagGroupings(parse);
        parse.replace(NUMBER_ONE, match -> Term.of("top", match.typed()));
        PeriodPhrase first = timing.first();
        if (first != null && first.unit() == Unit.YEAR) {
            parse.replace(ANNUAL, match -> match.as(Tag.REDUNDANT).used(true));
        }
        parse.replace(EACH_OF, match -> eachOf(match, timing));
        if (!parse.has(ANY_UNIT)) {
            Unit unit = countedIn(parse.tagged(Tag.PERIOD))
                    .filter(Unit.QUARTER::equals)
                    .orElse(Unit.MONTH);
            parse.replace(SERIES_WORDS, match -> match.as(Tag.BY, new Names(List.of(unit.word()))));
        }
        parse.replace(
                CADENCE,
                match -> match.as(
                        Tag.BY, new Names(List.of(Objects.requireNonNull(CADENCES.get(match.word("cadence")))))));
        parse.replace(ADJECTIVE, match -> match.as(Tag.BY, match.first().meaning()));
        parse.replace(ONE_BY_ONE, match -> names(match.terms()).size() == 1 ? by(match) : null);
        parse.replace(BY, BreakdownReader::by);
        if (PlanReader.asksWhich(parse) && !parse.has(EXTREMES)) {
            parse.replace(WHICH, BreakdownReader::by);
        }
        if (parse.has(SPREAD)) {
            parse.replace(ACROSS, BreakdownReader::by);
        }
        List<String> by = new ArrayList<>();
        parse.tagged(Tag.BY).forEach(term -> by.addAll(term.names()));
        Slice ranked = ranking(parse, by);
        if (ranked != null) {
            parse.use(RANK_WORDS);
            return ranked;
        }
        Slice slice = new Slice(by.stream().distinct().toList(), Map.of(), null);
        if (!by.isEmpty() && slice.buckets().size() <= 1) {
            parse.use(BREAKDOWN_WORDS);
            // "Compare ... from October to December" may compare the months.
            if (parse.tagged(Tag.PERIOD).stream().noneMatch(term -> term.typed().matches("(?i)from .*"))) {
                parse.use(COMPARE);
            }
            if (!slice.buckets().isEmpty()) {
                parse.use(SERIES_WORDS);
            }
            return slice;
        }
        return Slice.WHOLE;
    }

    /** "Each of the last four quarters" is a breakdown by quarter. */
    private static @Nullable Term eachOf(Match match, Timing timing) {
        if (!timing.list().isEmpty()) {
            return match.as(Tag.REDUNDANT).used(true);
        }
        return countedIn(match.terms("period"))
                .map(unit -> match.as(Tag.BY, new Names(List.of(unit.word()))))
                .orElse(null);
    }

    /** The unit of a run such as "the last four quarters". */
    private static Optional<Unit> countedIn(List<Term> periods) {
        return Tokenizer.words(Parse.typed(periods)).stream()
                .filter(word -> word.endsWith("s"))
                .flatMap(word -> Unit.named(word).stream())
                .findFirst();
    }

    private static void tagGroupings(Parse parse) {
        parse.replace(DIM, match -> {
            List<String> names = match.first().names();
            return names.size() == 1
                    ? match.as(Tag.GROUPING, new Grouping(names.get(0), isPlural(match, names.get(0))))
                    : null;
        });
        parse.replace(UNIT, match -> {
            String unit = Unit.named(match.word("unit")).orElse(Unit.DAY).word();
            return match.as(Tag.BUCKET, new Grouping(unit, isPlural(match, unit)));
        });
    }

    private static @Nullable Slice ranking(Parse parse, List<String> by) {
        List<Match> extremes = parse.find(EXTREMES);
        if (extremes.size() != 1) {
            return null;
        }
        for (Rule rule : List.of(LEADING, ASKED, CADENCE_RANK, AFTERTHOUGHT)) {
            List<Match> found = parse.find(rule);
            if (found.size() == 1) {
                return rank(parse, found.get(0), extremes.get(0), by);
            }
        }
        if (parse.has(MEASURED_OTHERWISE)) {
            return null;
        }
        Match alone = parse.find(ALONE).get(0);
        int top = alone.has("count") ? alone.number("count") : 1;
        if (top == 0) {
            return null;
        }
        parse.mark(alone, true);
        return new Slice(List.of(), Map.of(), new Binding.Ranking(top, !LOW_WORD.matches(alone.word("extreme"))));
    }

    /** A plural with no number ("top regions") does not say how many, and a second grouping would rank within groups. */
    private static @Nullable Slice rank(Parse parse, Match match, Match extreme, List<String> by) {
        Term term = match.term("grouping");
        Grouping grouping = term.is(Tag.BY) ? new Grouping(by.get(0), false) : term.meaning(Grouping.class);
        List<String> counts =
                Stream.of("early", "count", "late").filter(match::has).toList();
        int top = counts.isEmpty() ? 1 : match.number(counts.get(0));
        boolean oneOf = match.words().contains("of");
        boolean counted = counts.size() == 1 || (counts.isEmpty() && (!grouping.plural() || oneOf));
        long groupings =
                parse.tagged(Tag.GROUPING).size() + parse.tagged(Tag.BUCKET).size() + (long) by.size();
        if (top == 0 || !counted || groupings != 1) {
            return null;
        }
        parse.mark(match, true);
        parse.mark(extreme, true);
        parse.replace(ANY_GROUPING, found -> found.as(Tag.RANK));
        boolean descending = !LOW_WORD.matches(match.word("extreme"));
        return new Slice(List.of(grouping.name()), Map.of(), new Binding.Ranking(top, descending));
    }

    private static Term by(Match match) {
        return match.as(Tag.BY, new Names(names(match.terms())));
    }

    private static List<String> names(List<Term> terms) {
        return terms.stream()
                .filter(term -> term.meaning() instanceof Grouping)
                .map(term -> term.meaning(Grouping.class).name())
                .distinct()
                .toList();
    }

    private static boolean isPlural(Match match, String name) {
        return Grouping.isPlural(match.typed()) && !match.typed().equalsIgnoreCase(name);
    }
}
