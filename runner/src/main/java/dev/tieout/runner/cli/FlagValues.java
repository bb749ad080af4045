package dev.tieout.runner.cli;

import dev.tieout.runner.input.InputSource;
import dev.tieout.text.Inputs;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of flags, by their type. Each refusal says what a right value looks like. */
final class FlagValues {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?) ?(ms|s|m|)");

    /** A lambda of one of picocli's own types cannot be archived, and would be generated on every start. */
    private record Converter<T>(Function<String, T> reader) implements CommandLine.ITypeConverter<T> {
        @Override
        public T convert(String text) {
            return reader.apply(text);
        }
    }

    private FlagValues() {}

    static void register(CommandLine commands, Path directory) {
        register(commands, Path.class, text -> path(text, directory));
        register(commands, InputSource.class, text -> new InputSource(text.equals("-") ? null : path(text, directory)));
        register(commands, LocalDate.class, FlagValues::day);
        register(commands, Duration.class, FlagValues::duration);
        register(commands, Integer.class, FlagValues::count);
        register(commands, boolean.class, FlagValues::truth);
        register(commands, Requirement.Level.class, FlagValues::level);
    }

    private static <T> void register(CommandLine commands, Class<T> type, Function<String, T> reader) {
        commands.registerConverter(type, new Converter<>(reader));
    }

    private static Path path(String text, Path directory) {
        if (text.isBlank()) {
            throw new TypeConversionException("the path is empty");
        }
        if (Inputs.holdsLogin(text)) {
            throw new TypeConversionException("it takes a file, and a warehouse's address belongs in --db");
        }
        return directory.resolve(text);
    }

    private static LocalDate day(String text) {
        try {
            return LocalDate.parse(text);
        } catch (DateTimeParseException notADay) {
            throw refusal(text, "a real day written as 2026-07-01");
        }
    }

    private static Duration duration(String text) {
        Matcher parts = DURATION.matcher(text);
        if (parts.matches()) {
            long unit = Map.of("ms", 1L, "m", 60_000L).getOrDefault(parts.group(2), 1000L);
            long millis = new BigDecimal(parts.group(1))
                    .multiply(BigDecimal.valueOf(unit))
                    .longValue();
            if (millis > 0) {
                return Duration.ofMillis(millis);
            }
        }
        throw refusal(text, "a time above zero, such as 15 (seconds), 500ms or 2m");
    }

    private static Integer count(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw refusal(text, "a whole number from 0 to 999999999, in digits alone");
        }
        return Integer.valueOf(text);
    }

    private static Boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw refusal(text, "true or false");
        };
    }

    private static Requirement.Level level(String text) {
        return Arrays.stream(Requirement.Level.values())
                .filter(level -> level.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> refusal(text, "verified or signed"));
    }

    private static TypeConversionException refusal(String text, String wanted) {
        return new TypeConversionException("'" + text + "' is not " + wanted);
    }
}
