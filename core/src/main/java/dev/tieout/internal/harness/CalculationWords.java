package dev.tieout.internal.harness;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Layout;
import dev.tieout.Layout.Role;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.internal.calculation.CalculationLimits;
import dev.tieout.internal.control.Arithmetic;
import dev.tieout.periods.PeriodName;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.results.ResultRows;
import dev.tieout.text.BindingWords;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Words a statement or a calculation: its one row, or its total, or else each of a few rows. */
final class CalculationWords {
    private static final int MOST_LISTED = 5;

    private final Binding binding;
    private final Rows rows;
    private final Layout layout;
    private final CalendarRules calendar;
    private final boolean isBalance;
    private final @Nullable Period covered;

    CalculationWords(Reading reading, Rows rows, CalendarRules calendar) {
        this.binding = Objects.requireNonNull(reading.binding());
        this.rows = rows;
        this.layout = Objects.requireNonNull(rows.layout());
        this.calendar = calendar;
        this.covered = reading.covered();
        Metric metric = reading.control() == null ? null : reading.control().metric();
        this.isBalance = metric != null
                && metric.kind() == Metric.Kind.BALANCE
                && binding.calculation().balance() == null
                && binding.calculation().averagePer() == null;
    }

    String sentence() {
        int last = rows.values().size() - 1;
        if (binding.statement() != null) {
            return statement(last);
        }
        String name = Objects.requireNonNull(binding.metric());
        if (ResultRows.labelColumns(layout).isEmpty()) {
            return opening(binding, name) + figure(0) + inputs(0) + comparisons(0) + ".";
        }
        if (layout.lines().get(last).total() && isOneTotal(last)) {
            return opening(binding.withBy(List.of()), name) + figure(last) + comparisons(last) + "." + largest();
        }
        List<Integer> listed = IntStream.rangeClosed(0, last)
                .filter(row -> !layout.lines().get(row).total())
                .boxed()
                .toList();
        String start = Prose.capitalised(BindingWords.subject(binding, name))
                + (binding.periods().isEmpty() ? when() : "");
        if (listed.size() > MOST_LISTED) {
            return start + Prose.verb(name, " is", " are") + " in the table of " + Prose.count(last + 1, "row") + ".";
        }
        List<String> items = listed.stream()
                .map(row -> figure(row) + " " + label(row) + brief(row))
                .toList();
        return start + verb(binding, name) + Prose.list(items, "and") + ".";
    }

    /** Whether the row is the total of all periods and groups. */
    private boolean isOneTotal(int row) {
        return ResultRows.labelColumns(layout).stream().allMatch(column -> "Total".equals(cell(row, column)));
    }

    private String statement(int last) {
        String title = "The "
                + BindingWords.subject(
                        binding.withCalculation(Calculation.NONE), Objects.requireNonNull(binding.statement()))
                + (binding.period() == null ? "" : " for " + periods());
        boolean hasTotal =
                ResultRows.labelColumns(layout).stream().skip(1).allMatch(column -> "Total".equals(cell(last, column)));
        return !hasTotal
                ? title + " is in the table."
                : title + " ends with "
                        + BindingWords.subject(
                                Binding.of(null, null).withCalculation(binding.calculation()),
                                String.valueOf(cell(last, 0)))
                        + " of " + figure(last) + comparisons(last) + ".";
    }

    private String opening(Binding of, String name) {
        return Prose.capitalised(BindingWords.subject(of, name)) + when() + verb(of, name);
    }

    private static String verb(Binding of, String name) {
        Calculation calculation = of.calculation();
        if (calculation.plan() != null && calculation.plan().alone()) {
            return " is ";
        }
        return calculation.shareOf().isEmpty()
                        && calculation.less() == null
                        && calculation.balance() != Calculation.Balance.CHANGE
                ? Prose.verb(name, " was ", " were ")
                : " was ";
    }

    private String when() {
        return binding.period() == null
                ? ""
                : " "
                        + at(
                                binding.period(),
                                binding.by().stream()
                                        .noneMatch(
                                                name -> TimeBucket.named(name).isPresent()));
    }

    private String at(Period period, boolean isOnePeriod) {
        boolean isAsked = binding.calculation().balance() != Calculation.Balance.OPENING
                && binding.period() != null
                && PeriodOverlap.within(period, binding.period());
        Period part = isAsked ? PeriodOverlap.part(period, covered).orElse(period) : period;
        return (isBalance && isOnePeriod ? "at " + PeriodName.day(part.lastDay()) : PeriodName.during(part, calendar))
                + (part.equals(period)
                        ? ""
                        : " (the data covers only part of " + PeriodName.of(period, calendar) + ")");
    }

    private String periods() {
        List<Period> all =
                binding.periods().isEmpty() ? List.of(Objects.requireNonNull(binding.period())) : binding.periods();
        return Prose.list(
                all.stream().map(period -> PeriodName.of(period, calendar)).toList(), "and");
    }

    private String label(int row) {
        return ResultRows.labelColumns(layout).stream()
                .sorted(Comparator.reverseOrder())
                .map(column -> layout.columns().get(column).role() == Role.PERIOD
                        ? at(Period.parse(String.valueOf(cell(row, column)), calendar), true)
                        : "for " + Prose.oneLine(RowWords.group(Figures.label(cell(row, column)), rows)))
                .collect(Collectors.joining(" "));
    }

