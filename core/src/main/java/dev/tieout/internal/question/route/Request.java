package dev.tieout.internal.question.route;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.internal.question.time.CalendarView;
import dev.tieout.internal.question.time.Certainty;
import dev.tieout.internal.question.time.CertaintyReader;
import dev.tieout.internal.question.time.PeriodReader;
import dev.tieout.internal.question.time.Timing;
import dev.tieout.internal.question.time.TimingReader;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.text.Words;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What the words of a question say, before flags, the data or an earlier question have any part. Analyses can build on
 * it too: "why did GMV drop in May" is a request with "why" and "drop" left over.
 *
 * @param metrics for each metric asked for, those that its words could be
 * @param slices each way to read the breakdown, filters and ranking
 * @param unfiltered the dimensions of which it asks for all values
 * @param leadsIn whether it opens as a follow-up does
 * @param parse the terms, with those that carry a meaning which was not understood left unused
 */
record Request(
        List<List<String>> metrics,
        List<Slice> slices,
        List<String> unfiltered,
        Timing timing,
        List<MetricCondition> conditions,
        Spending spending,
        boolean leadsIn,
        Parse parse) {
    /** Whether the metric is named by a word such as "spend" or "costs", and whether the registry gives it that name. */
    enum Spending {
        NONE,
        ALIAS,
        ANY_COST
    }

    private static final Rule SLICE = Rule.of("FILTER|EXCLUDED|CONTRAST|BY|RANK|PLAN|AGAINST");
    /** A ledger's plans and trailing figures are made of whole months. */
    private static final Rule MONTHLY = Rule.of(
            "PLAN|variance|bva|track|overspend|overspent|overspending|underspend|underspent|ltm|ttm|t12m|l12m|trailing");

    private static final Rule TIME = Rule.of("PERIOD|OVER");
    private static final Rule CONTRAST =
            Rule.of("not|no|non|never|didnt|werent|wasnt|dont|outside|except|excluding|exclude"
                    + "|ex|without|but|other|besides|apart|minus|less|ignoring|versus|vs|against|compared|than|share|percent"
                    + "|proportion|or|and|−|!=|<|FILTER|EXCLUDED|PLAN|VALUE|BY|GROUPING");

    /** @param about the metrics that the question seems to be about, whose data settles what may be a year */
    static Request read(
            Parse parse, List<Metric> about, Reworder reworder, Vocabulary vocabulary, CalendarView general) {
        Registry registry = reworder.registry();
        Optional<Period> own = about.stream()
                .flatMap(metric -> vocabulary.span(metric).stream())
                .reduce(PeriodOverlap::hull);
        Supplier<Optional<Period>> data = () -> own.or(() -> vocabulary.span(null));
        reworder.apply(OtherNames.ALL, parse);
        reworder.apply(TimeIdioms.ALL, parse);
        CalendarView calendar = calendarFor(parse, about, registry, vocabulary, general);
        new PeriodReader(calendar, data).read(parse);
        Filler.dropArticles(parse);
        reworder.apply(Paraphrases.ALL, parse);
        boolean leadsIn = Filler.leadsIn(parse);
        DifferenceReader differences = new DifferenceReader(registry, vocabulary, parse);
        String less = differences.read();
        Calculation.Plan againstActuals = PlanAgainstActuals.read(parse);
        VarianceRanking variance = VarianceRanking.read(parse, registry);
        PlanReader.markComparison(parse);
        List<Term> named = parse.tagged(Tag.METRIC);
        BalanceReader balances = new BalanceReader(parse, calendar, data);
        Calculation calculation = Calculation.NONE
                .withLess(less)
                .withAveragePer(CalculationReader.averagePer(parse, !named.isEmpty() && areBalances(named, registry)));
        if (named.isEmpty()
                ? registry.metrics().stream().anyMatch(MetricKinds::isBalance)
                : areBalances(named, registry)) {
            calculation = calculation.withBalance(balances.read(!named.isEmpty()));
        }
        Timing timing = new TimingReader(calendar, data).read(parse);
        ShareReader shares = new ShareReader(parse);
        List<Slice> filters = FilterReader.read(
                parse, timing.second() != null || !parse.tagged(Tag.PLAN).isEmpty(), shares);
        Slice breakdown = BreakdownReader.read(parse, timing);
        Filler.use(parse);
        calculation = calculation
                .withPlan(againstActuals == null ? PlanReader.read(parse, timing) : againstActuals)
                .withContrast(filters.get(0).calculation().contrast());
        Calculation whole = CalculationReader.change(parse, timing, calculation, OtherNames.isLedger(registry));
        Binding.Ranking ranking = variance.of(breakdown.ranking(), whole, parse);
        shares.read();
        MetricReader reader = new MetricReader(registry, vocabulary, parse);
        List<List<String>> metrics = reader.read(timing);
        List<Slice> slices = filters.stream()
                .map(filter -> filter.withBy(
                                Stream.concat(filter.by().stream(), breakdown.by().stream())
                                        .distinct()
                                        .toList(),
                                ranking)
                        .with(whole.withContrast(filter.calculation().contrast())))
                .flatMap(shares::readings)
                .toList();
        LightWords.use(parse, timing, slices);
        List<MetricCondition> conditions = Stream.of(
                        reader.conditions(),
                        balances.conditions(),
                        differences.conditions(),
                        variance.conditions(registry))
                .flatMap(List::stream)
                .toList();
        return new Request(
                metrics,
                slices,
                FilterReader.unfiltered(parse),
                timing,
                conditions,
                spending(parse, registry),
                leadsIn,
                parse);
    }

    private static CalendarView calendarFor(
            Parse parse, List<Metric> about, Registry registry, Vocabulary vocabulary, CalendarView general) {
        boolean isMonthly = parse.has(MONTHLY);
        return OtherNames.isLedger(registry)
                ? general.ofALedger(() -> isMonthly || !isPostedThisMonth(about, registry, vocabulary, general))
                : general;
    }

    /** Days with nothing posted yet would be set against days of last year that have their postings. */
    private static boolean isPostedThisMonth(
            List<Metric> about, Registry registry, Vocabulary vocabulary, CalendarView calendar) {
        LocalDate month =
                calendar.around(calendar.today(), Unit.MONTH, Basis.FISCAL).start();
        return (about.isEmpty()
                        ? registry.metrics().stream()
                                .filter(metric -> MetricKinds.isRevenue(metric) || MetricKinds.isCost(registry, metric))
                        : about.stream())
                .map(vocabulary::span)
                .anyMatch(span -> span.isEmpty() || span.get().end().isAfter(month));
    }

    private static boolean areBalances(List<Term> named, Registry registry) {
        return named.stream()
                .flatMap(term -> MetricKinds.named(registry, term.names()))
                .allMatch(MetricKinds::isBalance);
    }

    static Spending spending(Parse parse, Registry registry) {
        for (Term term : parse.tagged(Tag.METRIC)) {
            if (MetricReader.isSpending(term)) {
                String stem =
                        Words.singular(term.typed().toLowerCase(Locale.ROOT)).replaceFirst("^spen.*", "spend");
                boolean alias = MetricKinds.named(registry, term.names())
                        .flatMap(metric -> Lexicon.names(metric.name(), metric.aliases()))
                        .anyMatch(name -> Words.singular(name.toLowerCase(Locale.ROOT))
                                .replace("spending", "spend")
                                .equals(stem));
                return alias ? Spending.ALIAS : Spending.ANY_COST;
            }
        }
        return Spending.NONE;
    }

    static Request empty() {
        return new Request(
                List.of(),
                List.of(Slice.WHOLE),
                List.of(),
                Timing.NONE,
                List.of(),
                Spending.NONE,
                false,
                new Parse(List.of()));
    }

    boolean isUnderstood() {
        return parse.terms().stream().allMatch(Term::used);
    }

    boolean namesASlice() {
        return !slices.equals(List.of(Slice.WHOLE)) || !unfiltered.isEmpty();
    }

    /** The words that do not fit the metric. */
    List<String> unmetBy(Metric metric) {
        return conditions.stream()
                .filter(condition -> !condition.metBy().test(metric))
                .map(MetricCondition::typed)
                .toList();
    }

    Certainty certainty() {
        return isUnderstood() ? Certainty.SURE : CertaintyReader.read(parse, timing);
    }

    /** Whether the metric is what is asked for, and not only mentioned, as in "shipping on orders". */
    boolean plainlyNamesMetric() {
        List<Term> terms = parse.terms();
        int at = terms.stream().map(Term::word).toList().indexOf(Tag.METRIC.name());
        boolean qualified = at + 1 < terms.size()
                && !terms.get(at + 1).used()
                && !List.of("from", "for", "in", "of", "on", "excluding", "including", "outside", "since")
                        .contains(parse.word(at + 1));
        return at >= 0 && !qualified && terms.subList(0, at + 1).stream().allMatch(Term::used);
    }

    /** Whether the slice holds whatever the words left over mean. It does not in "outside the North". */
    boolean plainlyNamesSlice() {
        List<Term> terms = parse.terms();
        for (int index = 0; index < terms.size(); index++) {
            boolean touches =
                    parse.is(index - 1, Tag.FILTER) || parse.is(index + 1, Tag.FILTER) || parse.is(index + 2, Tag.RANK);
            if (!terms.get(index).used() && (touches || CONTRAST.matches(parse.word(index)))) {
                return false;
            }
        }
        return true;
    }

    /** The runs of words left over, with those of the slice or the period where these are set aside. */
    List<String> leftOver(boolean withSlice, boolean withTime) {
        return runs(term ->
                !term.used() || (withSlice && SLICE.matches(term.word())) || (withTime && TIME.matches(term.word())));
    }

    List<String> runs(Predicate<Term> wanted) {
        List<String> runs = new ArrayList<>();
        List<Term> run = new ArrayList<>();
        for (Term term : parse.terms()) {
            if (wanted.test(term)) {
                run.add(term);
            } else {
                runs.add(Parse.typed(run));
                run.clear();
            }
        }
        runs.add(Parse.typed(run));
        return runs.stream().filter(words -> !words.isEmpty()).toList();
    }
}
