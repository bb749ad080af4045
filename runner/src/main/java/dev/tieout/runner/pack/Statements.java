package dev.tieout.runner.pack;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Verdict;
import dev.tieout.periods.PeriodShift;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.BorderSide;
import org.dhatim.fastexcel.BorderStyle;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** The statements as a board reads them: the periods across, each with its plans, variances and prior year. */
public final class Statements {
    private static final int PERIOD_ROW = 3;
    private static final int FIRST_ROW = PERIOD_ROW + 2;
    private static final int LABEL_WIDTH = 32;
    private static final int FIGURE_WIDTH = 15;
    private static final String HEADING_FILL = "E4EEF9";
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM uuuu", Locale.US);

    /** @param variance whether it holds the actual less the plan, with favourable as positive */
    private record Column(
            String heading, Period period, @Nullable String plan, boolean variance) {
        Binding binding(Metric metric) {
            Binding actual = Binding.of(metric.name(), period);
            return plan == null
                    ? actual
                    : actual.withCalculation(Calculation.NONE.withPlan(new Calculation.Plan(plan, true)));
        }
    }

    private final Registry registry;
    private final Map<String, List<Metric>> sheets = new LinkedHashMap<>();
    private final Map<String, List<Column>> columns = new LinkedHashMap<>();
    private final Map<Binding, Verdict> verdicts = new LinkedHashMap<>();

    /** The metrics that are in no statement of the registry get a sheet of their own. */
    public Statements(Gate gate, List<String> periods) {
        this.registry = gate.registry();
        List<Metric> rest = new ArrayList<>(registry.metrics());
        for (dev.tieout.registry.Statement statement : registry.statements()) {
            List<Metric> lines =
                    statement.lines().stream().map(registry::metric).toList();
            sheets.put(Prose.capitalised(statement.name()), lines);
            rest.removeAll(lines);
        }
        rest.removeIf(metric -> !Pack.takesPeriod(metric, registry)
                || registry.metrics().stream().anyMatch(other -> other.plans().containsValue(metric.name())));
        if (!rest.isEmpty()) {
            sheets.putIfAbsent("Key figures", rest);
        }
        periods.forEach(period -> columns.put(period, columns(Period.parse(period, registry.calendar()))));
        List<Binding> bindings = sheets.values().stream()
                .flatMap(List::stream)
                .flatMap(metric -> columns.values().stream()
                        .flatMap(List::stream)
                        .filter(column ->
                                column.plan() == null || registry.plans(metric).containsKey(column.plan()))
                        .map(column -> column.binding(metric)))
                .distinct()
                .toList();
        List<Verdict> found = gate.figures(bindings);
        IntStream.range(0, bindings.size())
                .filter(index -> found.get(index).label() == Label.VERIFIED)
                .forEach(index -> verdicts.put(bindings.get(index), found.get(index)));
    }

    /** Those behind the figures that are shown. */
    public Collection<Verdict> verdicts() {
        return verdicts.values();
    }

    private List<Column> columns(Period period) {
        List<Column> own = new ArrayList<>(List.of(new Column("Actual", period, null, false)));
        registry.metrics().stream()
                .flatMap(metric -> metric.plans().keySet().stream())
                .distinct()
                .forEach(plan -> {
                    own.add(new Column(Prose.capitalised(plan), period, plan, false));
                    own.add(new Column("Fav/(unfav)", period, plan, true));
                });
        own.add(new Column("Prior year", PeriodShift.years(period, -1, registry.calendar()), null, false));
        return own;
    }

    void addTo(Workbook workbook) {
        boolean first = true;
        for (Map.Entry<String, List<Metric>> statement : sheets.entrySet()) {
            List<Metric> lines = statement.getValue();
            if (columns.values().stream().flatMap(List::stream).anyMatch(column -> hasFigures(column, lines))) {
                Worksheet sheet = workbook.newWorksheet(statement.getKey());
                write(sheet, statement.getKey(), lines);
                if (first) {
                    sheet.keepInActiveTab();
                }
                first = false;
            }
        }
    }

    private boolean hasFigures(Column column, List<Metric> lines) {
        return lines.stream().anyMatch(metric -> figure(column, metric).isPresent());
    }

