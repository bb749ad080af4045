package dev.tieout.registry.internal;

import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.yaml.Field;
import dev.tieout.registry.yaml.Section;
import dev.tieout.registry.yaml.Value;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the {@code calendar} section. */
final class CalendarReader {
    static final List<String> KEYS =
            List.of("fiscal_year_starts", "fiscal_year_named_by", "week_starts", "weeks", "timezone", "closed_through");
    private static final Pattern OFFSET =
            Pattern.compile("(UTC|GMT)?[+-](0?\\d|1[0-4])|(UTC|GMT)?[+-](0\\d|1[0-4]):[0-5]\\d|Z");

    private CalendarReader() {}

    static CalendarRules read(Field field) {
        Section section = new Section(field, "'calendar'", KEYS);
        CalendarRules standard = CalendarRules.standard();
        return new CalendarRules(
                section.optional("fiscal_year_starts")
                        .flatMap(CalendarReader::month)
                        .orElse(standard.fiscalYearStarts()),
                section.optional("fiscal_year_named_by")
                        .flatMap(namedBy -> namedBy.oneOf(List.of("end", "start"), "value"))
                        .map("end"::equals)
                        .orElse(standard.fiscalYearNamedByEnd()),
                section.optional("week_starts")
                        .flatMap(day -> day.choice(DayOfWeek.class))
                        .orElse(standard.weekStarts()),
                section.optional("timezone").flatMap(CalendarReader::zone).orElse(standard.timezone()),
                section.orNull("closed_through", Field::date),
                section.optional("weeks")
                        .flatMap(weeks -> weeks.oneOf(List.of("4-4-5", "4-5-4", "5-4-4"), "pattern"))
                        .map(pattern -> Stream.of(pattern.split("-"))
                                .map(Integer::valueOf)
                                .toList())
                        .orElse(List.of()));
    }

    private static Optional<Month> month(Field field) {
        return field.value() instanceof Value.Text text && text.text().matches("\\p{L}+")
                ? field.choice(Month.class)
                : field.wholeNumber(1, 12).map(Month::of);
    }

    private static Optional<ZoneId> zone(Field field) {
        Optional<String> id = (field.value() instanceof Value.Text text
                        && OFFSET.matcher(text.text()).matches())
                ? field.text()
                : field.oneOf(new TreeSet<>(ZoneId.getAvailableZoneIds()), "time zone");
        return id.map(ZoneId::of).map(ZoneId::normalized);
    }
}
