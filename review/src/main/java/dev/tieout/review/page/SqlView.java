package dev.tieout.review.page;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.tieout.Check;
import dev.tieout.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A query with its faults marked, or with its changes from the one before. */
final class SqlView {
    private static final int MOST_TOKENS_COMPARED = 2_000;
    private static final Pattern TOKEN = Pattern.compile("\\s*+(?:'[^'\\n]*+'|[\\p{L}\\p{N}_.]++|[<>=!]++|\\S)");

    private SqlView() {}

    static Html marked(String sql, List<Check> checks) {
        BitSet faulty = new BitSet();
        BitSet related = new BitSet();
        for (Check check : checks) {
            if (check.failed()) {
                cover(faulty, check.span(), sql);
                cover(related, check.related(), sql);
            }
        }
        related.andNot(faulty);
        Html code = Html.of("code");
        int start = 0;
        for (int end = 1; end <= sql.length(); end++) {
            if (end == sql.length() || faulty.get(end) != faulty.get(start) || related.get(end) != related.get(start)) {
                String piece = sql.substring(start, end);
                if (faulty.get(start)) {
                    code.add(Html.of("mark.fault", piece).with("title", "At fault"));
                } else if (related.get(start)) {
                    code.add(Html.of("mark.related", piece).with("title", "Explains the fault"));
                } else {
                    code.text(piece);
                }
                start = end;
            }
        }
        return Html.of("pre.sql").add(code);
    }

    /** Word by word, since models put a whole query on one line. Spacing alone is no change. */
    static Html changes(String before, String after) {
        List<String> old = tokens(before);
        List<String> current = tokens(after);
        if (Math.max(old.size(), current.size()) > MOST_TOKENS_COMPARED) {
            return Html.of("p.note", "The queries are too long to compare here.");
        }
        List<AbstractDelta<String>> deltas =
                DiffUtils.diff(stripped(old), stripped(current), true).getDeltas();
        if (deltas.stream().allMatch(delta -> delta.getType() == DeltaType.EQUAL)) {
            return Html.of("p.note", "None: it is the same query again.");
        }
        Html code = Html.of("code");
        List<String> removed = new ArrayList<>();
        List<String> added = new ArrayList<>();
        for (int i = 0; i < deltas.size(); i++) {
            AbstractDelta<String> delta = deltas.get(i);
            List<String> was = old.subList(
                    delta.getSource().getPosition(), delta.getSource().last() + 1);
            List<String> now = current.subList(
                    delta.getTarget().getPosition(), delta.getTarget().last() + 1);
            // One word in common between two changes is chance, and would only break them into crumbs.
            boolean between = i > 0 && i < deltas.size() - 1;
            if (delta.getType() == DeltaType.EQUAL && !(between && now.size() == 1)) {
                flush(code, removed, added);
                code.text(String.join("", now));
            } else {
                removed.addAll(was);
                added.addAll(now);
            }
        }
        flush(code, removed, added);
        return Html.of("pre.sql.diff").add(code);
    }

    private static void flush(Html code, List<String> removed, List<String> added) {
        String was = String.join("", removed);
        String now = String.join("", added);
        String first = was.isEmpty() ? now : was;
        code.text(first.substring(0, first.length() - first.stripLeading().length()));
        code.add(was.isEmpty() ? null : Html.of("del", was.stripLeading()));
        code.add(now.isEmpty() ? null : Html.of("ins", now.stripLeading()));
        removed.clear();
        added.clear();
    }

    private static List<String> tokens(String sql) {
        return TOKEN.matcher(sql.strip())
                .results()
                .limit(MOST_TOKENS_COMPARED + 1)
                .map(MatchResult::group)
                .toList();
    }

    private static List<String> stripped(List<String> tokens) {
        return tokens.stream().map(String::strip).toList();
    }

    /** An edited transcript may hold a span that no longer fits its query. */
    private static void cover(BitSet characters, @Nullable Span span, String sql) {
        if (span != null && 0 <= span.start() && span.start() < span.end() && span.end() <= sql.length()) {
            characters.set(span.start(), span.end());
        }
    }
}
