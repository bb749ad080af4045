package dev.tieout.documents.internal.judge;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.documents.internal.claim.Measure;
import dev.tieout.periods.PeriodShift;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The likely cause of a figure that differs. */
final class Causes {
    private static final int MOST_VALUES = 12;

    /** With fewer digits, some other figure agrees by chance. */
    private static final int ENOUGH_DIGITS = 3;

    private static final BigDecimal ALL_IN_PERCENT = BigDecimal.valueOf(100);

    private final Books books;
    private final Map<String, Set<List<String>>> values = new HashMap<>();

    /** @param measures all that the documents show, whose values another figure may have been taken from */
    Causes(Books books, Stream<Measure> measures) {
        this.books = books;
        measures.forEach(measure -> measure.figure()
                .where()
                .forEach((dimension, kept) -> values.computeIfAbsent(dimension, any -> new LinkedHashSet<>())
                        .add(kept)));
    }

    /** What may have been printed in the measure's place, each with the words for that. */
    Map<Measure, String> others(Measure measure) {
        Binding own = measure.figure();
        Binding base = measure.base();
        Map<Measure, String> others = new LinkedHashMap<>();
        if (base != null) {
            for (Period period :
                    measure.operation() == Measure.Operation.PERCENT_OF ? List.<Period>of() : nearby(own)) {
                others.put(
                        new Measure(own, measure.operation(), own.withPeriod(period), 1, measure.per()),
                        "It is the change against " + Wording.when(period, measure, books) + ".");
            }
            return others;
        }
        nearby(own)
                .forEach(period -> others.put(
                        Measure.of(own.withPeriod(period)),
                        "It is the figure for " + Wording.when(period, measure, books) + "."));
        if (own.calculation().plan() != null) {
            others.put(Measure.of(own.withCalculation(Calculation.NONE)), "It is the actual.");
        } else {
            books.registry()
                    .plans(books.metric(measure))
                    .keySet()
                    .forEach(plan -> others.put(
                            Measure.of(
                                    own.withCalculation(Calculation.NONE.withPlan(new Calculation.Plan(plan, true)))),
                            "It is the " + plan + "."));
        }
        values.forEach((dimension, known) -> known.stream()
                .limit(own.where().isEmpty() || own.where().containsKey(dimension) ? MOST_VALUES : 0)
                .forEach(kept -> {
                    Map<String, List<String>> where = new TreeMap<>(own.where());
                    where.put(dimension, kept);
                    others.put(
                            Measure.of(own.withWhere(where)), "It is the figure for " + Prose.list(kept, "and") + ".");
                }));
        others.put(Measure.of(own.withWhere(Map.of())), "It is the total.");
        others.remove(measure);
        return others;
    }

    private List<Period> nearby(Binding binding) {
        CalendarRules calendar = books.registry().calendar();
        Period period = Objects.requireNonNull(binding.period());
        Period yearEarlier = PeriodShift.years(period, -1, calendar);
        Period yearLater = PeriodShift.years(period, 1, calendar);
        Period quarter = TimeBucket.QUARTER.around(period.lastDay(), calendar);
        Period year = TimeBucket.YEAR.around(period.lastDay(), calendar);
        int months = PeriodShift.wholeMonths(period, calendar);
        Period month = TimeBucket.MONTH.around(period.lastDay(), calendar);
        return Stream.of(
                        PeriodShift.before(period, calendar),
                        yearEarlier,
                        calendar.months(calendar.monthOf(period.end()), Math.max(1, months)),
                        yearLater,
                        PeriodShift.before(yearLater, calendar),
                        quarter,
                        PeriodShift.before(quarter, calendar),
                        month,
                        new Period(year.start(), period.end()),
                        PeriodShift.before(year, calendar))
                .distinct()
                .filter(other -> !other.equals(period))
                .toList();
    }

    /** @param fetched whether the {@link #others} of its measure are in the books */
    String of(BigDecimal claimed, BigDecimal value, Measure measure, boolean fetched) {
        if (Trial.agrees(claimed.negate(), value)) {
            return measure.base() == null ? "The sign is wrong." : "The sign is wrong: it went the other way.";
        }
        return scale(claimed, value)
                .or(() -> fetched ? otherFigure(claimed, value, measure, any -> true) : Optional.empty())
                .orElse(digits(claimed, value));
    }

