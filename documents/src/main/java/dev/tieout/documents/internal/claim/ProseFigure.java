package dev.tieout.documents.internal.claim;

import dev.tieout.Binding;
import dev.tieout.documents.internal.claim.Calculations.Way;
import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.claim.Measure.Operation;
import dev.tieout.documents.internal.words.Idioms;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Units;
import dev.tieout.periods.PeriodShift;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A figure of a sentence under one reading of its subject.
 *
 * @param sentence the scope of its sentence
 * @param scope sets its questions apart from those of other figures and readings
 */
record ProseFigure(
        Printed figure,
        Assertion assertion,
        Subject subject,
        Setting setting,
        Candidates candidates,
        String sentence,
        String scope) {

    ProseFigure within(String part) {
        return new ProseFigure(figure, assertion, subject, setting, candidates, sentence, scope + part);
    }

    /** Whether its metric is itself a percentage. */
    boolean isRatio() {
        List<Option<String>> metrics = namedMetrics();
        return !metrics.isEmpty() && metrics.stream().allMatch(name -> Figures.isPercent(metric(name)));
    }

    private boolean isCounted() {
        List<Option<String>> metrics = namedMetrics();
        return !metrics.isEmpty()
                && metrics.stream().allMatch(name -> metric(name).currency().isEmpty());
    }

    List<Candidate> candidates(Way way) {
        List<Candidate> own = candidates(way, assertion.terms.plan, periods());
        if (!assertion.isBareComparative() || assertion.terms.hasName()) {
            return own;
        }
        // With no word on what it is, it may be a plan's figure too.
        List<Candidate> planned = candidates.registry().metrics().stream()
                .flatMap(metric -> metric.plans().keySet().stream())
                .distinct()
                .flatMap(plan -> within(plan).candidates(way, plan, subjectPeriods()).stream())
                .toList();
        if (isYearBefore()) {
            Stream<Candidate> before = candidates(
                    way, null, Option.then(subjectPeriods(), period -> candidates.unstatedBase(period, scope)))
                    .stream();
            return Option.both(
                    own,
                    Stream.concat(planned.stream(), before)
                            .map(one -> one.asRival(scope + " comparative"))
                            .toList());
        }
        return setting.nearest(Terms::hasBase)
                .map(title -> title.basePlan == null ? own : title.baseTime.isEmpty() ? planned : null)
                .orElseGet(() -> Candidate.either(scope + " comparative", own, planned));
    }

    /** A bare number in brackets is last year's, unless a heading names another base. */
    private boolean isYearBefore() {
        return assertion.isBareComparative()
                && assertion.clause.restates()
                && BareFigures.isBare(figure)
                && setting.nearest(Terms::hasBase).isEmpty();
    }

    /** The changes that a direction word may mean. They are the subject's own, even where the figure is their base. */
    List<Candidate> moves(Way way) {
        // Of a loss, "down from" may mean smaller or worse.
        boolean unclear = assertion.role == Role.EARLIER
                && (isLoss()
                        || subject.topic().loss()
                        || figure.words().matches("\\D*[-−(].*")
                        || assertion.clause.has(Idioms.BRACKETED));
        return unclear
                ? List.of()
                : candidates(way, null, subjectPeriods()).stream()
                        .filter(move -> way.terms().hasBase() || !move.isRival())
                        .toList();
    }

    private List<Candidate> candidates(Way way, @Nullable String plan, List<Option<Period>> periods) {
        Terms terms = assertion.terms;
        Meaning meaning = new Meaning(scope);
        meaning.calculation = way.terms();
        meaning.plan = plan;
        meaning.actual = plan == null && subject.time().isEmpty() && assertion.role == Role.LEVEL;
        meaning.loss = isLoss();
        // "The UK was 37% of revenue" need not go on about a cost.
        meaning.cost = subject.topic().cost() && (terms.cost || terms.percentOf == null || terms.values.isEmpty());
        meaning.opening = terms.opening && assertion.role != Role.CHANGE;
        meaning.units.add(terms.units);
        if (isPlainNumber()) {
            meaning.units.addAll(setting.units());
        }
        List<Option<String>> metrics = metrics(way.terms());
        meaning.metrics = figure.isPercent() ? metrics : candidates.orTheirProfits(metrics, scope);
        meaning.slices = terms.whole
                ? Option.only(Map.of())
                : setting.slices(scope, Weight.RIVAL, subject.topic().metrics().contains("revenue"));
        for (Terms named : subject.values()) {
            meaning.slices = Meaning.narrowed(meaning.slices, named, scope);
        }
        meaning.periods = periods;
        meaning.per = wholeOfRatio(way.terms());
        meaning.leavesOut = !subject.topic().excluded().isEmpty();
        return candidates.of(isNegative(way.terms()) ? figure.marked(false) : figure, meaning).stream()
                .filter(candidate -> isWorkedOut(candidate.measure(), way.terms()) && !isLopsided(candidate.measure()))
                .flatMap(candidate -> averaged(excluding(candidate.measure())).map(candidate::withMeasure).stream())
                .toList();
    }

    /** Brackets make a profit a loss and a variance adverse. Around a cost or a fall, they add nothing. */
    private boolean isNegative(Terms calculation) {
        return assertion.clause.has(Idioms.BRACKETED)
                && (calculation.comparison == null
                        ? namedMetrics().stream().anyMatch(name -> metric(name).formula() != null)
                        : calculation.comparison == Comparison.VARIANCE || calculation.comparison == Comparison.CHANGE);
    }

    /** A bare "profit" or "loss" overrules the one that was named before: "against a loss of $2m". */
    private boolean isLoss() {
        return assertion.clause.tokens().stream()
                .filter(token -> token.word().matches("profit|loss"))
                .findFirst()
                .map(token -> token.is("loss"))
                .orElse(subject.topic().loss());
    }

    private boolean isPlainNumber() {
        return figure.unit().isEmpty()
                && assertion.terms.units.currency().isEmpty()
                && figure.amount() != null
                && !figure.amount().abbreviated();
    }

    private Metric metric(Option<String> name) {
        return candidates.metric(name.value());
    }

    /** A word that may be one of several metrics, as "ounces" may, is the same one throughout its sentence. */
    private String whichMetric() {
        List<String> names = subject.topic().metrics();
        return (names.size() > 1 ? sentence + " " + names : scope) + " metric";
    }

    private List<Option<String>> namedMetrics() {
        return subject.hasMetric()
                ? subject.topic().metrics().stream()
                        .map(name -> Option.of(name, whichMetric(), Weight.USUAL))
                        .toList()
                : setting.metrics(scope + " metric");
    }

    private List<Option<String>> metrics(Terms calculation) {
        String question = whichMetric();
        List<Token> own = assertion.terms.metrics;
        List<Option<String>> metrics = new ArrayList<>(namedMetrics());
        List<Option<String>> revenue = new ArrayList<>();
        Token whole = calculation.percentOf;
        boolean part = !subject.values().isEmpty()
                || setting.nearest(title -> !title.values.isEmpty()).isPresent();
        if (own.isEmpty() && whole != null && whole.is(Token.METRIC) && part) {
            // "The UK was 37% of revenue"
            whole.named().metrics().forEach(name -> metrics.add(Option.of(name, question, Weight.USUAL)));
        }
        if (own.isEmpty() && calculation.margin) {
            candidates.registry().metrics().stream()
                    .filter(metric -> Figures.isPercent(metric) && metric.name().contains("margin"))
                    .filter(metric -> !subject.topic().metrics().contains(metric.name()))
                    .forEach(metric -> metrics.add(Option.of(metric.name(), question, Weight.DOUBTFUL)));
        }
        if (metrics.isEmpty()
                && !assertion.clause.has("was|were|is|are")
                && !subject.values().isEmpty()
                && !subject.namesAccount()
                && !subject.topic().cost()
                && !isPlainNumber()) {
            // With no metric in sight, "Leeds took $339k" is most often revenue.
            UsualNames.revenue(candidates.registry())
                    .ifPresent(name -> revenue.add(Option.of(name, question, Weight.DOUBTFUL)));
        }
        // "We spent $5k on hosting" may mean whichever metric counts that account.
        boolean general = own.stream().allMatch(token -> token.typed().matches("(?i)(we )?(spen[dt](ing)?|expenses?)"));
        if (subject.topic().cost()) {
            // A department may have costs under several metrics, whichever was named before.
            candidates
                    .implied(metrics, question)
                    .forEach(name -> metrics.add(Option.of(name.value(), question, Weight.USUAL)));
        }
        boolean counted = isPlainNumber() && isCounted();
        // In "$2m, or 34% of revenue", the amount has settled the metric.
        general &= !(assertion.clause.restates()
                && whole != null
                && subject.hasMetric()
                && !subject.namesAccount()
                && whole.is(Token.METRIC)
                && whole.named().metrics().equals(subject.topic().metrics())
                && !subject.topic().cost());
        List<Option<String>> all = new ArrayList<>(
                general && !subject.values().isEmpty() && !counted ? candidates.implied(metrics, question) : metrics);
        if (own.isEmpty() && !metrics.isEmpty() && subject.namesAccount()) {
            // "Fundraising" may be income after a sentence on costs.
            candidates.implied(metrics, question).stream()
                    .skip(metrics.size())
                    .filter(name -> metric(name).kind() == Metric.Kind.FLOW)
                    .forEach(name -> all.add(Option.of(name.value(), question, Weight.RIVAL)));
        }
        all.addAll(revenue);
        // "40 in Engineering" is no money.
        boolean count = own.isEmpty()
                && isPlainNumber()
                && figure.words().matches("\\d{1,3}")
                && all.stream().anyMatch(name -> metric(name).currency().isEmpty())
                && setting.units().stream().allMatch(Units.NONE::equals);
        return all.stream()
                .filter(name -> !count || metric(name).currency().isEmpty())
                .distinct()
                .map(this::doubtedIfNotEarned)
                .toList();
    }

    /** "We generated $3m of cash" is not the balance, nor "Marketing brought in $1m" its cost. */
    private Option<String> doubtedIfNotEarned(Option<String> name) {
        Metric metric = metric(name);
        boolean earned =
                metric.kind() == Metric.Kind.FLOW && candidates.registry().better(metric) != Metric.Better.LOWER;
        return assertion.isEarned() && !earned
                ? name.after(List.of(new Choice(scope + " verb", "holds", Weight.DOUBTFUL)))
                : name;
    }

    private List<Option<Period>> subjectPeriods() {
        List<Option<Period>> main = setting.period();
        for (List<Token> time : subject.time()) {
            main = candidates
                    .periods()
                    .apply(main, time, false, scope + " " + time.get(0).typed());
        }
        return main;
    }

    List<Option<Period>> periods() {
        List<Option<Period>> main = subjectPeriods();
        if (assertion.role != Role.EARLIER) {
            return main;
        }
        Terms terms = assertion.terms;
        if (isYearBefore()) {
            boolean flow = namedMetrics().stream().allMatch(name -> metric(name).kind() == Metric.Kind.FLOW);
            return Option.then(
                    Option.any(
                            flow ? List.of(Relative.PRIOR_YEAR) : List.of(Relative.PRIOR_YEAR, Relative.PRIOR_YEAR_END),
                            scope + " year before"),
                    step -> candidates.periods().compared(main, List.of(step.token()), scope));
        } else if (terms.time.isEmpty() && terms.plan == null && (assertion.isLedBy("from") || !terms.hasName())) {
            return Option.then(main, period -> candidates.unstatedBase(period, scope));
        }
        return candidates.periods().compared(main, terms.time, scope);
    }

    /** For a change in a margin, the metric that it is a percentage of. Null for any other figure. */
    private @Nullable String wholeOfRatio(Terms calculation) {
        Token whole = calculation.percentOf;
        if (calculation.comparison == null || !figure.isPercent()) {
            return null;
        } else if (whole == null) {
            return calculation.margin && candidates.has("revenue") ? "revenue" : null;
        }
        // Beside a value, the whole may be that value's or the group's.
        return whole.is(Token.METRIC) && subject.values().isEmpty()
                ? whole.named().metrics().get(0)
                : null;
    }

    /** No measure gives the change in a share, or in a percentage of a plan. */
    private boolean isWorkedOut(Measure measure, Terms calculation) {
        boolean ofRatio = figure.unit().equals(Printed.POINTS)
                || (calculation.comparison != null && Calculations.isRatio(calculation));
        Metric metric = metricOf(measure);
        return !ofRatio
                || Figures.isPercent(metric)
                || (measure.per() != null && !metric.name().equals(measure.per()));
    }

    /** Nobody gives a quarter's growth on a month, so one of the two periods has been misread. */
    private boolean isLopsided(Measure measure) {
        Metric metric = metricOf(measure);
        boolean adds = metric.kind() == Metric.Kind.FLOW && !Figures.isPercent(metric) && measure.per() == null;
        return adds
                && measure.operation() != Operation.PERCENT_OF
                && measure.bindings().map(this::months).distinct().count() > 1;
    }

    Metric metricOf(Measure measure) {
        return candidates.metric(Objects.requireNonNull(measure.figure().metric()));
    }

    int months(Binding binding) {
        return PeriodShift.wholeMonths(
                Objects.requireNonNull(binding.period()), candidates.periods().calendar());
    }

    private Measure excluding(Measure measure) {
        Map<String, List<String>> left = new TreeMap<>();
        for (Token value : subject.topic().excluded()) {
            value.named().values().forEach((dimension, names) -> left.merge(dimension, names, Option::both));
        }
        Binding base = measure.base();
        boolean alike = base != null && measure.operation() != Operation.PERCENT_OF;
        return left.isEmpty()
                ? measure
                : new Measure(
                        measure.figure().withExcluding(left),
                        measure.operation(),
                        base != null && alike ? base.withExcluding(left) : base,
                        measure.count(),
                        measure.per());
    }

    /** Empty where no control gives the average: that of a balance, a ratio or a difference. */
    private Optional<Measure> averaged(Measure measure) {
        int months = subject.topic().averageMonths();
        if (months == 0 || measure.givesPercent()) {
            return Optional.of(measure);
        }
        Metric metric = metricOf(measure);
        int length = months(measure.figure());
        boolean adds = metric.kind() == Metric.Kind.FLOW
                && !String.valueOf(metric.formula()).contains("/");
        return adds && measure.base() == null && length >= months && length % months == 0
                ? Optional.of(new Measure(measure.figure(), Operation.LEVEL, null, length / months))
                : Optional.empty();
    }
}
