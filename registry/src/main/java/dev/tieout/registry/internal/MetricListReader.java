package dev.tieout.registry.internal;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.yaml.ControlText;
import dev.tieout.registry.yaml.Field;
import dev.tieout.registry.yaml.NameKeys;
import dev.tieout.registry.yaml.Section;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the list of metrics. */
final class MetricListReader {
    static final List<String> KEYS = List.of(
            "name",
            "owner",
            "definition",
            "control_sql",
            "formula",
            "plans",
            "better",
            "doubts",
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
    static final List<String> SIGNED_KEYS = List.of("by", "on", "digest", "definitions", "ssh");
    private static final int MOST_DECIMALS = 18;
    private static final Pattern ISO_DATE = Pattern.compile("(?<!\\d)\\d{4}-\\d{2}-\\d{2}(?!\\d)");
    private static final Pattern PERCENTAGE = Pattern.compile("(\\d{0,9}\\.?\\d{1,18}(?:[eE][+-]?\\d{1,2})?) ?%?");

    private final List<String> metricNames;
    private final List<String> dimensionNames;

    private MetricListReader(List<String> metricNames, List<String> dimensionNames) {
        this.metricNames = metricNames;
        this.dimensionNames = dimensionNames;
    }

    static List<Metric> read(Field list, List<String> dimensionNames) {
        List<Field> items = NamedItems.of(list, "metric");
        List<String> names =
                items.stream().flatMap(item -> NamedItems.nameOf(item).stream()).toList();
        MetricListReader reader = new MetricListReader(names, dimensionNames);
        MetricLinks links = new MetricLinks(items.stream()
                .map(item -> reader.metric(item, Metric.Kind.FLOW))
                .toList());
        links.check(list.mistakes());
        // A formula's kind follows from its inputs, which are only known once all have been read.
        return items.stream()
                .map(item -> {
                    Metric metric = reader.metric(item, Metric.Kind.FLOW);
                    return metric.formula() != null && links.restsOnBalances(metric)
                            ? reader.metric(item, Metric.Kind.BALANCE)
                            : metric;
                })
                .toList();
    }

    private Metric metric(Field field, Metric.Kind usualKind) {
        Section section = new Section(field, NamedItems.title(field, "metric"), KEYS);
        Metric.Kind kind = section.optional("kind")
                .flatMap(given -> given.choice(Metric.Kind.class))
                .orElse(usualKind);
        String control = section.optional("formula").isPresent()
                ? ""
                : section.required("control_sql")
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
                section.orNull("requires_status_filter", Field::flag),
                section.optionalText("trap"),
                section.orNull("window", window -> window(window, control)),
                section.orNull("decimals", decimals -> decimals.wholeNumber(0, MOST_DECIMALS)),
                section.orNull("tolerance_pct", MetricListReader::tolerance),
                section.optional("dimensions").map(this::dimensions).orElse(null),
                section.orNull("volume", volume -> volume.oneOf(metricNames, "metric")),
                kind,
                // A signature is for one metric, so a merge key does not pass it on.
                section.isMerged("signed")
                        ? null
                        : section.optional("signed")
                                .map(MetricListReader::signature)
                                .orElse(null),
                field.line(),
                formula(section),
                plans(section),
                section.orNull("better", better -> better.choice(Metric.Better.class)),
                section.texts("doubts"));
    }

    private @Nullable Formula formula(Section section) {
        Optional<Field> formula = section.optional("formula");
        if (formula.isPresent()) {
            section.optional("control_sql")
                    .ifPresent(sql -> sql.mistake("A metric has 'control_sql' or 'formula', not both. Remove one."));
            section.optional("window")
                    .ifPresent(window ->
                            window.mistake("A formula takes its periods from its inputs. Remove the 'window'."));
        }
        return formula.flatMap(text -> FormulaParser.read(text, metricNames)).orElse(null);
    }

    private Map<String, String> plans(Section section) {
        Map<String, String> plans = new LinkedHashMap<>();
        section.map("plans", holder -> holder.oneOf(metricNames, "metric"))
                .forEach((plan, holder) -> plans.put(NameKeys.key(plan), holder));
        return Collections.unmodifiableMap(plans);
    }

    private List<String> dimensions(Field field) {
        return field.eachOneOf(dimensionNames, "dimension").stream().distinct().toList();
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
        Section section = new Section(field, "'signed'", SIGNED_KEYS);
        return new Metric.Signature(
                section.requiredText("by"),
                section.required("on").flatMap(Field::date).orElse(LocalDate.EPOCH),
                section.requiredText("digest"),
                section.optionalText("definitions"),
                section.optionalText("ssh"));
    }
}
