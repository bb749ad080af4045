package dev.tieout.transcripts.format;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A JSON value that knows where it is, so that a wrong one can be named. */
record Fields(JsonNode node, String path) {

    /** A value is not what format 1 puts there. */
    static final class Damaged extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Damaged(String message) {
            super(message);
        }
    }

    /** Refuses an exponent that would take gigabytes to spell out. */
    static BigDecimal bounded(BigDecimal number) {
        if (Math.abs((long) number.scale()) > Json.MOST_DIGITS) {
            throw new Damaged("the number " + number + " is out of range");
        }
        return number;
    }

    Fields at(String name) {
        return new Fields(node.path(name), path.isEmpty() ? name : path + "." + name);
    }

    <T> @Nullable T orNull(Function<Fields, T> reader) {
        return node.isNull() || node.isMissingNode() ? null : reader.apply(this);
    }

    String text() {
        return expect(node.isTextual(), "text").asText();
    }

    boolean flag() {
        return expect(node.isBoolean(), "true or false").asBoolean();
    }

    int count() {
        return expect(node.canConvertToExactIntegral() && node.canConvertToInt(), "a whole number")
                .asInt();
    }

    Duration millis() {
        return Duration.ofMillis(
                expect(node.canConvertToExactIntegral(), "a whole number").asLong());
    }

    BigDecimal decimal() {
        return bounded(expect(node.isNumber(), "a number").decimalValue());
    }

    LocalDate date() {
        return parsed(LocalDate::parse, "a date");
    }

    <E extends Enum<E>> E oneOf(Class<E> type) {
        return parsed(
                word -> Enum.valueOf(type, word.toUpperCase(Locale.ROOT)),
                "a known " + type.getSimpleName().toLowerCase(Locale.ROOT));
    }

    <T> T parsed(Function<String, T> parser, String expected) {
        try {
            return parser.apply(text());
        } catch (IllegalArgumentException | DateTimeException e) {
            throw wrong(expected);
        }
    }

    List<String> texts() {
        return list(Fields::text);
    }

    <T> List<T> list(Function<Fields, T> reader) {
        return IntStream.range(0, expect(node.isArray(), "a list").size())
                .mapToObj(i -> reader.apply(new Fields(node.path(i), path + "[" + i + "]")))
                .toList();
    }

    <T> Map<String, T> map(Function<Fields, T> reader) {
        Map<String, T> map = new LinkedHashMap<>();
        expect(node.isObject(), "an object")
                .fieldNames()
                .forEachRemaining(name -> map.put(name, reader.apply(at(name))));
        return Collections.unmodifiableMap(map);
    }

    Damaged wrong(String expected) {
        return new Damaged(path + (node.isMissingNode() ? " is missing" : " is not " + expected));
    }

    private JsonNode expect(boolean holds, String expected) {
        if (!holds) {
            throw wrong(expected);
        }
        return node;
    }
}
