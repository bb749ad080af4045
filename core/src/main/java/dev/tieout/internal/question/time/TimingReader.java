package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads how a question's periods go together: as one, as a range, or as a comparison. */
public final class TimingReader {
    public static final String CHANGE =
            "(change|changed|changes|grow|grew|grown|growth|increase|increased|decrease|decreased"
                    + "|rise|rose|risen|fall|fell|fallen|drop|dropped|decline|declined|move|moved|movement|differ|difference"
                    + "|growing|shrink|shrank|shrunk|delta|variance|improve|improved|(go|went|gone|come|came) (up or down|up|down))";

    public static final String COMPARE = "(compare|compares|comparing|comparison)";
    public static final String COMPARATIVE =
            "(higher|lower|more|less|fewer|greater|bigger|larger|smaller|better|worse|up|down)";
    private static final String SECOND = "(?= (that (of|in|for))? METRIC? (in|for|on|during)? PERIOD)";

    public static final String VERSUS = "(versus|vs|v|against|(as|when)? (compared|relative) (to|with|against)"
            + " | (compare|compares|in comparison) (to|with|against) | (stack|stacks) up against)";

    private static final Rule MARKER = Rule.of(VERSUS + SECOND);
    private static final Rule UP_ON = Rule.of("(?<=up|down|growth|change) on (?= PERIOD)");
    private static final Rule THAN = Rule.of("than " + SECOND);
    private static final Rule HAS_COMPARATIVE = Rule.of(COMPARATIVE);
    private static final Rule HAS_CHANGE = Rule.of(CHANGE);
    private static final Rule HAS_COMPARE = Rule.of(COMPARE);
    private static final Rule FROM_TO = Rule.of("from? PERIOD to PERIOD | between PERIOD and PERIOD");
    private static final Rule VARIANCE_FROM_A_PLAN = Rule.of("variance AGAINST | PLAN variance");
    private static final Rule BETWEEN = Rule.of("between PERIOD and PERIOD");
    private static final Rule COMPARED_BY_WORD = Rule.of("(?<=PERIOD|METRIC) (with|to|and) " + SECOND);
    private static final Rule CHANGED_FROM = Rule.of("(from|over) (?= PERIOD)");
    private static final Rule FROM_RANGE = Rule.of("from PERIOD (to|through|until|till|-) PERIOD");
    private static final Rule RANGE =
            Rule.of("(period|months|days|dates)? (between (start: PERIOD) (and|to|-) (end: PERIOD)"
                    + " | from? (from: PERIOD) (to|through|through to|until|till|-|up to and including) (to: PERIOD))"
                    + " (,? inclusive)?");
    private static final Rule START_TO_END = Rule.of(
            "(from|between) (start|beginning) of (from: PERIOD)" + " (to|through|until|and) end of (to: PERIOD)");
    private static final Rule AFTER_MARKER =
            Rule.of("VERSUS (that (of|in|for))? METRIC? (in|for|on|during)? (period: PERIOD) | (over: OVER)");
    private static final Rule LIST = Rule.of("PERIOD ((,|and|, and) (in|for|at|on)? PERIOD)+ (separately|respectively)?"
            + " | PERIOD (VERSUS (in|for)? PERIOD){2,30}");
    private static final Rule IN_ALL =
            Rule.of("combined|together|in total|altogether|cumulative|total METRIC (across|over)");
    private static final Rule PERIODS = Rule.of("PERIOD|OVER");
    private static final Rule COMPARISON_WORDS = Rule.of("VERSUS (that (of|in|for))? | (?<!METRIC) percent (?= "
            + CHANGE
            + ") | " + CHANGE + " (rate|or " + CHANGE + ")? | " + COMPARE + " | " + COMPARATIVE + " (or " + COMPARATIVE
            + ")? | and? by? how (much|fast|quickly) | how (?! many) | by what percent"
            + " | (with|and|showing) (?= percent? " + CHANGE + ") | in percent terms? | at what rate | rate of");
    private static final Rule FUTURE = Rule.of("will (?! you) | going to | ^ (forecast|predict|project)");

    private final CalendarView calendar;
    private final Supplier<Optional<Period>> data;

    public TimingReader(CalendarView calendar, Supplier<Optional<Period>> data) {
        this.calendar = calendar;
        this.data = data;
    }

