package dev.tieout.runner.serve;

import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Layout;
import dev.tieout.Question;
import dev.tieout.Rows;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** One figure, with the ways to open it: its breakdowns, and its rows. */
record FigureView(Gate gate) {
    private static final String TOTAL = "Total";
    private static final int LONGEST_MONTH = 42;

    /** The plain figure of one row of an answer, without any comparison. */
    Binding inRow(Answer answer, int row) {
        Binding asked = answer.reading().binding();
        Rows rows = answer.rows();
        if (asked == null
                || answer.label() != Label.VERIFIED
                || row < 0
                || row >= rows.values().size()) {
            throw new BadInputException("Only a row of a verified answer can be opened.");
        }
        Layout layout = rows.layout();

        Binding binding = Binding.of(asked.metric(), asked.period())
                .withWhere(asked.where())
                .withExcluding(asked.excluding());
        int labels = layout == null
                ? rows.columns().size() - 1
                : ResultRows.labelColumns(layout).size();
        for (int column = 0; column < labels; column++) {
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
        return Html.of("section.drill")
                .add(Html.of("h4", words(binding)))
                .add(buttons.add(button("Rows", "rows", binding)))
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
