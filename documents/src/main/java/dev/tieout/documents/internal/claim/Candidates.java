package dev.tieout.documents.internal.claim;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.claim.Measure.Operation;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Units;
import dev.tieout.documents.sheet.Amount;
import dev.tieout.periods.PeriodShift;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a figure's meaning into every way to read it. */
final class Candidates {
    private static final int MOST = 400;

    private final Registry registry;
    private final Periods periods;
    private final Map<String, Metric> metrics = new LinkedHashMap<>();
    private final Map<List<String>, Boolean> fitting = new HashMap<>();
    private final Map<Binding, Binding> bindings = new HashMap<>();
    private final Set<String> costs = new HashSet<>();
    private final Costs lower;
    private String obstacle = "";

    Candidates(Registry registry) {
        this.registry = registry;
        this.periods = new Periods(registry.calendar());
        this.lower = new Costs(registry);
        for (Metric metric : registry.metrics()) {
            metrics.put(metric.name(), metric);
            if (lower.has(metric)) {
                costs.add(metric.name());
            }
        }
    }

    Periods periods() {
        return periods;
    }

    Registry registry() {
        return registry;
    }

    boolean has(String metric) {
        return metrics.containsKey(metric);
    }

    Metric metric(String name) {
        return Objects.requireNonNull(metrics.get(name));
    }

    /** "Hosting" names no metric, but only one of these counts it. */
    List<Option<String>> implied(List<Option<String>> named, String question) {
        Set<String> taken = metrics.values().stream()
                .flatMap(metric -> metric.plans().values().stream())
                .collect(Collectors.toCollection(HashSet::new));
        named.forEach(option -> taken.add(option.value()));
        return Option.both(
                named,
                metrics.values().stream()
                        .filter(metric -> metric.formula() == null && !taken.contains(metric.name()))
                        .map(metric -> Option.of(
                                metric.name(),
                                question,
                                metric.kind() == Metric.Kind.FLOW ? Weight.FALLBACK : Weight.LAST_RESORT))
                        .toList());
    }

    /** With no percent sign, "gross margin" may be the gross profit. */
    List<Option<String>> orTheirProfits(List<Option<String>> named, String question) {
        return Option.then(
                named,
                name -> Option.any(
                        Stream.of(name, name.replace("margin", "profit"))
                                .distinct()
                                .filter(this::has)
                                .toList(),
                        question + " " + name));
    }

    /** Why the last figure had no reading. */
    String obstacle() {
        return obstacle;
    }

    List<Candidate> of(Printed figure, Meaning meaning) {
        Amount amount = figure.amount();
        obstacle = amount == null
                ? "It cannot be read as a number."
                : meaning.metrics.isEmpty()
                        ? "No metric is named for it."
                        : meaning.periods.isEmpty() ? PackPeriod.NONE : "";
        if (amount == null) {
            return List.of();
        }
        List<Candidate> all = new ArrayList<>();
        for (Option<String> name : meaning.metrics) {
            Metric metric = metric(name.value());
            if (meaning.cost && !costs.contains(metric.name())) {
                continue;
            }
            List<Option<Measure>> measures = Option.then(
                    meaning.slices,
                    slice -> Option.then(meaning.periods, period -> measures(metric, slice, period, figure, meaning)));
            for (Option<Measure> measure : measures) {
                List<Choice> choices = Option.both(Option.both(meaning.choices, name.choices()), measure.choices());
                add(all, measure.value(), figure, amount, meaning, choices);
            }
        }
        if (all.size() > MOST) {
            obstacle = "Its words can be read in too many ways.";
            return List.of();
        }
        return all;
    }

