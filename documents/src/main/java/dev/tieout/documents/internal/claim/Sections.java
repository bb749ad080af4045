package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The sections that are open at a row of a table. */
final class Sections {
    private final List<Line> open = new ArrayList<>();

    /** The sections with a row that names another value of their own dimension. */
    private final Set<Line> withChildren = new HashSet<>();

    /** The sections with a row that is indented under them. */
    private final Set<Line> indented = new HashSet<>();

    private boolean justOpened;

    /** One name straight after another is inside it. Any other takes the place of the last of its kind. */
    void open(Line section) {
        // "Other income" is no part of the revenue, and the lines under it have names of their own.
        Terms terms = section.terms;
        if (terms.restricted && terms.values.isEmpty() && terms.unknown.stream().allMatch(word -> word.is("other"))) {
            terms.metrics.clear();
            terms.restricted = false;
            section.doubt = Choice.Weight.DOUBTFUL;
        }
        if (!justOpened && !open.isEmpty()) {
            int same = open.stream().map(Sections::kind).toList().lastIndexOf(kind(section));
            Line last = open.get(open.size() - 1);
            boolean otherKind = same < 0 && section.terms.hasName() && last.terms.hasName();
            boolean inside = section.indent > last.indent
                    || (section.indent == last.indent
                            && otherKind
                            && section.terms.metrics.isEmpty() != last.terms.metrics.isEmpty());
            if (!inside) {
                open.subList(section.terms.isBareTotal() ? 0 : same >= 0 ? same : open.size() - 1, open.size())
                        .clear();
            }
        }
        open.add(section);
        justOpened = true;
    }

    /** The sections of the row. A total closes the one that it adds up. */
    List<Line> of(Line row) {
        justOpened = false;
        for (Line section : open) {
            if (!Collections.disjoint(dimensions(section), dimensions(row))) {
                withChildren.add(section);
            }
            if (row.indent > section.indent) {
                indented.add(section);
            }
        }
        // "Gross profit" is no part of the account "Direct costs" above it.
        if (!row.terms.metrics.isEmpty() && row.terms.values.isEmpty() && !row.terms.isCalculated()) {
            open.removeIf(section -> withChildren.contains(section) && section.terms.metrics.isEmpty());
        }
        // "Changes in working capital" has no total of its own in a statement of cash flows.
        if (row.terms.opening
                || row.terms.closing
                || row.words.matches("(?i)(net )?cash (flows? )?(from|provided|generated|used|\\().*")) {
            open.removeIf(section ->
                    section.terms.isChange() && !section.terms.hasBase() && section.words.matches("(?i).* in .*"));
        }
        if (row.terms.whole && !row.terms.hasName()) {
            open.removeIf(section -> !section.terms.values.isEmpty());
        }
        open.removeIf(section -> row.isTotal() && row.indent < section.indent && onlyGroups(section));
        List<Line> own = List.copyOf(open);
        if (row.isTotal() && !open.isEmpty()) {
            Line last = open.get(open.size() - 1);
            boolean closes = row.terms.hasName()
                    ? names(row).equals(names(last)) || (!last.terms.metrics.isEmpty() && row.terms.values.isEmpty())
                    : row.indent <= last.indent + 2;
            if (closes || (row.indent == last.indent && onlyGroups(last))) {
                open.remove(last);
            }
        }
        return own;
    }

    /** Whether it only sets its indented rows apart, so that it says nothing of those after their total. */
    private boolean onlyGroups(Line section) {
        return indented.contains(section)
                && kind(section).matches("|metric")
                && !section.terms.restricted
                && section.terms.units.equals(Units.NONE);
    }

    private static List<String> names(Line line) {
        return Option.both(
                line.terms.metricNames(),
                line.terms.values.stream()
                        .map(token -> token.named().values().toString())
                        .toList());
    }

    private static Set<String> dimensions(Line line) {
        return line.terms.values.stream()
                .flatMap(token -> token.named().values().keySet().stream())
                .collect(Collectors.toSet());
    }

    private static String kind(Line section) {
        Terms terms = section.terms;
        if (terms.hasName()) {
            return terms.metrics.isEmpty() ? new TreeSet<>(dimensions(section)).toString() : "metric";
        }
        return !terms.time.isEmpty()
                ? "time"
                : terms.plan != null || terms.actual || terms.comparison != null ? "plan" : "";
    }
}
