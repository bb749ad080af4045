package dev.tieout.internal.question.route;

import dev.tieout.Calculation;
import dev.tieout.internal.question.terms.Filter;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a share of the total, and one metric as a percentage of another. */
final class ShareReader {
    /** In a calculation's shareOf: the words do not say which total, so the slice must. */
    static final List<String> UNSAID = List.of("");

    /** As a calculation's percentOf: the plan that the calculation names. */
    static final String OWN_PLAN = "";

    private static final String SHARE = "(share|shares|percent|proportion|fraction|portion)";
    private static final Rule AS_A_SHARE = Rule.of("(expressed? as a?|in) " + SHARE + " of"
            + " | (?<=METRIC|FILTER|EXCLUDED|BY|PERIOD) (" + SHARE + " of | contribution to | (was|is|were|are) what "
            + SHARE + " of)"
            + " | (?<=ratio of FILTER? METRIC) to | to (?= METRIC ratio)");
    private static final Rule OF_A_WHOLE = Rule.of(SHARE + " of | what part of | how much of");
    private static final Rule LINK = Rule.of(
            "(?<=METRIC|FILTER|PERIOD|PLAN|total|of) (came|come|comes|was|is|were|are|went|go|goes|did|does|do|have)");
    private static final Rule FROM = Rule.of("(?<=METRIC|PERIOD) (from|coming from)");
    private static final Rule MIX = Rule.of("(?<=METRIC) (share|shares|mix) | mix of | percent (?= split|breakdown)"
            + " | (with|and) (their|its)? (shares|share|percentages) (of total)? $ | ^ (share|shares|mix) $");
    private static final Rule LINK_WORDS =
            Rule.of("(went|go|goes) (to|on)? | comes | coming | (make|makes|made) up (of|by)?"
                    + " | represent|represents|represented | (account|accounts|accounted) for by? | due to | ratio of? | with (?= FILTER)"
                    + " | (group|company|consolidated|whole|all) (?= total|METRIC|PERIOD|$) | for (?= $|in|PERIOD)");
    private static final Rule ACHIEVED =
            Rule.of("we (METRIC|achieve|achieved|hit|reach|reached|use|used) | did METRIC (achieve|reach)");
    private static final Rule PLAN_WORDS = Rule.of("PLAN | (?<=we) (use|used)");
    /** A share of the growth is not the growth of the share. */
    private static final Rule OF_A_CHANGE = Rule.of("growth|increase|decrease|movement|rise|decline|variance"
            + " | (change|fall|drop) in (?! FILTER? share) | (?<=of METRIC) (change|fall|drop) (came|was)");

    private static final Rule OF_A_VALUE = Rule.of("(?<=" + SHARE + " of total?) FILTER");
    private static final Rule FILTERS = Rule.of("FILTER|METRIC");
    private static final Rule WHOLE_WORD = Rule.of("total|group|company|consolidated|overall|whole|all");

    private final Parse parse;
    private List<Term> part = List.of();
    private List<String> denominators = List.of();
    private boolean ofTheWhole;
    private boolean found;
    private Calculation.@Nullable Plan plan;

    private Map<String, List<String>> divisor = Map.of();

    ShareReader(Parse parse) {
        this.parse = parse;
    }

    /** In "online as a share of retail sales" two values of one dimension are named, and the second is no filter. */
    void takeDivisor() {
        for (Match match : parse.find(OF_A_VALUE)) {
            Filter whole = match.first().filter();
            Filter.Option option = whole.options().get(0);
            // A revenue account is no filter on a cost, though an entity may be one on both.
            boolean ownAccount = option.dimension().equalsIgnoreCase("account")
                    && parse.is(match.end(), Tag.METRIC)
                    && parse.tagged(Tag.FILTER).stream()
                                    .filter(term -> term.filter().equals(whole))
                                    .count()
                            == 1
                    && parse.tagged(Tag.METRIC).stream()
                                    .map(Term::names)
                                    .distinct()
                                    .count()
                            == 2;
            if (whole.options().size() == 1
                    && (ownAccount
                            || parse.tagged(Tag.FILTER).stream()
                                    .map(Term::filter)
                                    .anyMatch(other -> !other.equals(whole)
                                            && other.options().stream()
                                                    .allMatch(own ->
                                                            own.dimension().equals(option.dimension()))))) {
                divisor = Map.of(option.dimension(), option.values());
                parse.remove(match);
                return;
            }
        }
    }

    /** Takes a second metric out of the question, so that only the first is asked for. */
    void read() {
        readPhrase();
        if (!divisor.isEmpty() && (!found || plan != null || (part.isEmpty() && denominators.isEmpty()))) {
            parse.refuse(FILTERS);
        }
    }

    private void readPhrase() {
        if (parse.has(OF_A_CHANGE)) {
            return;
        }
        List<Match> after = parse.find(AS_A_SHARE);
        List<Match> before = parse.find(OF_A_WHOLE);
        if (after.size() == 1) {
            Match phrase = after.get(0);
            read(phrase, 0, phrase.start(), phrase.end(), parse.size(), false);
        } else if (after.isEmpty() && before.size() == 1) {
            readQuestion(before.get(0));
        }
        if (!found && before.isEmpty()) {
            found = !parse.use(MIX).isEmpty();
        }
    }