    /**
     * A mistake leaves a figure near the right one, or with its digits, or equal to another in the books.
     *
     * @param guessed whether an unknown word may have changed its sign, or made it that other figure
     * @param another whether it equals another figure
     */
    boolean looksLikeMistake(Trial trial, BigDecimal claimed, boolean guessed, boolean another) {
        BigDecimal value = Objects.requireNonNull(trial.value());
        // A small count equals some other count by chance.
        boolean copied = another && (claimed.scale() != 0 || claimed.precision() > 2);
        boolean turned = trial.candidate().measure().base() != null && trial.agreesButForSign();
        return guessed
                ? !another
                        && (trial.isNear(value) || (claimed.precision() > 2 && (turned || isMistyped(claimed, value))))
                : copied
                        || isOfSameSize(claimed, value)
                        || trial.isNear(sizeBehind(trial.candidate().measure(), value))
                        || trial.agreesButForSign()
                        || isMistyped(claimed, value);
    }

    /** A figure that was misread is mostly a part, a change or a total, and so under half or over twice the size. */
    private static boolean isOfSameSize(BigDecimal claimed, BigDecimal value) {
        BigDecimal smaller = claimed.abs().min(value.abs());
        return smaller.add(smaller).compareTo(claimed.abs().max(value.abs())) >= 0;
    }

    /** A small mistake in a figure is a large one in its change, so a change is weighed against that figure. */
    private BigDecimal sizeBehind(Measure measure, BigDecimal value) {
        BigDecimal level = switch (measure.operation()) {
            case PERCENT_CHANGE -> ALL_IN_PERCENT;
            case DIFFERENCE -> measure.per() == null ? books.value(Measure.of(measure.figure())) : ALL_IN_PERCENT;
            default -> value;
        };
        return Objects.requireNonNull(level).abs().max(value.abs());
    }

    /** Whether it has the figure's own digits, at another scale or with two of them swapped. */
    private static boolean isMistyped(BigDecimal claimed, BigDecimal value) {
        return scale(claimed, value).isPresent() || !digits(claimed, value).isEmpty();
    }

    private static Optional<String> scale(BigDecimal claimed, BigDecimal value) {
        for (int power : new int[] {3, -3, 6, -6, 9, -9, 2, -2, 1, -1}) {
            if (claimed.precision() > 1 && Trial.agrees(claimed.scaleByPowerOfTen(-power), value)) {
                return Optional.of("The scale is wrong: it is "
                        + String.format(
                                Locale.US,
                                "%,d",
                                BigDecimal.TEN.pow(Math.abs(power)).longValue()) + " times too "
                        + (power > 0 ? "large." : "small."));
            }
        }
        return Optional.empty();
    }

    /** The words for another figure of the books that it equals. The {@link #others} must have been fetched. */
    Optional<String> otherFigure(BigDecimal claimed, BigDecimal value, Measure measure, Predicate<Measure> wanted) {
        BigDecimal gap = claimed.abs().subtract(value.abs().setScale(claimed.scale(), RoundingMode.HALF_UP));
        if (claimed.precision() < ENOUGH_DIGITS - (measure.base() == null && claimed.scale() <= 0 ? 1 : 0)
                || gap.abs().compareTo(claimed.ulp()) <= 0) {
            return Optional.empty();
        }
        return others(measure).entrySet().stream()
                .filter(other -> {
                    BigDecimal figure = books.value(other.getKey());
                    return figure != null && wanted.test(other.getKey()) && Trial.agrees(claimed, figure);
                })
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private static String digits(BigDecimal claimed, BigDecimal value) {
        String printed = claimed.unscaledValue().abs().toString();
        String right = value.setScale(claimed.scale(), RoundingMode.HALF_UP)
                .unscaledValue()
                .abs()
                .toString();
        List<Integer> unlike = printed.length() == right.length()
                ? IntStream.range(0, printed.length())
                        .filter(index -> printed.charAt(index) != right.charAt(index))
                        .boxed()
                        .toList()
                : List.of();
        boolean swapped = unlike.size() == 2
                && printed.charAt(unlike.get(0)) == right.charAt(unlike.get(1))
                && printed.charAt(unlike.get(1)) == right.charAt(unlike.get(0));
        if (swapped) {
            return "Two digits are swapped.";
        }
        return claimed.precision() >= ENOUGH_DIGITS
                        && value.subtract(claimed).abs().compareTo(claimed.ulp()) < 0
                ? "It is rounded the wrong way."
                : "";
    }
}
