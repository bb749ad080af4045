package dev.tieout.internal.question.route;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Label;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A route in the short form that the case files use. */
final class Outcome {
    private Outcome() {}

    static String of(Route route) {
        List<String> particular = route.notes().stream()
                .filter(note -> !note.endsWith(Route.UNRANKED))
                .toList();
        String notes = particular.isEmpty() ? "" : " note: " + String.join(" ", particular);
        if (route.label() == Label.NOT_IN_DATA) {
            return "outside";
        }
        if (route.label() == Label.NEEDS_CLARIFICATION) {
            return route.readings().stream()
                    .map(reading -> bindings(reading.bindings()))
                    .collect(Collectors.joining(" / ", "ask: ", " because: " + route.reason()));
        }
        if (!route.bindings().isEmpty()) {
            return bindings(route.bindings()) + notes;
        }
        String periods = route.periods().stream().map(Outcome::period).collect(Collectors.joining(" vs "));
        return ("unbound " + periods + (route.timeUnread() ? "time unread" : "")).strip() + notes;
    }

    private static String bindings(List<Binding> bindings) {
        return bindings.stream().map(Outcome::binding).collect(Collectors.joining(" + "));
    }

    private static String binding(Binding binding) {
        StringJoiner text = new StringJoiner(" ")
                .add(binding.metric() == null ? "[" + binding.statement() + "]" : binding.metric());
        if (!binding.periods().isEmpty()) {
            text.add(binding.periods().stream().map(Outcome::period).collect(Collectors.joining(",")));
        } else if (binding.period() != null) {
            text.add(period(binding.period()));
        }
        if (binding.versus() != null) {
            text.add("vs " + period(binding.versus()));
        }
        if (!binding.by().isEmpty()) {
            text.add("by " + String.join(",", binding.by()));
        }
        new TreeMap<>(binding.where()).forEach((name, values) -> text.add(name + "=" + String.join(",", values)));
        new TreeMap<>(binding.excluding()).forEach((name, values) -> text.add(name + "!=" + String.join(",", values)));
        if (binding.ranking() != null) {
            text.add((binding.ranking().descending() ? "top " : "bottom ")
                    + binding.ranking().top());
        }
        return text + calculation(binding.calculation());
    }

    private static String calculation(Calculation parts) {
        Calculation.Plan plan = parts.plan();
        return part("less ", parts.less())
                + part("", parts.balance())
                + part("per ", parts.averagePer())
                + part("percent of ", parts.percentOf())
                + part("over ", parts.shareOf().isEmpty() ? null : String.join(",", parts.shareOf()))
                + (plan == null ? "" : part(plan.alone() ? "" : "vs ", plan.name()))
                + part("vs ", plan == null ? null : plan.against())
                + part("within ", parts.whole().isEmpty() ? null : parts.whole().values())
                + part("growth ", parts.growth())
                + part("contrast ", parts.contrast());
    }

    private static String part(String lead, Object value) {
        return value == null ? "" : " " + lead + value.toString().toLowerCase(Locale.ROOT);
    }

    private static String period(Period period) {
        LocalDate start = period.start();
        YearMonth month = YearMonth.from(start);
        return Stream.of(
                        "" + start.getYear(),
                        start.getYear() + "-Q" + (start.getMonthValue() + 2) / 3,
                        month.toString(),
                        start.toString(),
                        month + ".." + YearMonth.from(period.lastDay()),
                        start + ".." + period.lastDay())
                .filter(text -> FakeVocabulary.period(text).equals(period))
                .findFirst()
                .orElseThrow();
    }
}