    private void add(
            List<Candidate> all,
            Measure measure,
            Printed figure,
            Amount amount,
            Meaning meaning,
            List<Choice> choices) {
        Metric metric = metric(Objects.requireNonNull(measure.figure().metric()));
        boolean percent = measure.givesPercent() || Figures.isPercent(metric);
        boolean multiple = amount.unit().equals(Printed.TIMES);
        boolean money = !amount.unit().isEmpty() && !figure.isPercent() && !multiple;
        boolean counted = metric.unit() != null && Units.currencyOf(metric).isEmpty();
        if ((multiple && (percent || !UsualNames.isMultiple(metric)))
                || (percent
                        ? money || amount.abbreviated()
                        : metric.unit() != null && (figure.isPercent() || (money && counted)))) {
            obstacle = "Its unit is not that of " + Prose.name(metric.name()) + ".";
            return;
        }
        String foreign = percent || figure.isPercent() || multiple
                ? ""
                : Stream.concat(
                                Stream.of(amount.unit()),
                                meaning.units.stream()
                                        .filter(units -> units.covers(metric))
                                        .map(Units::currency))
                        .filter(unit -> !unit.isEmpty())
                        .findFirst()
                        .filter(unit ->
                                !fitting.computeIfAbsent(List.of(unit, metric.name()), any -> Units.fits(unit, metric)))
                        .orElse("");
        Signs signs = new Signs(measure, metric, costs.contains(metric.name()), meaning);
        List<Option<Integer>> ways = lower.isInDoubt(metric) ? signs.orAsIncome(figure) : signs.of(figure);
        for (Option<Integer> power : powers(percent, metric, amount, meaning)) {
            for (Option<Integer> sign : ways) {
                all.add(new Candidate(
                        measure,
                        amount.value().scaleByPowerOfTen(power.value()),
                        sign.value(),
                        foreign,
                        Option.both(choices, Option.both(power.choices(), sign.choices()))));
            }
        }
    }

    private static List<Option<Integer>> powers(boolean percent, Metric metric, Amount amount, Meaning meaning) {
        if (percent && amount.unit().isEmpty()) {
            // A sheet may hold 88.2% as 0.882, and a column of changes may be in basis points.
            return meaning.heading.contains("bps")
                    ? Option.only(-2)
                    : Option.any(List.of(0, 2), meaning.scope + " fractions " + metric.name());
        }
        if (percent || amount.abbreviated() || amount.unit().equals("%")) {
            return Option.only(percent && amount.unit().equals("%") ? 2 : 0);
        }
        Units said = meaning.units.stream()
                .filter(units -> units.power() > 0 && units.covers(metric))
                .findFirst()
                .orElse(Units.NONE);
        // "In thousands" may leave out counts and amounts for each head, and a row marked "$" is in whole dollars.
        boolean mayBeWhole = metric.currency().isEmpty()
                || UsualNames.isRate(metric)
                || meaning.units.stream()
                        .takeWhile(units -> units.power() == 0)
                        .anyMatch(units -> !units.currency().isEmpty());
        if (said.power() == 0 && meaning.mayBeScaled && metric.currency().isPresent()) {
            return unstatedScale(meaning);
        }
        return said.power() > 0 && mayBeWhole && !meaning.ownScale
                ? Option.any(List.of(said.power(), 0), meaning.scope + " scale " + metric.name())
                : Option.only(said.power());
    }

    /** A table may leave its scale to a cover page, or to habit. */
    private static List<Option<Integer>> unstatedScale(Meaning meaning) {
        String question = meaning.scope + " unstated scale";
        BiFunction<Integer, String, Option<Integer>> scaled = (power, name) -> new Option<>(
                power,
                List.of(new Choice(question, name, Weight.UNUSUAL, "Read in " + name + ", which it does not say.")));
        return List.of(Option.of(0, question, Weight.USUAL), scaled.apply(3, "thousands"), scaled.apply(6, "millions"));
    }