    private String figure(int row) {
        return amount(row, layout.indexOf(Role.FIGURE));
    }

    private String inputs(int row) {
        int figure = layout.indexOf(Role.FIGURE);
        Calculation calculation = binding.calculation();
        if (calculation.percentOf() != null || !calculation.shareOf().isEmpty()) {
            return " (" + amount(row, figure - 2) + " of " + amount(row, figure - 1) + ")";
        }
        if (calculation.averagePer() != null) {
            return ", over " + amount(row, figure - 1);
        }
        if (calculation.less() != null) {
            return " (" + amount(row, figure - 2) + " less " + amount(row, figure - 1) + ")";
        }
        return calculation.balance() == Calculation.Balance.CHANGE
                ? ", from " + amount(row, figure - 2) + " to " + amount(row, figure - 1)
                : "";
    }

    private String comparisons(int row) {
        List<String> parts = IntStream.range(0, layout.columns().size())
                .filter(column -> layout.columns().get(column).role() == Role.BASE && cell(row, column) != null)
                .mapToObj(base -> comparison(row, base))
                .toList();
        return parts.isEmpty() ? "" : ", " + String.join(", and ", parts);
    }

    private String comparison(int row, int base) {
        boolean isVariance = base + 3 < layout.columns().size()
                && layout.columns().get(base + 3).role() == Role.EFFECT;
        if (rows.columns().get(base + 1).equals("remaining")) {
            return remainder(row, base);
        }
        boolean isGrowth = rows.columns().get(base + 1).equals("growth");
        String words = isVariance
                ? "the " + rows.columns().get(base) + " of " + amount(row, base)
                : (CalculationLimits.isAgainstActuals(binding.calculation()) ? "an actual " : "") + amount(row, base)
                        + " "
                        + (isGrowth
                                ? earlier()
                                : "for " + Prose.oneLine(rows.columns().get(base)));
        if (!(cell(row, base + 1) instanceof BigDecimal change)) {
            if (isVariance && cell(row, layout.indexOf(Role.FIGURE)) != null) {
                return "with no variance, since " + words + " does not cover the same months";
            }
            return "against " + words
                    + (cell(row, layout.indexOf(Role.FIGURE)) == null
                            ? ""
                            : ", though the two do not cover the same length of time");
        }
        if (Arithmetic.isZero(change)) {
            return (isGrowth ? "unchanged from " : "equal to ") + words;
        }
        boolean up = change.signum() > 0;
        return isGrowth
                ? (up ? "up " : "down ") + size(row, base) + " from " + words
                : size(row, base)
                        + (up ? " above " : " below ")
                        + words
                        + (isVariance ? " (" + cell(row, base + 3) + ")" : "");
    }

    private String remainder(int row, int base) {
        String actual = "the actual figure so far is " + amount(row, base);
        return cell(row, base + 1) instanceof BigDecimal left
                ? "and " + actual + (left.signum() < 0 ? ", which exceeds it by " : ", which leaves ") + size(row, base)
                : "and " + actual;
    }

    private String earlier() {
        List<String> bases =
                BindingWords.bases(binding.withCalculation(binding.calculation().withPlan(null)));
        return bases.isEmpty()
                ? at(Objects.requireNonNull(binding.versus()), true)
                : bases.get(0).replace("the period", "in the period");
    }

    private String size(int row, int base) {
        BigDecimal change = ((BigDecimal) Objects.requireNonNull(cell(row, base + 1))).abs();
        return Figures.inWords(change, layout.unit(row, base + 1)).replace("%", " percentage points")
                + (cell(row, base + 2) instanceof BigDecimal percent
                        ? " (" + Figures.percent(percent.abs()) + ")"
                        : "");
    }

    /** The first comparison of a listed row. */
    private String brief(int row) {
        int base = layout.indexOf(Role.BASE);
        if (base < 0 || !(cell(row, base + 1) instanceof BigDecimal change) || Arithmetic.isZero(change)) {
            return "";
        }
        boolean up = change.signum() > 0;
        String size = size(row, base).replace(" (", " or ").replace(")", "");
        if (rows.columns().get(base + 1).equals("remaining")) {
            return " (" + size + (up ? " left)" : " over)");
        }
        return " ("
                + (rows.columns().get(base + 1).equals("growth")
                        ? (up ? "up " : "down ") + size
                        : size
                                + (up ? " above " : " below ")
                                + Prose.oneLine(rows.columns().get(base)))
                + ")";
    }

    private String largest() {
        int change = layout.indexOf(Role.CHANGE);
        return change < 0
                        || layout.lines().stream().filter(line -> !line.total()).count() < 2
                ? ""
                : IntStream.range(0, rows.values().size())
                        .filter(row -> !layout.lines().get(row).total()
                                && cell(row, change) instanceof BigDecimal size
                                && !Arithmetic.isZero(size))
                        .boxed()
                        .max(Comparator.comparing(
                                row -> ((BigDecimal) Objects.requireNonNull(cell(row, change))).abs()))
                        .map(row -> " The largest "
                                + rows.columns()
                                        .get(change)
                                        .replace("growth", "change")
                                        .replace("remaining", "remainder")
                                + " is " + label(row) + brief(row) + ".")
                        .orElse("");
    }

    private String amount(int row, int column) {
        return Figures.inWords(cell(row, column), layout.unit(row, column));
    }

    private @Nullable Object cell(int row, int column) {
        return rows.values().get(row).get(column);
    }
}
