package dev.tieout.registry.signing;

import dev.tieout.registry.Metric;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Changes as few characters of a registry's text as will give one metric a signature. */
final class SignatureEdit {
    private static final Pattern LINE_BREAK = Pattern.compile("\\r\\n?|\\n");
    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[\"\\\\\\p{Cc}\\p{Cn}\\p{Zl}\\p{Zp}\\uFEFF]");

    private final StringBuilder text;
    private final Map<String, String> values = new LinkedHashMap<>();

    private SignatureEdit(String yaml, Metric.Signature signature) {
        this.text = new StringBuilder(yaml);
        values.put("by", quoted(signature.by()));
        values.put("on", signature.on().toString());
        values.put("digest", quoted(signature.digest()));
    }

    /** The new text, or nothing if the metric at this index is only there by way of an alias. */
    static Optional<String> apply(String yaml, int index, Metric.Signature signature) {
        Span root = Span.of(yaml);
        return (root.isMap() ? root.get("metrics") : Optional.of(root))
                .filter(list -> index < list.children().size())
                .map(list -> list.children().get(index))
                .filter(Span::isMap)
                .map(metric -> new SignatureEdit(yaml, signature).sign(metric, signature));
    }

    private String sign(Span metric, Metric.Signature signature) {
        Span signed = metric.get("signed").orElse(null);
        if (signed == null) {
            append(metric);
        } else if (values.keySet().stream().allMatch(key -> signed.get(key).isPresent())) {
            update(signed, signature);
        } else {
            replace(signed, flowMap());
        }
        return text.toString();
    }

    private void append(Span metric) {
        int end = endOf(metric.children().get(metric.children().size() - 1));
        if (metric.isFlow()) {
            text.insert(end, (text.charAt(end - 1) == ':' ? " " : "") + ", signed: " + flowMap());
            return;
        }
        Matcher breaks = LINE_BREAK.matcher(text);
        boolean lineEnds = breaks.find(end);
        int at = lineEnds ? breaks.start() : text.length();
        String newLine = ((lineEnds || breaks.find(0)) ? breaks.group() : "\n")
                + " ".repeat(metric.children().get(0).column());
        StringBuilder entry = new StringBuilder(newLine + "signed:");
        values.forEach((key, value) -> entry.append(newLine + "  " + key + ": " + value));
        text.insert(at, entry);
    }

    /** Value by value, which keeps the comments between them, and from the last, which keeps positions true. */
    private void update(Span signed, Metric.Signature signature) {
        Map<String, String> wanted =
                Map.of("by", signature.by(), "on", signature.on().toString(), "digest", signature.digest());
        NavigableMap<Span, String> changes =
                new TreeMap<>(Comparator.comparingInt(Span::start).reversed());
        values.forEach((key, value) -> signed.get(key)
                .filter(old -> !old.says(Objects.requireNonNull(wanted.get(key))))
                .ifPresent(old -> changes.put(old, value)));
        changes.forEach(this::replace);
    }

    private void replace(Span old, String value) {
        int start = text.offsetByCodePoints(0, old.start());
        String gap = text.charAt(start - 1) == ':' ? " " : "";
        text.replace(start, Math.max(start, endOf(old)), gap + old.anchorPrefix() + value);
    }

    /** A block scalar's span takes in the blank lines after it; this stops at its last visible character. */
    private int endOf(Span span) {
        int end = text.offsetByCodePoints(0, span.end());
        while (" \t\r\n".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return end;
    }

    private String flowMap() {
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + ": " + entry.getValue())
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private static String quoted(String value) {
        return '"'
                + NEEDS_ESCAPE.matcher(value).replaceAll(match -> Matcher.quoteReplacement(escape(match.group())))
                + '"';
    }

    private static String escape(String character) {
        return "\"\\".contains(character)
                ? "\\" + character
                : String.format(Locale.ROOT, "\\U%08X", character.codePointAt(0));
    }
}
