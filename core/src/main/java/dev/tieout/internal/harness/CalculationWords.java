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
import dev.tieout.registry.Registry;
import dev.tieout.results.ResultRows;
import dev.tieout.text.BindingWords;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words a statement or a calculation: its one row, or its total, or else each of a few rows. */
final class CalculationWords {
    private final Binding binding;
    private final Rows rows;
    private final Layout layout;
    private final CalendarRules calendar;
    private final boolean isBalance;
    private final @Nullable Period covered;
    private final Set<Object> totals;

    CalculationWords(Reading reading, Rows rows, Registry registry) {
        this.binding = Objects.requireNonNull(reading.binding());
        this.rows = rows;
        this.layout = Objects.requireNonNull(rows.layout());
        this.calendar = registry.calendar();
        this.covered = reading.covered();
        this.totals = Listing.totals(rows);
        this.isBalance =
                CalculationLimits.lines(binding, registry).stream().allMatch(line -> line.kind() == Metric.Kind.BALANCE)
                        && binding.calculation().balance() != Calculation.Balance.CHANGE
                        && binding.calculation().averagePer() == null;
    }

    String sentence() {
        if (binding.statement() != null) {
            return statement();
        }
        String name = Objects.requireNonNull(binding.metric());
        int last = rows.values().size() - 1;
        if (ResultRows.labelColumns(layout).isEmpty()) {
            return alone(name);
        }
        if (layout.lines().get(last).total() && isOneTotal(last)) {
            return opening(binding.withBy(List.of()), name) + figure(last) + comparisons(last) + "." + largest();
        }
        return listing(parts()).sentence(name, binding.periods().isEmpty() ? when(binding) : "", verb(name)) + ".";
    }

    private String alone(String name) {
        Calculation calculation = binding.calculation();
        if (calculation.equals(Calculation.NONE.withBalance(Calculation.Balance.CHANGE))
                && cell(0, layout.indexOf(Role.FIGURE)) instanceof BigDecimal change
                && !Arithmetic.isZero(change)) {
            return Prose.capitalised(BindingWords.subject(binding.withCalculation(Calculation.NONE), name))
                    + (change.signum() > 0 ? " rose by " : " fell by ")
                    + Figures.inWords(change.abs(), layout.unit(0, layout.indexOf(Role.FIGURE)))
                            .replace("%", " percentage points")
                    + when(binding) + inputs(0) + ".";
        }
        return opening(binding, name) + figure(0) + inputs(0) + comparisons(0) + ".";
    }

    /** The rows that are no totals. */
    private List<Integer> parts() {
        return IntStream.range(0, rows.values().size())
                .filter(row -> !layout.lines().get(row).total())
                .boxed()
                .toList();
    }

    private Listing listing(List<Integer> some) {
        // Two values that are each compared with something else have a row each.
        List<String> by = Stream.concat(
                        binding.by().stream(),
                        Stream.ofNullable(binding.calculation().contrast()).filter(rows.columns()::contains))
                .distinct()
                .toList();
        Binding shown = by.equals(binding.by())
                ? binding
                : binding.withBy(by).withCalculation(binding.calculation().withContrast(null));
        return new Listing(
                shown,
                layout.unit(0, layout.indexOf(Role.FIGURE)),
                some.stream().map(this::item).toList());
    }

    /** Whether the row is the total of all periods and groups. */
    private boolean isOneTotal(int row) {
        return ResultRows.labelColumns(layout).stream()
                .allMatch(column ->
                        layout.columns().get(column).role() == Role.LINE || "Total".equals(cell(row, column)));
    }

    /** A statement is summed up by its first line and its last subtotal. One with no subtotal gives each of a few lines. */
    private String statement() {
        List<Integer> lines = IntStream.range(0, rows.values().size())
                .filter(this::isOneTotal)
                .boxed()
                .toList();
        List<Integer> said = lines.stream()
                .filter(row -> layout.lines().get(row).total())
                .reduce((first, second) -> second)
                .map(last -> Stream.of(lines.get(0), last)
                        .distinct()
                        .filter(row -> !Objects.equals(
                                cell(row, 0), binding.calculation().percentOf()))
                        .toList())
                .orElse(lines);
        boolean hasFigures = !said.isEmpty() && said.size() <= Listing.MOST_LISTED;
        String title = "The "
                + BindingWords.subject(
                        (hasFigures ? firstOfTwo(binding) : binding)
                                .withCalculation(Calculation.NONE.withContrast(
                                        binding.calculation().contrast())),
                        Objects.requireNonNull(binding.statement()))
                + (binding.periods().isEmpty()
                        ? when(binding).replaceFirst("^ in ", " for ")
                        : " for "
                                + Prose.list(
                                        binding.periods().stream()
                                                .map(period -> PeriodName.of(period, calendar))
                                                .toList(),
                                        "and"));
        if (!hasFigures) {
            return title + " is in the table.";
        }
        List<String> figures = said.stream()
                .map(row -> BindingWords.subject(
                                Binding.of(null, null).withCalculation(binding.calculation()),
                                String.valueOf(cell(row, 0)))
                        + (binding.calculation().percentOf() == null ? " of " : " at ")
                        + figure(row)
                        + (row.equals(said.get(said.size() - 1))
                                ? comparisons(row)
                                : item(row).inBrackets()))
                .toList();
        return title + (binding.by().isEmpty() ? " shows " : " shows, in total, ") + Prose.list(figures, "and") + ".";
    }