    /** Each way to read the share, for one reading of the filters. */
    Stream<Slice> readings(Slice slice) {
        if (!found) {
            return Stream.of(slice);
        }
        List<String> named = part.stream()
                .flatMap(ShareReader::dimensions)
                .filter(name -> slice.by().contains(name) || slice.narrowed().contains(name))
                .distinct()
                .toList();
        List<String> dimensions =
                named.stream().filter(name -> Unit.bucket(name).isEmpty()).toList();
        Calculation calculation = slice.calculation().withWhole(divisor);
        if (plan != null) {
            return Stream.of(slice.with(calculation.withPlan(plan).withPercentOf(OWN_PLAN)));
        }
        if (!denominators.isEmpty()) {
            return denominators.stream()
                    .map(metric -> calculation.withPercentOf(metric).withShareOf(ofTheWhole ? dimensions : List.of()))
                    .map(slice::with);
        }
        return (divisor.isEmpty()
                        ? totals(dimensions.isEmpty() ? named : dimensions, slice)
                        : Stream.of(List.copyOf(divisor.keySet())))
                .map(total -> slice.with(calculation.withShareOf(total)));
    }

    /** "UK salaries as a share of opex" may be of the UK's opex, of all salaries, or of all opex. */
    static Stream<List<String>> totals(List<String> dimensions, Slice slice) {
        if (dimensions.isEmpty()) {
            return Stream.of(UNSAID);
        }
        return slice.by().containsAll(dimensions)
                ? Stream.of(dimensions)
                : Stream.concat(Stream.of(dimensions), dimensions.stream().map(List::of))
                        .distinct();
    }

    /** In "what share of revenue came from Germany", the whole comes first. */
    private void readQuestion(Match phrase) {
        Optional<Match> link = Stream.of(LINK, FROM)
                .flatMap(rule -> parse.find(rule).stream())
                // A whole that was taken as the divisor leaves no word before the link.
                .filter(match -> match.start() > phrase.end() || (match.start() == phrase.end() && !divisor.isEmpty()))
                .findFirst();
        int end = link.map(Match::start).orElse(parse.size());
        read(phrase, end, parse.size(), phrase.end(), end, link.isPresent());
    }

    private void read(Match phrase, int partStart, int partEnd, int wholeStart, int wholeEnd, boolean needsPart) {
        List<Term> terms = parse.terms();
        List<Term> whole = terms.subList(wholeStart, wholeEnd);
        List<Term> own = new ArrayList<>(terms.subList(partStart, partEnd));
        List<Term> numerators = parse.tagged(Tag.METRIC, partStart, partEnd);
        List<Term> wholes = parse.tagged(Tag.METRIC, wholeStart, wholeEnd);
        boolean followsOn =
                partEnd == phrase.start() && own.stream().allMatch(term -> term.used() && term.meaning() == null);
        boolean twoMetrics = (followsOn || !numerators.isEmpty()) && wholes.size() == 1;
        boolean differ = twoMetrics
                && (followsOn || !numerators.get(0).names().equals(wholes.get(0).names()));
        List<Filter> shared = parse.tagged(Tag.FILTER, wholeStart, wholeEnd).stream()
                .map(Term::filter)
                .toList();
        int at = wholes.isEmpty() ? 0 : wholeStart + whole.indexOf(wholes.get(0));
        // In "opex as a percentage of UK revenue", the filter is not the opex's.
        boolean oneSided = differ
                && parse.is(at - 1, Tag.FILTER)
                && own.stream().noneMatch(term -> terms.get(at - 1).filter().equals(term.meaning()));
        own.removeIf(term ->
                dimensions(term).findAny().isEmpty() || (term.is(Tag.FILTER) && shared.contains(term.filter())));
        List<Term> plans = parse.tagged(Tag.PLAN, wholeStart, wholeEnd);
        boolean ofAPlan = plans.size() == 1 && parse.tagged(Tag.AGAINST).isEmpty();
        boolean attained = ofAPlan
                && !differ
                && (partEnd == phrase.start()
                        ? own.isEmpty() || wholes.isEmpty()
                        : own.isEmpty() && parse.has(ACHIEVED));
        if (attained && (shared.isEmpty() || own.isEmpty())) {
            plan = new Calculation.Plan(plans.get(0).names().get(0), true);
            parse.use(PLAN_WORDS);
        } else if (oneSided
                || wholes.size() > 1
                || (ofAPlan && (differ || partEnd == phrase.start()))
                || (needsPart && own.isEmpty() && !differ)) {
            return;
        }
        found = true;
        part = own;
        ofTheWhole = whole.stream().anyMatch(term -> WHOLE_WORD.matches(term.word()));
        parse.mark(phrase, true);
        parse.use(LINK_WORDS);
        if (twoMetrics) {
            denominators = differ ? wholes.get(0).names() : List.of();
            parse.set(at, Term.of(Tag.REDUNDANT, wholes.get(0).typed(), null).used(true));
        }
    }

    private static Stream<String> dimensions(Term term) {
        if (term.is(Tag.FILTER) || term.is(Tag.EXCLUDED)) {
            return term.filter().options().stream().map(Filter.Option::dimension);
        }
        return term.is(Tag.BY) ? term.names().stream() : Stream.empty();
    }
}