    private List<Option<Measure>> measures(
            Metric metric, Map<String, List<String>> slice, Period period, Printed figure, Meaning meaning) {
        Terms terms = meaning.calculation;
        if (meaning.overTime && metric.kind() == Metric.Kind.BALANCE && !terms.isChange()) {
            obstacle = "It adds up balances, for which there is no control.";
            return List.of();
        }
        boolean ratio = metric.kind() != Metric.Kind.FLOW || Figures.isPercent(metric) || figure.isPercent();
        if (meaning.monthsOfAverage > 0 && (ratio || terms.comparison != null)) {
            obstacle = "There is no control for such an average.";
            return List.of();
        }
        boolean opens = meaning.opening && metric.kind() == Metric.Kind.BALANCE;
        Period own = opens ? PeriodShift.before(period, registry.calendar()) : period;
        List<Option<Binding>> subjects = bind(metric, slice, own, meaning.plan, meaning);
        boolean percent = figure.isPercent() || (terms.percent && figure.unit().isEmpty());
        if (terms.comparison != null) {
            String per = Figures.isPercent(metric) ? null : meaning.per;
            List<Operation> operations = !Figures.isPercent(metric) && per == null
                    ? List.of(percent ? Operation.PERCENT_CHANGE : Operation.DIFFERENCE)
                    : figure.unit().equals("%")
                            ? List.of(Operation.DIFFERENCE, Operation.PERCENT_CHANGE)
                            : List.of(Operation.DIFFERENCE);
            List<Option<Measure>> differences = Option.then(
                    Option.any(operations, meaning.scope + " points " + meaning.heading),
                    operation -> pairs(subjects, operation, bases(metric, slice, own, meaning), false));
            return Option.then(differences, difference -> Option.only(difference.inPercentOf(per)));
        }
        if (percent && !Figures.isPercent(metric) && metric.unit() != null) {
            List<Option<Binding>> wholes = wholes(metric, slice, own, meaning);
            // Only the 100% of a table's total is a percentage of itself.
            boolean all = meaning.inTable
                    && (figure.words().matches("100([.,]0+)? ?%")
                            || terms.percentOf != null
                            || (terms.share && slice.isEmpty()));
            return pairs(subjects, Operation.PERCENT_OF, wholes, all || meaning.leavesOut);
        }
        int count = meaning.monthsOfAverage == 0 ? meaning.averageOver : stretches(own, meaning.monthsOfAverage);
        return count == 0
                ? List.of()
                : Option.then(subjects, subject -> Option.only(new Measure(subject, Operation.LEVEL, null, count)));
    }

    /** How many stretches of so many months make up the period. Zero unless that is a whole number. */
    private int stretches(Period period, int monthsEach) {
        int months = PeriodShift.wholeMonths(period, registry.calendar());
        return months > 0 && months % monthsEach == 0 ? months / monthsEach : 0;
    }

    /** A choice that both sides make, such as the calendar, must be made the same way. */
    private static List<Option<Measure>> pairs(
            List<Option<Binding>> subjects, Operation operation, List<Option<Binding>> bases, boolean ofItself) {
        return Option.then(
                        subjects,
                        subject -> Option.then(
                                bases,
                                base -> subject.equals(base) && !ofItself
                                        ? List.of()
                                        : Option.only(new Measure(subject, operation, base, 1))))
                .stream()
                .filter(Option::isConsistent)
                .toList();
    }

    private List<Option<Binding>> bases(
            Metric metric, Map<String, List<String>> slice, Period period, Meaning meaning) {
        Terms terms = meaning.calculation;
        String scope = meaning.scope + " base " + meaning.heading;
        List<Option<Period>> earlier = terms.hasBase()
                ? periods.compared(Option.only(period), terms.baseTime, scope)
                : unstatedBase(period, scope);
        if (earlier.isEmpty()) {
            obstacle = "It is not clear what it is compared with.";
        }
        List<Option<Binding>> bases = Option.then(
                earlier,
                base -> bind(metric, slice, base, terms.basePlan == null ? meaning.plan : terms.basePlan, meaning));
        if (terms.hasBase() || meaning.plan != null) {
            return bases;
        }
        // A "variance" with no base is as likely to be against a plan. A "rise" is not, but may be meant so.
        Weight weight = terms.suggestsPlan ? Weight.USUAL : Weight.RIVAL;
        return registry.plans(metric).keySet().stream()
                .map(plan -> Option.answering(bind(metric, slice, period, plan, meaning), scope, plan, weight))
                .reduce(bases, Option::both);
    }

