package dev.tieout.documents.internal.judge;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.documents.internal.claim.Candidate;
import dev.tieout.documents.internal.claim.Measure;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Units;
import dev.tieout.documents.sheet.Amount;
import dev.tieout.periods.PeriodName;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A measure and its value in words. */
final class Wording {
    private static final Pattern DIGITS = Pattern.compile("\\d(?:[\\d.,'’ \u00a0\u202f]*\\d)?");

    /** The mark between its thousands, its decimal mark and its decimals. A single point is a decimal mark. */
    private static final Pattern NUMBER = Pattern.compile(
            "(?:[1-9]\\d{0,2}(?!\\.\\d{3}$)([.,'’ \u00a0\u202f])\\d{3}(?:\\1\\d{3})*|\\d+)(?:([.,])(\\d+))?");

    private static final int FAR = 20;

    private Wording() {}

    static String of(Measure measure, Books books) {
        Binding own = measure.figure();
        Binding base = measure.base();
        String name = Prose.capitalised(name(own))
                + measure.added().stream()
                        .map(other -> " plus " + Prose.name(other))
                        .collect(Collectors.joining())
                + (measure.per() == null ? "" : " as a percentage of " + Prose.name(measure.per())) + ", "
                + when(own.period(), measure, books);
        if (base == null) {
            return measure.count() > 1 ? name + ", averaged over " + measure.count() + " periods" : name;
        }
        String other = base(measure, books);
        return name
                + switch (measure.operation()) {
                    case PERCENT_OF ->
                        ", as a percentage of " + other
                                + (base.where().isEmpty() && !own.where().isEmpty() ? " in total" : "");
                    case PERCENT_CHANGE -> ", in percent against " + other;
                    default -> ", against " + other;
                };
    }

    /** What a change or a percentage is measured against. */
    static String base(Measure measure, Books books) {
        Binding base = Objects.requireNonNull(measure.base());
        return Objects.equals(base.period(), measure.figure().period())
                ? name(base)
                : when(base.period(), measure, books);
    }

    static String name(Binding binding) {
        Calculation.Plan plan = binding.calculation().plan();
        List<String> left =
                binding.excluding().values().stream().flatMap(List::stream).toList();
        return Prose.name(String.valueOf(binding.metric()))
                + (plan == null ? "" : " " + plan.name())
                + (binding.where().isEmpty() ? "" : " (" + slice(binding) + ")")
                + (binding.excluding().isEmpty() ? "" : " excluding " + Prose.list(left, "and"));
    }

    static String slice(Binding binding) {
        return binding.where().values().stream()
                .map(values -> String.join(" + ", values))
                .collect(Collectors.joining(", "));
    }

    /** A balance is at its period's last day. */
    static String when(@Nullable Period period, Measure measure, Books books) {
        Period days = Objects.requireNonNull(period);
        return books.metric(measure).kind() == Metric.Kind.BALANCE
                ? PeriodName.day(days.lastDay())
                : PeriodName.of(days, books.registry().calendar());
    }

    /** The binding that a question for the same figure would have. */
    static Binding binding(Measure measure) {
        Binding own = measure.figure();
        Binding base = measure.base();
        if (base == null) {
            return own;
        }
        Calculation.Plan plan = base.calculation().plan();
        if (plan != null && own.calculation().plan() == null) {
            return own.withCalculation(Calculation.NONE.withPlan(new Calculation.Plan(plan.name(), false)));
        }
        if (measure.operation() != Measure.Operation.PERCENT_OF) {
            return own.withVersus(base.period())
                    .withCalculation(own.calculation().withGrowth(Calculation.Growth.VERSUS));
        }
        List<String> over = own.where().keySet().stream()
                .filter(name -> !base.where().containsKey(name))
                .toList();
        return own.withCalculation(own.calculation()
                .withShareOf(over)
                .withPercentOf(Objects.equals(own.metric(), base.metric()) ? null : base.metric()));
    }

    static String exact(Trial trial, Books books) {
        Measure measure = trial.candidate().measure();
        return exact(Objects.requireNonNull(trial.value()), measure, books.metric(measure));
    }

    /** With its unit, and in full. */
    static String exact(BigDecimal value, Measure measure, Metric metric) {
        return measure.givesPercent()
                ? value.setScale(2, RoundingMode.HALF_UP).toPlainString() + "%"
                : Figures.format(value, metric);
    }

