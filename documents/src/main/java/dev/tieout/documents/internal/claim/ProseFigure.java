package dev.tieout.documents.internal.claim;

import dev.tieout.Binding;
import dev.tieout.documents.internal.claim.Calculations.Way;
import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.claim.Measure.Operation;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Token;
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

/**
 * A figure of a sentence under one reading of its subject.
 *
 * @param scope sets its questions apart from those of other figures and readings
 */
record ProseFigure(
        Printed figure, Assertion assertion, Subject subject, Setting setting, Candidates candidates, String scope) {

    ProseFigure within(String part) {
        return new ProseFigure(figure, assertion, subject, setting, candidates, scope + part);
    }

    /** Whether its metric is itself a percentage. */
    boolean isRatio() {
        List<Option<String>> metrics = namedMetrics();
        return !metrics.isEmpty() && metrics.stream().allMatch(name -> Figures.isPercent(metric(name)));
    }

    /** A plain number may be no money at all, and in "3 people left" it is not the headcount. */
    boolean mayCountOtherThings() {
        if (!isPlainNumber() || !isCounted()) {
            return isPlainNumber() && assertion.terms.metrics.isEmpty();
        }
        boolean nounFollows = assertion.clause.after().stream().anyMatch(token -> token.is(Token.METRIC));
        return nounFollows
                && !assertion.isReached()
                && assertion.clause.tokens().stream()
                        .filter(ProseWords::isVerb)
                        .anyMatch(verb -> !verb.word().matches("ha[dsv]e?|employ.*|were|ended|closed"));
    }

    private boolean isCounted() {
        List<Option<String>> metrics = namedMetrics();
        return !metrics.isEmpty()
                && metrics.stream().allMatch(name -> metric(name).currency().isEmpty());
    }

    List<Candidate> candidates(Way way) {
        Terms terms = assertion.terms;
        Meaning meaning = new Meaning(scope);
        meaning.calculation = way.terms();
        meaning.plan = terms.plan;
        meaning.loss = isLoss();
        meaning.cost = terms.cost;
        meaning.opening = terms.opening && assertion.role != Role.CHANGE;
        meaning.units.add(terms.units);
        if (isPlainNumber()) {
            meaning.units.addAll(setting.units());
        }
        List<Option<String>> metrics = metrics(way.terms());
        meaning.metrics = figure.isPercent() ? metrics : candidates.orTheirProfits(metrics, scope);
        meaning.slices = terms.whole ? Option.only(Map.of()) : setting.slices(scope, Weight.RIVAL);
        for (Terms named : subject.values()) {
            meaning.slices = Meaning.narrowed(meaning.slices, named, scope);
        }
        meaning.periods = periods();
        return candidates.of(figure, meaning).stream()
                .filter(candidate -> isWorkedOut(candidate.measure(), way.terms()))
                .flatMap(candidate -> averaged(excluding(candidate.measure())).map(candidate::withMeasure).stream())
                .toList();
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
                && figure.amount() != null
                && !figure.amount().abbreviated();
    }

    private Metric metric(Option<String> name) {
        return candidates.metric(name.value());
    }

    private List<Option<String>> namedMetrics() {
        return subject.hasMetric()
                ? subject.topic().metrics().stream()
                        .map(name -> Option.of(name, scope + " metric", Weight.USUAL))
                        .toList()
                : setting.metrics(scope + " metric");
    }

    private List<Option<String>> metrics(Terms calculation) {
        String question = scope + " metric";
        List<Token> own = assertion.terms.metrics;
        List<Option<String>> metrics = new ArrayList<>(namedMetrics());
        Token whole = calculation.percentOf;
        if (own.isEmpty()
                && whole != null
                && whole.is(Token.METRIC)
                && !subject.values().isEmpty()) {
            // "The UK was 37% of revenue"
            whole.named().metrics().forEach(name -> metrics.add(Option.of(name, question, Weight.USUAL)));
        }
        if (own.isEmpty() && calculation.margin) {
            candidates.registry().metrics().stream()
                    .filter(metric -> Figures.isPercent(metric) && metric.name().contains("margin"))
                    .filter(metric -> !subject.topic().metrics().contains(metric.name()))
                    .forEach(metric -> metrics.add(Option.of(metric.name(), question, Weight.DOUBTFUL)));
        }
        // "We spent $5k on hosting" may mean whichever metric counts that account.
        boolean general = own.stream().allMatch(token -> token.typed().matches("(?i)(we )?(spen[dt](ing)?|expenses?)"));
        if (assertion.terms.cost && metrics.isEmpty()) {
            // A department may have costs under several metrics.
            candidates
                    .implied(metrics, question)
                    .forEach(name -> metrics.add(Option.of(name.value(), question, Weight.USUAL)));
        }
        boolean counted = isPlainNumber() && isCounted();
        List<Option<String>> all =
                general && !subject.values().isEmpty() && !counted ? candidates.implied(metrics, question) : metrics;
        return all.stream().distinct().map(this::doubtedIfNotEarned).toList();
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

    List<Option<Period>> periods() {
        List<Option<Period>> main = setting.period();
        for (List<Token> time : subject.time()) {
            main = candidates
                    .periods()
                    .apply(main, time, false, scope + " " + time.get(0).typed());
        }
        if (assertion.role != Role.EARLIER) {
            return main;
        }
        Terms terms = assertion.terms;
        if (terms.time.isEmpty() && terms.plan == null && (assertion.isLedBy("from") || !terms.hasName())) {
            return Option.then(main, period -> candidates.unstatedBase(period, scope));
        }
        return candidates.periods().apply(main, terms.time, true, scope);
    }

    /** A change in a ratio that is no metric of the registry would take four figures, and a measure has two. */
    private boolean isWorkedOut(Measure measure, Terms calculation) {
        boolean ofRatio = figure.unit().equals(Printed.POINTS)
                || (calculation.comparison != null && Calculations.isRatio(calculation));
        Metric metric =
                candidates.metric(Objects.requireNonNull(measure.figure().metric()));
        return !ofRatio || Figures.isPercent(metric);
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
                        measure.count());
    }

    /** Empty where no control gives the average: that of a balance, a ratio or a difference. */
    private Optional<Measure> averaged(Measure measure) {
        int months = subject.topic().averageMonths();
        if (months == 0 || measure.givesPercent()) {
            return Optional.of(measure);
        }
        Metric metric =
                candidates.metric(Objects.requireNonNull(measure.figure().metric()));
        int length = PeriodShift.wholeMonths(
                Objects.requireNonNull(measure.figure().period()),
                candidates.periods().calendar());
        boolean adds = metric.kind() == Metric.Kind.FLOW
                && !String.valueOf(metric.formula()).contains("/");
        return adds && measure.base() == null && length >= months && length % months == 0
                ? Optional.of(new Measure(measure.figure(), Operation.LEVEL, null, length / months))
                : Optional.empty();
    }
}