    /** Where no base is named, it is the period before or the same one a year earlier. */
    List<Option<Period>> unstatedBase(Period period, String scope) {
        return Stream.of(Relative.PRIOR_PERIOD, Relative.PRIOR_YEAR)
                .flatMap(step -> Option.answering(
                        periods.apply(Option.only(period), List.of(step.token()), false, scope),
                        scope,
                        step.name(),
                        Weight.USUAL)
                        .stream())
                .toList();
    }

    /** What a percentage is of. A percentage of nothing that is named may be a share, or of revenue. */
    private List<Option<Binding>> wholes(
            Metric metric, Map<String, List<String>> slice, Period period, Meaning meaning) {
        Terms terms = meaning.calculation;
        Token named = terms.percentOf;
        if (named != null && !named.is(Token.METRIC)) {
            String plan = named.is(Token.PLAN) ? named.typed() : meaning.plan;
            return Option.then(
                    periods.apply(Option.only(period), terms.baseTime, true, meaning.scope),
                    base -> bind(metric, slice, base, plan, meaning));
        }
        List<String> names =
                new ArrayList<>(named == null ? List.of() : named.named().metrics());
        if (named == null && !terms.margin) {
            names.add(metric.name());
        }
        if (named == null && !terms.share) {
            UsualNames.revenue(registry).ifPresent(names::add);
        }
        boolean stated = named != null || terms.share || terms.margin;
        obstacle = "It is not clear what it is a percentage of.";
        List<Option<Binding>> wholes = new ArrayList<>();
        for (String name : names.stream().distinct().toList()) {
            // A share is of the total over one of the dimensions, or over all.
            Map<String, Map<String, List<String>>> wider = new LinkedHashMap<>(Map.of("all", Map.of()));
            wider.put("none", slice);
            if (meaning.inTable) {
                // A total has no account to leave out, and must go with the rows that do.
                wider.put("account", slice.containsKey("account") ? Map.of() : slice);
            }
            for (String dimension : slice.size() > 1 ? slice.keySet() : Set.<String>of()) {
                Map<String, List<String>> rest = new TreeMap<>(slice);
                rest.remove(dimension);
                wider.put(dimension, rest);
            }
            boolean own = named == null && name.equals(metric.name());
            // In a bare column of percentages of revenue, the revenue's own lines go with the costs.
            boolean both = own
                    && meaning.inTable
                    && !stated
                    && UsualNames.revenue(registry).equals(Optional.of(name));
            for (String answer : both ? List.of("own", name) : List.of(own ? "own" : name)) {
                wider.forEach((over, where) -> wholes.addAll(Option.answering(
                        bind(metric(name), where, period, meaning.plan, meaning),
                        meaning.scope + " whole " + meaning.heading,
                        answer + " " + over,
                        stated ? Weight.USUAL : Weight.DOUBTFUL)));
            }
        }
        return wholes;
    }

    private List<Option<Binding>> bind(
            Metric metric, Map<String, List<String>> slice, Period period, @Nullable String plan, Meaning meaning) {
        if (plan != null && !registry.plans(metric).containsKey(plan)) {
            obstacle = "The registry has no " + plan + " for " + Prose.name(metric.name()) + ".";
            return List.of();
        }
        Calculation part =
                plan == null ? Calculation.NONE : Calculation.NONE.withPlan(new Calculation.Plan(plan, true));
        // The actual balance of a year that is not over is its latest.
        List<Option<Period>> meant = meaning.actual && periods.isPartlyClosed(period)
                ? Option.only(period)
                : periods.forMetric(period, metric, meaning.scope);
        return Option.then(meant, days -> {
            Binding binding = Binding.of(metric.name(), days)
                    .withWhere(slice)
                    .withExcluding(meaning.excluded)
                    .withCalculation(part);
            return Option.only(bindings.computeIfAbsent(binding, Function.identity()));
        });
    }
}