    /** The second of two values is named with its own figure. */
    private static Binding firstOfTwo(Binding of) {
        Map<String, List<String>> kept = new TreeMap<>(of.where());
        kept.replaceAll((name, values) -> name.equals(of.calculation().contrast()) ? values.subList(0, 1) : values);
        return of.withWhere(kept);
    }

    private String opening(Binding of, String name) {
        String verb = verb(name);
        return Prose.capitalised(BindingWords.subject(firstOfTwo(of), name))
                + (verb.equals("is") ? when(of).replaceFirst("^ in ", " for ") : when(of)) + " " + verb + " ";
    }

    private String verb(String name) {
        Calculation calculation = binding.calculation();
        if (calculation.plan() != null && calculation.plan().alone()) {
            return "is";
        }
        return calculation.less() == null && calculation.balance() != Calculation.Balance.CHANGE
                ? Prose.verb(name, "was", "were")
                : "was";
    }

    private String when(Binding of) {
        return of.period() == null
                ? ""
                : " "
                        + at(
                                of.period(),
                                of.by().stream()
                                        .noneMatch(
                                                name -> TimeBucket.named(name).isPresent()));
    }

    private String at(Period period, boolean isOnePeriod) {
        boolean isOpening = binding.calculation().balance() == Calculation.Balance.OPENING;
        if (isOpening && isBalance && isOnePeriod) {
            return "at " + PeriodName.day(period.start());
        }
        boolean isAsked = !isOpening && binding.period() != null && PeriodOverlap.within(period, binding.period());
        return Dates.of(isAsked ? covered : null, period, isBalance && isOnePeriod, calendar)
                .phrase();
    }

    private Listing.Item item(int row) {
        String group = ResultRows.labelColumns(layout).stream()
                .filter(column -> layout.columns().get(column).role() == Role.GROUP)
                .map(column -> Listing.group(rows.columns().get(column), cell(row, column), totals))
                .collect(Collectors.joining(" / "));
        int time = layout.indexOf(Role.PERIOD);
        Period period = time < 0 || "Total".equals(cell(row, time))
                ? null
                : Period.parse(String.valueOf(cell(row, time)), calendar);
        return new Listing.Item(
                cell(row, layout.indexOf(Role.FIGURE)),
                group,
                period == null ? "" : PeriodName.of(period, calendar),
                period == null ? "" : at(period, true),
                brief(row));
    }

    private String figure(int row) {
        int column = layout.indexOf(Role.FIGURE);
        return RowWords.alone(
                cell(row, column), Objects.requireNonNullElse(binding.metric(), ""), layout.unit(row, column));
    }

    private String inputs(int row) {
        int figure = layout.indexOf(Role.FIGURE);
        Calculation calculation = binding.calculation();
        if (calculation.percentOf() != null || !calculation.shareOf().isEmpty()) {
            boolean isOneUnit = layout.unit(row, figure - 2).equals(layout.unit(row, figure - 1));
            return " (" + (isOneUnit ? amount(row, figure - 2) : withUnit(row, figure - 2)) + " of "
                    + withUnit(row, figure - 1) + ")";
        }
        if (calculation.averagePer() != null) {
            return ", over " + withUnit(row, figure - 1);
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
        return Figures.cell(change, layout.unit(row, base + 1)).replace("%", " percentage points")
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
            return size + (up ? " left" : " over");
        }
        return rows.columns().get(base + 1).equals("growth")
                ? (up ? "up " : "down ") + size
                : size
                        + (up ? " above " : " below ")
                        + Prose.oneLine(rows.columns().get(base));
    }

    /** The parts that missed their plan, and the one that moved most. */
    private String largest() {
        int change = layout.indexOf(Role.CHANGE);
        List<Integer> parts = parts();
        if (change < 0 || parts.size() < 2) {
            return "";
        }
        List<Integer> moved = parts.stream()
                .filter(row -> cell(row, change) instanceof BigDecimal size && !Arithmetic.isZero(size))
                .sorted(Comparator.comparing(row -> ((BigDecimal) Objects.requireNonNull(cell(row, change)))
                        .abs()
                        .negate()))
                .toList();
        if (moved.isEmpty()) {
            return "";
        }
        String noun = rows.columns().get(change).replace("growth", "change").replace("remaining", "remainder");
        String largest = " The largest " + noun + " is " + item(moved.get(0)).label()
                + item(moved.get(0)).inBrackets() + ".";
        if (layout.indexOf(Role.EFFECT) != change + 2) {
            return largest;
        }
        List<Integer> adverse = moved.stream()
                .filter(row -> "unfavourable".equals(cell(row, change + 2)))
                .toList();
        String all = listing(parts).count(parts.size());
        if (adverse.isEmpty()) {
            return " None of the " + all + " has an unfavourable variance." + largest;
        }
        boolean isFew = adverse.size() <= Listing.MOST_LISTED;
        return " The variance is unfavourable for "
                + (adverse.size() == parts.size() ? "all " : Prose.number(adverse.size()) + " of ") + all
                + (isFew ? ": " : ", most of all ")
                + Prose.list(
                        adverse.stream()
                                .limit(isFew ? adverse.size() : 1)
                                .map(this::item)
                                .map(item -> item.name() + item.inBrackets())
                                .toList(),
                        "and")
                + "." + (adverse.contains(moved.get(0)) ? "" : largest);
    }

    /** A unit that is a noun is said once, with the figure. */
    private String amount(int row, int column) {
        return Figures.cell(cell(row, column), layout.unit(row, column));
    }

    private String withUnit(int row, int column) {
        return Figures.inWords(cell(row, column), layout.unit(row, column));
    }

    private @Nullable Object cell(int row, int column) {
        return rows.values().get(row).get(column);
    }
}