    /** The control's figure, and how far the claim is from it. */
    static String gap(BigDecimal value, BigDecimal gap, Candidate candidate, Printed figure, Metric metric) {
        Measure measure = candidate.measure();
        BigDecimal sign = signOfColumn(candidate, figure);
        String right = exact(value.multiply(sign), measure, metric);
        String off = exact(gap.abs(), measure, metric).replace("%", " percentage points");
        if (figure.words().matches("(?i).*(bp|basis).*")) {
            right = basisPoints(value.multiply(sign));
            off = basisPoints(gap.abs());
        }
        // Of a cost in brackets, "too high" could mean nearer to zero.
        boolean turned = measure.base() == null && candidate.sign() < 0 && figure.isNegative() && value.signum() > 0;
        boolean high = gap.signum() == sign.signum();
        return "The control gives " + right + ", so the claim "
                + (turned
                        ? (high ? "overstates" : "understates") + " it by " + off + "."
                        : "is " + off + (high ? " too high." : " too low."));
    }

    private static String basisPoints(BigDecimal points) {
        return points.movePointRight(2).setScale(0, RoundingMode.HALF_UP).toPlainString() + " basis points";
    }

    /** Beside "$1,824k", 1,861,000 is "$1,861k". */
    static String inScaleOf(Printed figure, BigDecimal value) {
        Amount amount = Objects.requireNonNull(figure.amount());
        Matcher digits = DIGITS.matcher(figure.words());
        if (!amount.abbreviated() || !digits.find()) {
            return String.format(Locale.US, "%,." + Math.max(0, value.scale()) + "f", value);
        }
        String before = figure.words().substring(0, digits.start()).replaceAll("[-−+(▲▼↑↓]", "");
        String after = figure.words().substring(digits.end()).replaceAll("\\)| ?\\(?\\b[FAU]\\)?$", "");
        BigDecimal scaled =
                value.abs().scaleByPowerOfTen(-Units.in(before + " " + after).power());
        return (value.signum() < 0 ? "-" : "")
                + before
                + String.format(Locale.US, "%,." + Math.max(0, scaled.scale()) + "f", scaled)
                + after;
    }

    /** -1 for a table's variance that runs against the measure, so that what is said of it has the column's sign. */
    static BigDecimal signOfColumn(Candidate candidate, Printed figure) {

        return BigDecimal.valueOf(
                figure.standsAlone() && !figure.judged() && candidate.measure().base() != null ? candidate.sign() : 1);
    }

    /** In the scale, the precision and the signs of the printed figure. In full where that would leave no digit. */
    static String asPrinted(BigDecimal value, Candidate candidate, Printed figure, Metric metric) {
        String printed = figure.words();
        Matcher digits = DIGITS.matcher(printed);
        BigDecimal steps = value.multiply(BigDecimal.valueOf(candidate.sign()))
                .divide(candidate.claimed().ulp(), 0, RoundingMode.HALF_UP);
        Matcher number = NUMBER.matcher(digits.find() ? digits.group() : "");
        // With one digit left of several, "$961 million" would be corrected to "$1 million".
        boolean roundedAway = steps.signum() == 0
                ? value.abs().compareTo(BigDecimal.ONE) > 0
                : steps.precision() == 1
                        && candidate.claimed().unscaledValue().abs().doubleValue()
                                > FAR * steps.abs().doubleValue();
        if (!number.matches() || figure.judged() || roundedAway) {
            return exact(value.multiply(signOfColumn(candidate, figure)), candidate.measure(), metric);
        }
        String point = Objects.requireNonNullElse(number.group(2), ".");
        String usual = digits.group().matches("\\d{4}.*") ? "" : point.equals(".") ? "," : " ";
        int places = number.group(3) == null ? 0 : number.group(3).length();
        String right = String.format(
                        Locale.US, "%,." + places + "f", steps.abs().movePointLeft(places))
                .replace('.', '#')
                .replace(",", Objects.requireNonNullElse(number.group(1), usual))
                .replace("#", point);
        String shown = printed.substring(0, digits.start()) + right + printed.substring(digits.end());
        if ((steps.signum() < 0) == (candidate.claimed().signum() < 0)) {
            return shown;
        }
        // In a sentence, a change has its sign in a word.
        if (candidate.measure().base() != null && !figure.standsAlone()) {
            return (value.signum() < 0 ? "down " : "up ") + shown.replaceAll("[-−+]", "");
        }
        return (steps.signum() < 0 ? "-" : "") + shown.replaceAll("[-−+()▲▼↑↓]", "");
    }
}
