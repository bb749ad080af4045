package dev.tieout.registry.signing;

import dev.tieout.registry.Metric;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes as few characters of a registry's text as will give one metric a signature. */
final class SignatureEdit {
    private static final Pattern LINE_BREAK = Pattern.compile("\\r\\n?|\\n");
    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[\"\\\\\\p{Cc}\\p{Cn}\\p{Zl}\\p{Zp}\\uFEFF]");

    private final StringBuilder text;
    private final Map<String, String> plain = new LinkedHashMap<>();
    private final Map<String, String> values = new LinkedHashMap<>();

    private SignatureEdit(String yaml, Metric.Signature signature) {
        this.text = new StringBuilder(yaml);
        plain.put("by", signature.by());
        plain.put("on", signature.on().toString());
        plain.put("digest", signature.digest());
        Optional.ofNullable(signature.definitions()).ifPresent(digest -> plain.put("definitions", digest));
        Optional.ofNullable(signature.ssh()).ifPresent(ssh -> plain.put("ssh", ssh));
        plain.forEach((key, value) -> values.put(key, key.equals("on") ? value : quoted(value)));
    }

    /** The new text, or nothing if the metric at this index is only there by way of an alias. */
    static Optional<String> apply(String yaml, int index, Metric.Signature signature) {
        YamlSpan root = YamlSpan.of(yaml);
        return (root.isMap() ? root.get("metrics") : Optional.of(root))
                .filter(list -> index < list.children().size())
                .map(list -> list.children().get(index))
                .filter(YamlSpan::isMap)
                .map(metric -> new SignatureEdit(yaml, signature).sign(metric));
    }

    private String sign(YamlSpan metric) {
        YamlSpan signed = metric.get("signed").orElse(null);
        if (signed == null) {
            append(metric, "signed", flowMap(), values);
        } else if (Stream.of("by", "on", "digest")
                .allMatch(key -> signed.get(key).isPresent())) {
            update(signed);
        } else {
            replace(signed, flowMap());
        }
        return text.toString();
    }

    /** Adds a key to a map. In block style, its own entries, if it has any, get a line each. */
    private void append(YamlSpan map, String key, String value, Map<String, String> entries) {
        int end = endOf(map.children().get(map.children().size() - 1));
        if (map.isFlow()) {
            text.insert(end, (text.charAt(end - 1) == ':' ? " " : "") + ", " + key + ": " + value);
            return;
        }
        Matcher breaks = LINE_BREAK.matcher(text);
        boolean lineEnds = breaks.find(end);
        int at = lineEnds ? breaks.start() : text.length();
        String newLine = ((lineEnds || breaks.find(0)) ? breaks.group() : "\n")
                + " ".repeat(map.children().get(0).column());
        StringBuilder entry = new StringBuilder(newLine + key + ":" + (entries.isEmpty() ? " " + value : ""));
        entries.forEach((inner, written) -> entry.append(newLine + "  " + inner + ": " + written));
        text.insert(at, entry);
    }

    /** Value by value, which keeps the comments between them, and from the last, which keeps positions true. */
    private void update(YamlSpan signed) {
        NavigableMap<YamlSpan, String> changes =
                new TreeMap<>(Comparator.comparingInt(YamlSpan::start).reversed());
        for (String key : List.of("ssh", "definitions", "digest", "on", "by")) {
            String wanted = plain.get(key);
            String written = values.getOrDefault(key, "null");
            Optional<YamlSpan> old = signed.get(key);
            if (old.isEmpty() && wanted != null) {
                append(signed, key, written, Map.of());
            }
            old.filter(value -> !value.says(wanted == null ? written : wanted))
                    .ifPresent(value -> changes.put(value, written));
        }
        changes.forEach(this::replace);
    }

    private void replace(YamlSpan old, String value) {
        int start = text.offsetByCodePoints(0, old.start());
        String gap = text.charAt(start - 1) == ':' ? " " : "";
        text.replace(start, Math.max(start, endOf(old)), gap + old.anchorPrefix() + value);
    }

    /** A block scalar's span takes in the blank lines after it; this stops at its last visible character. */
    private int endOf(YamlSpan span) {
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
        if (character.equals("\n")) {
            return "\\n";
        }
        return "\"\\".contains(character)
                ? "\\" + character
                : String.format(Locale.ROOT, "\\U%08X", character.codePointAt(0));
    }
}
