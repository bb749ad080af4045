package dev.tieout.runner.serve;

import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Layout;
import dev.tieout.Question;
import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Period;
import dev.tieout.results.ResultRows;
import dev.tieout.review.page.Html;
import dev.tieout.text.BindingWords;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.BindingJson;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One figure, with the ways to open it: its breakdowns, and its rows. */
record FigureView(Gate gate) {
    private static final String TOTAL = "Total";
    private static final int LONGEST_MONTH = 42;

    /** The plain figure of one row of an answer, without any comparison. */
    Binding inRow(Answer answer, int row) {
        Binding asked = answer.reading().binding();
        if (asked == null
                || !(answer.label() == Label.VERIFIED
                        || (answer.label().passed() && answer.attempts().isEmpty()))
                || row < 0
                || row >= answer.rows().values().size()) {
            throw new BadInputException("Only a row of a control's figures can be opened.");
        }
        // A query names and orders its columns as it likes, so its row is looked up among the control's.
        Rows control = answer.attempts().isEmpty()
                ? null
                : answer.verdict().map(Verdict::controlRows).orElse(null);
        return control == null
                ? inRow(asked, answer.rows(), row)
                : inRow(asked, control, mostAlike(answer.rows().values().get(row), control));
    }

    private static int mostAlike(List<@Nullable Object> row, Rows control) {
        Set<String> cells = row.stream().map(FigureView::compared).collect(Collectors.toSet());
        List<Long> shared = control.values().stream()
                .map(other -> other.stream()
                        .map(FigureView::compared)
                        .filter(cells::contains)
                        .count())
                .toList();
        long most = shared.stream().max(Long::compare).orElse(0L);
        if (most < labels(control) || Collections.frequency(shared, most) != 1) {
            throw new BadInputException("This row is not one of the control's own, so it cannot be opened.");
        }
        return shared.indexOf(most);
    }

    private static int labels(Rows rows) {
        Layout layout = rows.layout();
        return layout == null
                ? rows.columns().size() - 1
                : ResultRows.labelColumns(layout).size();
    }

    private static String compared(@Nullable Object cell) {
        return Figures.label(cell instanceof BigDecimal number ? number.setScale(2, RoundingMode.HALF_UP) : cell);
    }

    private Binding inRow(Binding asked, Rows rows, int row) {
        Layout layout = rows.layout();
        Binding binding = Binding.of(asked.metric(), asked.period())
                .withWhere(asked.where())
                .withExcluding(asked.excluding());
        for (int column = 0; column < labels(rows); column++) {
            String name = rows.columns().get(column);
            Object cell = rows.values().get(row).get(column);
            String label = Figures.label(cell);
            boolean isTotal = layout != null && layout.lines().get(row).total();
            if (layout != null && layout.columns().get(column).role() == Layout.Role.LINE) {
                binding = binding.withMetric(label);
            } else if (!isTotal || !label.equals(TOTAL)) {
                binding = narrowed(
                        binding,
                        name,
                        isTotal ? label.replaceFirst("^" + TOTAL + " ", "") : label,
                        cell != null,
                        asked);
            }
        }
        Calculation.Plan plan = asked.calculation().plan();
        return binding.withCalculation(Calculation.NONE.withPlan(
                plan != null && plan.alone() ? new Calculation.Plan(plan.name(), true) : null));
    }

    private Binding narrowed(Binding binding, String column, String label, boolean hasValue, Binding asked) {
        if (!asked.by().contains(column) || TimeBucket.named(column).isPresent()) {
            // A first or last week can reach beyond the period that was asked for.
            Period bucket = Period.parse(label, gate.registry().calendar());
            return binding.withPeriod(PeriodOverlap.part(bucket, asked.period()).orElse(bucket));
        }
        if (!hasValue) {
            throw new BadInputException("Rows with no " + Prose.name(column) + " cannot be opened by themselves.");
        }
        Map<String, List<String>> where = new TreeMap<>(binding.where());
        where.put(column, List.of(label));
        return binding.withWhere(where);
    }

    Html panel(Binding binding) {
        Period period = binding.period();
        List<String> splits = new ArrayList<>(gate.registry().dimensions().stream()
                .filter(dimension -> dimension.parent() != null
                        || binding.where()
                                        .getOrDefault(dimension.name(), List.of())
                                        .size()
                                != 1)
                .map(Dimension::name)
                .toList());
        if (period != null && period.start().plusDays(LONGEST_MONTH).isBefore(period.end())) {
            splits.add("month");
        }
        Html buttons = Html.of("div.next");
        splits.stream()
                .map(name -> binding.withBy(List.of(name)))
                .filter(this::canBeServed)
                .forEach(split ->
                        buttons.add(button("By " + Prose.name(split.by().get(0)), "breakdown", split)));
        buttons.add(button("Rows", "rows", binding));
        // A formula has no rows of its own, so the way to them leads through its inputs.
        Stream.ofNullable(binding.metric())
                .flatMap(name -> Stream.ofNullable(gate.registry().metric(name).formula()))
                .flatMap(formula -> formula.inputs().stream())
                .filter(input -> canBeServed(binding.withMetric(input)))
                .forEach(input -> buttons.add(button(Prose.heading(input), "figure", binding.withMetric(input))));
        return Html.of("section.drill")
                .add(Html.of("h4", words(binding)))
                .add(buttons)
                .add(Html.of("div.beneath"));
    }

    static String words(Binding binding) {
        Period period = binding.period();
        return Prose.capitalised(BindingWords.subject(
                        binding, Objects.requireNonNullElse(binding.metric(), String.valueOf(binding.statement()))))
                + (period == null ? "" : ", " + period.inWords());
    }

    private boolean canBeServed(Binding binding) {
        try {
            return gate.read(Question.of(""), binding).label() == null;
        } catch (BadInputException noSuchSlice) {
            return false;
        }
    }

    static Html button(String title, String opens, Binding binding) {
        return Html.of("button", title)
                .with("data-opens", opens)
                .with("data-binding", String.valueOf(BindingJson.write(binding)));
    }
}