    /** Periods that do not go together in any of these ways are left unused. */
    public Timing read(Parse parse) {
        parse.replace(START_TO_END, this::range);
        parse.replace(MARKER, match -> {
            boolean metrics = parse.is(match.start() - 1, Tag.METRIC) && parse.is(match.end(), Tag.METRIC);
            return metrics && parse.tagged(Tag.PERIOD).size() == 1 ? null : match.as(Tag.VERSUS);
        });
        if (isUnmarkedPair(parse) && !parse.has(FROM_TO) && !parse.has(THAN)) {
            parse.replace(UP_ON, match -> match.as(Tag.VERSUS));
        }
        if (parse.has(HAS_COMPARATIVE)) {
            parse.replace(THAN, match -> match.as(Tag.VERSUS));
        }
        if (isUnmarkedPair(parse) && (parse.has(HAS_CHANGE) ? changesFromTo(parse) : comparesBetween(parse))) {
            List<Term> ends = parse.tagged(Tag.PERIOD);
            parse.use(FROM_TO);
            parse.use(COMPARISON_WORDS);
            return new Timing(ends.get(0).period(), ends.get(1).period(), !parse.has(BETWEEN));
        }
        if (isUnmarkedPair(parse) && parse.has(HAS_COMPARE) && !parse.has(FROM_RANGE)) {
            parse.replace(COMPARED_BY_WORD, match -> match.as(Tag.VERSUS));
        }
        parse.replace(RANGE, this::range);
        if (isUnmarkedPair(parse) && parse.has(HAS_CHANGE)) {
            parse.replace(CHANGED_FROM, match -> match.as(Tag.VERSUS));
        }
        if (isUnmarkedPair(parse) && parse.has(HAS_COMPARE)) {
            parse.replace(COMPARED_BY_WORD, match -> match.as(Tag.VERSUS));
        }
        return assemble(parse);
    }

    private Timing assemble(Parse parse) {
        List<PeriodPhrase> list = list(parse);
        if (!list.isEmpty()) {
            Timing compared = assemble(parse);
            return new Timing(list.get(0), compared.second(), false, list, parse.has(IN_ALL));
        }
        List<Match> periods = parse.find(PERIODS);
        List<Match> compared = parse.find(AFTER_MARKER);
        if (periods.isEmpty() || compared.size() > 1 || periods.size() - compared.size() > 1) {
            return Timing.NONE;
        }
        parse.use(PERIODS);
        if (compared.isEmpty()) {
            PeriodPhrase only = periods.get(0).terms().get(0).period();
            return new Timing(only.yearless() && parse.has(FUTURE) ? upcoming(only) : only, null, false);
        }
        parse.use(COMPARISON_WORDS);
        Match marked = compared.get(0);
        PeriodPhrase first = periods.stream()
                .filter(period -> period.end() != marked.end())
                .map(period -> period.terms().get(0).period())
                .findFirst()
                .orElse(null);
        return new Timing(
                first, marked.term(marked.has("over") ? "over" : "period").period(), false);
    }

    /** Folds the question's one list of like periods into one term, and returns its members. */
    private static List<PeriodPhrase> list(Parse parse) {
        List<Match> lists = parse.find(LIST);
        if (lists.size() != 1) {
            return List.of();
        }
        Match match = lists.get(0);
        List<PeriodPhrase> phrases = parse.tagged(Tag.PERIOD, match.start(), match.end()).stream()
                .map(Term::period)
                .toList();
        boolean mayNest = phrases.size() == 2
                && match.words().contains("and")
                && phrases.get(0).unit().months() > 0;
        boolean listed = (Ranges.areAlike(phrases) || mayNest)
                && phrases.stream().map(PeriodPhrase::step).allMatch(step -> step == null || step.orToday());
        if (!listed || !parse.tagged(Tag.VERSUS, 0, match.start()).isEmpty()) {
            return List.of();
        }
        parse.replace(LIST, found -> found.as(Tag.PERIOD, phrases.get(0)));
        return phrases;
    }

    private PeriodPhrase upcoming(PeriodPhrase yearless) {
        PeriodPhrase.Dates dates = (basis, year) -> Ranges.after(Unit.DAY.from(calendar.today()), yearless, basis)
                .map(Ranges.Ends::last)
                .toList();
        return PeriodPhrase.of(yearless.unit(), yearless.basis(), PeriodPhrase.Kind.FROM_TODAY, dates)
                .doubting(yearless.doubt());
    }

    private @Nullable Term range(Match match) {
        PeriodPhrase from = match.term(match.has("from") ? "from" : "start").period();
        PeriodPhrase to = match.term(match.has("to") ? "to" : "end").period();
        boolean relative =
                Stream.of(from, to).map(PeriodPhrase::step).anyMatch(step -> step != null && !step.orToday());
        // "Last year to March" and "the last six months to March" end in March. They do not start a range.
        boolean opened = !match.first().is(Tag.PERIOD);
        boolean endsThere = !opened && from.step() != null && to.step() == null;
        boolean joins = !relative && !endsThere && Ranges.isOneUnit(from) && Ranges.isOneUnit(to);
        return joins ? match.as(Tag.PERIOD, Ranges.join(from, to, match.typed(), data)) : null;
    }

    private static boolean isUnmarkedPair(Parse parse) {
        return parse.tagged(Tag.PERIOD).size() == 2 && !parse.has(AFTER_MARKER);
    }

    /** With no "from", "1 to 15 May" stays a range. */
    private static boolean changesFromTo(Parse parse) {
        return !parse.has(VARIANCE_FROM_A_PLAN)
                && parse.find(FROM_TO).stream()
                        .map(match -> match.first())
                        .anyMatch(
                                first -> !first.is(Tag.PERIOD) || first.period().unit() != Unit.DAY);
    }

    private static boolean comparesBetween(Parse parse) {
        return parse.has(HAS_COMPARE) && parse.has(BETWEEN);
    }
}