    private void write(Worksheet sheet, String title, List<Metric> lines) {
        sheet.value(0, 0, title);
        sheet.style(0, 0).bold().fontSize(14).set();
        sheet.width(0, LABEL_WIDTH);
        sheet.freezePane(1, FIRST_ROW);
        sheet.hideGridLines();
        sheet.pageOrientation("landscape");
        sheet.setFitToPage(true);
        for (int line = 0; line < lines.size(); line++) {
            sheet.value(FIRST_ROW + line, 0, Prose.heading(lines.get(line).name()));
            if (isSubtotal(lines.get(line))) {
                sheet.style(FIRST_ROW + line, 0).bold().set();
            }
        }
        int at = 1;
        boolean provisional = false;
        for (Map.Entry<String, List<Column>> period : columns.entrySet()) {
            List<Column> shown = period.getValue().stream()
                    .filter(column -> hasFigures(column, lines))
                    .toList();
            if (!shown.isEmpty()) {
                heading(sheet, at, shown.size(), period.getKey());
            }
            for (Column column : shown) {
                write(sheet, at++, column, lines);
                provisional |= lines.stream()
                        .map(metric -> verdicts.get(column.binding(metric)))
                        .anyMatch(verdict -> verdict != null && verdict.provisional());
            }
        }
        if (provisional) {
            sheet.value(1, 0, "Provisional. The notes on the Pack sheet say why.");
        }
    }

    private void heading(Worksheet sheet, int first, int width, String typed) {
        Period period = Period.parse(typed, registry.calendar());
        String name = typed.strip().toUpperCase(Locale.ROOT);
        if (name.matches("\\d{4}-\\d\\d")) {
            sheet.value(PERIOD_ROW, first, period.start());
        } else {
            sheet.value(
                    PERIOD_ROW,
                    first,
                    name.matches("(FY)?\\d{4}(-[QH]\\d)?")
                            ? name.replaceFirst("(.*)-(.*)", "$2 $1")
                            : DAY.format(period.start()) + " to " + DAY.format(period.lastDay()));
        }
        if (width > 1) {
            sheet.range(PERIOD_ROW, first, PERIOD_ROW, first + width - 1).merge();
        }
        sheet.style(PERIOD_ROW, first)
                .format("mmm yyyy")
                .bold()
                .horizontalAlignment("center")
                .fillColor(HEADING_FILL)
                .set();
    }

    private void write(Worksheet sheet, int at, Column column, List<Metric> lines) {
        sheet.width(at, FIGURE_WIDTH);
        sheet.value(PERIOD_ROW + 1, at, column.heading());
        sheet.style(PERIOD_ROW + 1, at)
                .bold()
                .horizontalAlignment("right")
                .borderStyle(BorderSide.BOTTOM, BorderStyle.THIN)
                .set();
        for (int line = 0; line < lines.size(); line++) {
            Metric metric = lines.get(line);
            BigDecimal figure = figure(column, metric).orElse(null);
            if (figure != null) {
                sheet.value(FIRST_ROW + line, at, figure.round(MathContext.DECIMAL64));
                org.dhatim.fastexcel.StyleSetter style =
                        sheet.style(FIRST_ROW + line, at).format(format(metric, column));
                (isSubtotal(metric) ? style.bold() : style).set();
            }
        }
    }

    private Optional<BigDecimal> figure(Column column, Metric metric) {
        Function<Binding, Optional<BigDecimal>> figures =
                binding -> Optional.ofNullable(verdicts.get(binding)).flatMap(Verdict::figure);
        Optional<BigDecimal> own = figures.apply(column.binding(metric));
        if (!column.variance()) {
            return own;
        }
        return own.flatMap(plan -> figures.apply(Binding.of(metric.name(), column.period()))
                .map(actual -> registry.better(metric) == Metric.Better.LOWER
                        ? plan.subtract(actual)
                        : actual.subtract(plan)));
    }

    private static boolean isSubtotal(Metric metric) {
        return metric.formula() != null && !String.valueOf(metric.formula()).contains("/");
    }

    /** Large amounts are shown whole. The cells keep every digit. */
    private String format(Metric metric, Column column) {
        boolean small = verdicts.entrySet().stream()
                .filter(each -> metric.name().equals(each.getKey().metric()))
                .flatMap(each -> each.getValue().figure().stream())
                .anyMatch(figure -> figure.abs().intValue() < 1000
                        && figure.stripTrailingZeros().scale() > 0);
        String digits = Figures.isPercent(metric)
                ? "0.0" + (column.variance() ? "\" pp\"" : "\"%\"")
                : small ? "#,##0.00" : "#,##0";
        String amount = PackFile.symbolOf(metric) + digits;
        return amount + "_);\\(" + amount + "\\)";
    }
}
