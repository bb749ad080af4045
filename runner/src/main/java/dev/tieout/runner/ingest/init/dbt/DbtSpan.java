package dev.tieout.runner.ingest.init.dbt;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which of a model's rows a measure takes, given a period. */
sealed interface DbtSpan {
    /** Those within the period. */
    record Within() implements DbtSpan {}

    /**
     * Those up to the period's last day.
     *
     * @param count how many units back; 0 for all since the unit began
     * @param unit empty for all there are
     * @param atEnd whether dbt, too, shows a month or a year by its last day
     */
    record Cumulative(int count, String unit, boolean atEnd) implements DbtSpan {
        private static final Pattern WINDOW = Pattern.compile("([1-9]\\d{0,3}) +(day|week|month|quarter|year)s?");

        static Cumulative of(DbtNode parameters) {
            DbtNode newer = parameters.get("cumulative_type_params");
            newer.allowOnly(Set.of("window", "grain_to_date", "period_agg", "metric"));
            DbtNode window = newer.get("window").or(parameters.get("window"));
            String grain = newer.get("grain_to_date")
                    .or(parameters.get("grain_to_date"))
                    .text()
                    .toLowerCase(Locale.ROOT);
            boolean atEnd = newer.get("period_agg")
                    .or(parameters.get("period_agg"))
                    .text()
                    .equalsIgnoreCase("last");
            if (!window.isSet() && grain.matches("|day|week|month|quarter|year")) {
                return new Cumulative(0, grain, atEnd);
            }
            String written =
                    window.text().isEmpty() ? window.word("count") + " " + window.word("granularity") : window.text();
            Matcher parts = WINDOW.matcher(written.toLowerCase(Locale.ROOT));
            if (!parts.matches() || !grain.isEmpty()) {
                throw new NotCarriedException("its window is not one number of days, weeks, months, quarters or years");
            }
            return new Cumulative(Integer.parseInt(parts.group(1)), parts.group(2), atEnd);
        }

        /**
         * SQL for the first day that counts, if there is one.
         *
         * @param wholeMonths whether the rows stand for months or longer
         */
        Optional<String> firstDay(DbtDates dates, boolean wholeMonths) {
            if (wholeMonths && unit.matches("day|week")) {
                throw new NotCarriedException("its window is finer than its rows");
            }
            if (unit.isEmpty()) {
                return Optional.empty();
            }
            String lastDay = dates.plus(dates.end(), -1, "day");
            if (count == 0) {
                return Optional.of(dates.startOf(unit, lastDay));
            }
            // dbt counts back from the last day, so a month to 28 February starts on 29 January.
            return Optional.of(
                    wholeMonths || unit.matches("day|week")
                            ? dates.plus(dates.end(), -count, unit)
                            : dates.plus(dates.plus(lastDay, -count, unit), 1, "day"));
        }
    }

    /**
     * Those on the period's last or first date that has any.
     *
     * @param choice MAX or MIN
     * @param groupings the entities that each have their own such date
     */
    record OneDate(DbtModel.Element date, String choice, List<DbtModel.Element> groupings) implements DbtSpan {
        static OneDate of(DbtNode node, DbtModel model) {
            node.allowOnly(Set.of("name", "window_choice", "window_agg", "window_groupings", "group_by"));
            String choice =
                    node.get("window_choice").or(node.get("window_agg")).text().toUpperCase(Locale.ROOT);
            if (!choice.matches("|MIN|MAX")) {
                throw new NotCarriedException("its non_additive_dimension chooses neither min nor max");
            }
            return new OneDate(
                    model.dimension(node.name())
                            .filter(DbtModel.Element::isTime)
                            .orElseThrow(() ->
                                    new NotCarriedException("its non_additive_dimension is not a time of its model")),
                    choice.isEmpty() ? "MIN" : choice,
                    node.get("window_groupings").or(node.get("group_by")).items().stream()
                            .map(entity -> model.entity(entity.name())
                                    .orElseThrow(
                                            () -> new NotCarriedException("its model has no entity " + entity.name())))
                            .toList());
        }
    }
}
