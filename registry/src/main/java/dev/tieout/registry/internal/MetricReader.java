package dev.tieout.registry.internal;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.yaml.ControlText;
import dev.tieout.registry.yaml.Field;
import dev.tieout.registry.yaml.Mistakes;
import dev.tieout.registry.yaml.Names;
import dev.tieout.registry.yaml.Section;
import dev.tieout.registry.yaml.Value;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the list of metrics. */
final class MetricReader {
    private static final List<String> KEYS = List.of(
            "name",
            "owner",
            "definition",
            "control_sql",
            "grain",
            "unit",
            "requires_status_filter",
            "trap",
            "window",
            "aliases",
            "decimals",
            "tolerance_pct",
            "dimensions",
            "volume",
            "kind",
            "signed");
    private static final int MOST_DECIMALS = 18;
    private static final Pattern ISO_DATE = Pattern.compile("(?<!\\d)\\d{4}-\\d{2}-\\d{2}(?!\\d)");
    private static final Pattern PERCENTAGE = Pattern.compile("(\\d{0,9}\\.?\\d{1,18}(?:[eE][+-]?\\d{1,2})?) ?%?");

    private final List<String> metricNames;
    private final List<String> dimensionNames;
    private final Map<String, Integer> firstLines = new HashMap<>();

    private MetricReader(List<String> metricNames, List<String> dimensionNames) {
        this.metricNames = metricNames;
        this.dimensionNames = dimensionNames;
    }

    static List<Metric> read(Field list, List<String> dimensionNames) {
        if (!(list.value() instanceof Value.Items)) {
            list.expected("a list in which each metric starts with '- name:'");
            return List.of();
        }
        List<Field> items = list.items();
        List<String> names =
                items.stream().flatMap(item -> nameOf(item).stream()).toList();
        return items.stream()
                .map(new MetricReader(names, dimensionNames)::metric)
                .toList();
    }

    private static Optional<String> nameOf(Field metric) {
        Value.Entry name =
                metric.value() instanceof Value.Entries map ? map.byKey().get("name") : null;
        return (name != null
                        && name.value() instanceof Value.Text text
                        && !text.text().isBlank())
                ? Optional.of(text.text().strip())
                : Optional.empty();
    }

    private Metric metric(Field field) {
        String title =
                nameOf(field).map(name -> "metric " + Mistakes.quote(name)).orElse("a metric");
        Section section = new Section(field, title, KEYS);
        nameOf(field).ifPresent(name -> claim(name, field));
        Metric.Kind kind = section.optional("kind")
                .flatMap(given -> given.choice(Metric.Kind.class))
                .orElse(Metric.Kind.FLOW);
        String control = section.required("control_sql")
                .flatMap(sql -> ControlText.read(sql, kind))
                .orElse("");
        return new Metric(
                section.requiredText("name"),
                section.texts("aliases"),
                section.requiredText("owner"),
                section.requiredText("definition"),
                control,
                section.optionalText("grain"),
                section.optionalText("unit"),
                section.optional("requires_status_filter").flatMap(Field::flag).orElse(null),
                section.optionalText("trap"),
                section.optional("window")
                        .flatMap(window -> window(window, control))
                        .orElse(null),
                section.optional("decimals")
                        .flatMap(decimals -> decimals.wholeNumber(0, MOST_DECIMALS))
                        .orElse(null),
                section.optional("tolerance_pct")
                        .flatMap(MetricReader::tolerance)
                        .orElse(null),
                section.optional("dimensions").map(this::dimensions).orElse(null),
                section.optional("volume")
                        .flatMap(volume -> volume.oneOf(metricNames, "metric"))
                        .orElse(null),
                kind,
                // A signature is for one metric, so a merge key does not pass it on.
                section.isMerged("signed")
                        ? null
                        : section.optional("signed")
                                .map(MetricReader::signature)
                                .orElse(null),
                field.line());
    }

    private void claim(String name, Field metric) {
        Integer first = firstLines.putIfAbsent(Names.key(name), metric.line());
        if (first != null) {
            metric.mistake("Duplicate metric " + Mistakes.quote(name) + ", first given on line " + first
                    + ". Rename or remove one.");
        }
    }

    private List<String> dimensions(Field field) {
        return field.items().stream()
                .flatMap(item -> item.oneOf(dimensionNames, "dimension").stream())
                .distinct()
                .toList();
    }

    private static Optional<BigDecimal> tolerance(Field field) {
        return field.parsed("a percentage from 0 to under 100, such as 0.5", text -> {
            Matcher number = PERCENTAGE.matcher(text);
            BigDecimal percent = number.matches() ? new BigDecimal(number.group(1)) : null;
            return (percent != null && percent.compareTo(BigDecimal.valueOf(100)) < 0) ? percent : null;
        });
    }

    private static Optional<Period> window(Field field, String control) {
        if (ControlText.takesPeriod(control)) {
            field.mistake("'window' is for a control with its dates written in, but this one takes :start or :end."
                    + " Remove the window or the parameters.");
            return Optional.empty();
        }
        return field.text().flatMap(prose -> {
            List<String> dates = ISO_DATE.matcher(prose)
                    .results()
                    .map(MatchResult::group)
                    .distinct()
                    .toList();
            if (dates.size() != 2) {
                field.mistake("'window' must hold two different dates as YYYY-MM-DD, the first day and the day after"
                        + " the last, but it holds " + dates.size() + ".");
                return Optional.empty();
            }
            try {
                LocalDate start = PeriodText.day(dates.get(0));
                LocalDate end = PeriodText.day(dates.get(1));
                if (start.isBefore(end)) {
                    return Optional.of(new Period(start, end));
                }
                field.mistake("'window' runs backwards, from " + start + " to " + end + ". Put the start first.");
            } catch (BadInputException e) {
                field.mistake("In 'window': " + e.getMessage());
            }
            return Optional.empty();
        });
    }

    private static Metric.Signature signature(Field field) {
        Section section = new Section(field, "'signed'", List.of("by", "on", "digest"));
        return new Metric.Signature(
                section.requiredText("by"),
                section.required("on").flatMap(Field::date).orElse(LocalDate.EPOCH),
                section.requiredText("digest"));
    }
}
