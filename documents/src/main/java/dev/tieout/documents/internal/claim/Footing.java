package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Printed;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Foots the totals among a table's rows, or among its columns, with no control. */
final class Footing {
    private static final int MOST_BACK = 30;
    private static final int LONGEST_RUN = 100;
    private static final int MOST_SIGNED = 8;
    private static final Pattern RESULT = Pattern.compile("(?i).*\\b(net|profit|loss|surplus|deficit|ebit\\w*)\\b.*");

    private static final Pattern NOT_ADDED =
            Pattern.compile("(?i).*\\b(of which|o/w|thereof|incl\\w*|memo|less|minus|deduct\\w*|per|average|avg)\\b.*");

    /** @param taken those of the lines that are taken off */
    private record Parts(List<Line> lines, List<Line> taken) {
        /** @param less whether the parts after the first are taken from it */
        Parts(List<Line> lines, boolean less) {
            this(lines, less ? lines.stream().skip(1).toList() : List.of());
        }

        /** Each line after the first may be a deduction that is printed with no sign. None for a long run. */
        static List<Parts> withEachSign(List<Line> run) {
            return IntStream.range(0, run.size() > MOST_SIGNED ? 0 : 1 << (run.size() - 1))
                    .mapToObj(signs -> new Parts(
                            run,
                            IntStream.range(1, run.size())
                                    .filter(at -> (signs >> (at - 1) & 1) == 1)
                                    .mapToObj(run::get)
                                    .toList()))
                    .toList();
        }
    }

    private final List<Line> lines;
    private final List<Line> across;

    private final Additive additive;

    private Footing(List<Line> lines, List<Line> across, Additive additive) {
        this.additive = additive;
        this.lines = lines.stream()
                .filter(line -> !line.terms.isCalculated()
                        && !line.figures.values().stream().allMatch(Printed::isPercent))
                .toList();
        this.across = across;
    }

    static List<Sum> failures(List<Line> all, List<Line> across, Candidates candidates, Setting setting) {
        Footing footing = new Footing(all, across, Additive.under(setting, candidates));
        List<Sum> failures = new ArrayList<>();
        for (int index = 0; index < footing.lines.size(); index++) {
            Line line = footing.lines.get(index);
            List<Line> inside = footing.periodsInside(index, candidates.periods(), setting.period());
            List<Line> children = footing.children(index);
            List<Parts> rolled = line.terms.closing ? rolledForward(all, line) : List.of();
            if (line.parts.stream()
                    .anyMatch(part -> !Objects.equals(part.terms.plan, line.terms.plan)
                            || (line.terms.isEarlier() && !part.terms.isEarlier()))) {
                continue;
            }
            if (!inside.isEmpty()) {
                failures.addAll(footing.foot(line, List.of(new Parts(inside, false)), false));
            } else if (!rolled.isEmpty()) {
                failures.addAll(footing.foot(line, rolled, false));
            } else if ((line.isTotal() || RESULT.matcher(line.words).matches()) && !footing.hasDeductions(line)) {
                List<Sum> failing = footing.foot(line, footing.before(index), footing.hasPlainParts(line));
                failures.addAll(failing.isEmpty() ? footing.wrongThroughout(index) : failing);
            } else if (children.size() > 1) {
                failures.addAll(footing.foot(line, List.of(new Parts(children, false)), false));
            }
        }
        return failures;
    }

    /** The rows of the section that a total is named after, without their subtotals. Else none. */
    static List<Line> closedBy(Line total, List<Line> rows) {
        return total.sections.stream()
                .filter(section -> closes(total, section))
                .limit(1)
                .flatMap(section -> rows.stream()
                        .takeWhile(row -> !row.equals(total))
                        .filter(row -> row.sections.contains(section) && !row.isTotal() && !row.terms.isCalculated()))
                .toList();
    }

    static boolean footsSomewhere(Line total, List<Line> parts, List<Line> across) {
        return new Footing(parts, across, Additive.BY_WORDS)
                .sums(total, new Parts(parts, false)).stream().anyMatch(Sum::footsToAnAmount);
    }

    /** Whether a section's total foots in every column once some of its rows are taken off. */
    private boolean hasDeductions(Line total) {
        return closesItsParts(total)
                && Parts.withEachSign(total.parts).stream().anyMatch(parts -> footsEverywhere(total, parts));
    }

    private boolean footsEverywhere(Line total, Parts parts) {
        List<Sum> sums = sums(total, parts);
        return sums.size() > 1 && sums.stream().allMatch(Sum::foots);
    }

    /** An opening balance and the movements after it, with each sign that they may be printed in. */
    private static List<Parts> rolledForward(List<Line> lines, Line closing) {
        int index = lines.indexOf(closing);
        for (int first = index - 1; first >= Math.max(0, index - MOST_BACK); first--) {
            Line line = lines.get(first);
            if (line.terms.closing || line.isTotal() || line.terms.isCalculated()) {
                break;
            } else if (line.terms.opening && first < index - 1) {
                return Parts.withEachSign(Line.withoutDetails(lines.subList(first, index)));
            }
        }
        return List.of();
    }

    /** "Total operating expenses" does not add up the revenue and the gross profit above it. A subtotal may be a part. */
    private boolean hasPlainParts(Line total) {
        List<String> own = total.terms.metricNames();
        boolean anyMetric = !total.terms.hasName() || closesItsParts(total);
        return total.isTotal()
                && total.parts.size() > 1
                && (total.figures.size() > 1 || !followsSubtotal(total.parts.get(0)))
                && total.parts.stream()
                        .allMatch(part -> (anyMetric
                                        || (own.isEmpty() && !part.terms.values.isEmpty())
                                        || own.containsAll(part.terms.metricNames()))
                                && !RESULT.matcher(part.words).matches());
    }

    /** A total that is wrong in every column, as when its range leaves out a row. None where its parts are in doubt. */
    private List<Sum> wrongThroughout(int index) {
        Line total = lines.get(index);
        List<Line> parts = total.parts.stream().filter(lines::contains).toList();
        if (!hasPlainParts(total) || !isPlainRun(total, parts)) {
            return List.of();
        }
        List<Sum> sums = sums(total, new Parts(parts, false));
        if (sums.size() < 2 || sums.stream().anyMatch(Sum::footsToAnAmount)) {
            return List.of();
        }
        List<Sum> failing = sums.stream().filter(sum -> !sum.foots()).toList();
        Optional<Line> leftOut = parts.stream()
                .filter(part -> footsEverywhere(total, new Parts(without(parts, part), false)))
                .findFirst();
        boolean sure;
        if (leftOut.isPresent() && (!leftOut.get().equals(parts.get(0)) || areAlike(parts))) {
            sure = !followsSubtotal(parts.get(0)) || parts.size() > 2;
        } else {
            // More than its parts, a named total may take in rows that are not shown.
            sure = !followsSubtotal(parts.get(0))
                    && before(index).stream().noneMatch(other -> mostlyFoots(total, other))
                    && failing.stream().noneMatch(Sum::mayBeNoSum)
                    && ((total.terms.isBareTotal() && !total.terms.whole)
                            || failing.stream().allMatch(Sum::isShort)
                            || (closesItsParts(total) && failing.stream().anyMatch(Sum::isShort)));
        }
        return sure && !hasUnnamedSubtotal(parts) ? failing : List.of();
    }

    private static boolean isPlainRun(Line total, List<Line> parts) {
        return parts.size() > 1
                && parts.size() <= LONGEST_RUN
                && total.terms.excluded.isEmpty()
                // "2026 total" may take in months that are not shown.
                && total.terms.time.isEmpty()
                && (total.terms.unknown.isEmpty()
                        || total.sections.stream().anyMatch(section -> closes(total, section)))
                && (closesItsParts(total)
                        || parts.stream()
                                        .map(part -> part.terms.metricNames())
                                        .filter(names -> !names.isEmpty())
                                        .distinct()
                                        .count()
                                < 2)
                && parts.stream()
                        .allMatch(part -> part.indent == parts.get(0).indent
                                && part.terms.units.equals(parts.get(0).terms.units)
                                && !part.isPath()
                                && !NOT_ADDED.matcher(part.words).matches());
    }

    /** Whether its parts are all the rows of the section that it is named after. */
    private static boolean closesItsParts(Line total) {
        return !total.parts.isEmpty()
                && !total.sections.isEmpty()
                && closes(total, total.sections.get(total.sections.size() - 1))
                && total.parts.get(0).startsBlock
                && total.parts.stream()
                        .allMatch(part -> part.sections.equals(total.sections)
                                && !NOT_ADDED.matcher(part.words).matches());
    }

    private static boolean closes(Line total, Line section) {
        return total.words
                .replaceFirst("(?i)^total for ", "total ")
                .equalsIgnoreCase("total " + section.words.replaceFirst("(?i)^less |:$", ""));
    }

    /** A first row may be something else, as the revenue over costs is, unless all are of one section or one dimension. */
    private static boolean areAlike(List<Line> parts) {
        Line first = parts.get(0);
        return (first.startsBlock && !first.sections.isEmpty() && !first.terms.opening)
                || (parts.stream()
                                .allMatch(part -> part.terms.values.size() == 1
                                        && !part.terms.values.get(0).isAccount())
                        && parts.stream()
                                        .map(part -> part.terms
                                                .values
                                                .get(0)
                                                .named()
                                                .values()
                                                .keySet())
                                        .distinct()
                                        .count()
                                == 1);
    }

    /** A row that adds up those next to it is no part beside them. */
    private boolean hasUnnamedSubtotal(List<Line> parts) {
        return IntStream.range(0, parts.size())
                .anyMatch(at -> IntStream.rangeClosed(
                                Math.max(0, at - MOST_BACK), Math.min(parts.size() - 1, at + MOST_BACK))
                        .filter(end -> end != at)
                        .mapToObj(end -> end < at ? parts.subList(end, at) : parts.subList(at + 1, end + 1))
                        .anyMatch(run -> mostlyFoots(parts.get(at), new Parts(run, false))));
    }

    private static List<Line> without(List<Line> parts, Line left) {
        return parts.stream().filter(part -> !part.equals(left)).toList();
    }

    private boolean mostlyFoots(Line total, Parts parts) {
        List<Sum> sums = sums(total, parts);
        long footed = sums.stream().filter(Sum::footsToAnAmount).count();
        return footed > 0 && 2 * footed >= sums.size();
    }

    private List<Sum> sums(Line total, Parts parts) {
        return total.figures.entrySet().stream()
                .flatMap(figure -> sum(total, figure.getKey(), figure.getValue(), parts).stream())
                .toList();
    }

    private boolean followsSubtotal(Line part) {
        int index = lines.indexOf(part);
        return index > 0 && !part.startsBlock && lines.get(index - 1).isTotal();
    }

    /**
     * The parts are those that foot in the most places. Plain parts must foot in one, unless there is only one. Any others
     * must foot in half of them.
     */
    private List<Sum> foot(Line total, List<Parts> candidates, boolean plain) {
        List<Sum> best = List.of();
        int mostFooted = -1;
        for (Parts parts : candidates) {
            List<Sum> sums = sums(total, parts);
            List<Sum> failing = sums.stream().filter(sum -> !sum.foots()).toList();
            int footed = (int) sums.stream().filter(Sum::footsToAnAmount).count();
            boolean borneOut = sums.size() == 1
                    || sums.stream().anyMatch(sum -> sum.foots() && sum.added().precision() > 1);
            boolean believed =
                    (plain && borneOut && parts.equals(candidates.get(0))) || (footed > 0 && footed >= failing.size());
            if (believed && footed > mostFooted) {
                best = failing;
                mostFooted = footed;
            }
        }
        return best;
    }

    private Optional<Sum> sum(Line totals, int place, Printed total, Parts parts) {
        Terms crossing = across.get(place).terms;
        List<Printed> figures = parts.lines().stream()
                .map(line -> line.figures.get(place))
                .filter(Objects::nonNull)
                .toList();
        if (figures.isEmpty()
                || Stream.concat(figures.stream(), Stream.of(total))
                        .anyMatch(figure -> figure.amount() == null || figure.isPercent())) {
            return Optional.empty();
        }
        BigDecimal added = parts.lines().stream()
                .filter(line -> line.figures.containsKey(place))
                .map(line -> {
                    BigDecimal part = Sum.value(Objects.requireNonNull(line.figures.get(place)));
                    return parts.taken().contains(line) ? part.negate() : part;
                })
                .reduce(BigDecimal::add)
                .orElseThrow();
        // A favourable variance of a cost is added to a profit, where the cost itself is taken off.
        Sum sum = new Sum(
                total,
                figures,
                parts.taken().stream()
                        .map(line -> line.figures.get(place))
                        .filter(Objects::nonNull)
                        .toList(),
                added);
        return (!parts.taken().isEmpty() && crossing.comparison != null)
                        || isBalance(sum, parts, crossing)
                        || !additive.holds(sum, totals, across.get(place))
                ? Optional.empty()
                : Optional.of(sum);
    }

    /** A balance does not add up over time: the quarter opens as its first month does, and closes as its last. */
    private static boolean isBalance(Sum sum, Parts parts, Terms crossing) {
        BigDecimal edge =
                Sum.value(sum.parts().get(crossing.opening ? 0 : sum.parts().size() - 1));
        return parts.lines().stream().noneMatch(line -> line.terms.time.isEmpty())
                && edge.signum() != 0
                && edge.compareTo(Sum.value(sum.total())) == 0
                && !sum.foots();
    }

    /** The plain parts first, and then the other ways in which statements add up. */
    private List<Parts> before(int index) {
        Line total = lines.get(index);
        List<List<Line>> sets = new ArrayList<>(
                List.of(total.parts.stream().filter(lines::contains).toList()));
        int least = total.parts.stream().mapToInt(line -> line.indent).min().orElse(0);
        sets.add(sets.get(0).stream().filter(line -> line.indent == least).toList());
        List<Line> earlier = lines.subList(Math.max(0, index - MOST_BACK), index).stream()
                .filter(line -> Objects.equals(line.terms.plan, total.terms.plan))
                .toList();
        // Each total stands in for its own parts.
        List<Line> outer = new ArrayList<>(earlier);
        earlier.stream().filter(Line::isTotal).forEach(subtotal -> outer.removeAll(subtotal.parts));
        earlier.forEach(line -> outer.removeAll(children(lines.indexOf(line))));
        for (List<Line> run : List.of(earlier, outer)) {
            IntStream.range(0, run.size() - 1).forEach(first -> sets.add(run.subList(first, run.size())));
        }
        List<Parts> all =
                new ArrayList<>(sets.stream().map(set -> new Parts(set, false)).toList());
        if (!total.isTotal()) {
            sets.forEach(set -> all.add(new Parts(set, true)));
        }
        return all;
    }

    private List<Line> children(int index) {
        Line parent = lines.get(index);
        List<Line> under = lines.subList(index + 1, lines.size()).stream()
                .takeWhile(line -> line.indent > parent.indent && !line.startsBlock)
                .toList();
        return under.stream()
                .filter(line -> line.indent == under.get(0).indent && !line.isTotal())
                .toList();
    }

    /** The months just before their quarter, or the quarters before their year. */
    private List<Line> periodsInside(int index, Periods periods, List<Option<Period>> context) {
        Line total = lines.get(index);
        Function<Line, Optional<Period>> dates = line -> line.terms.time.isEmpty()
                ? Optional.empty()
                : periods.apply(context, line.terms.time, false, "").stream()
                        .map(Option::value)
                        .findFirst();
        Period whole = dates.apply(total).orElse(null);
        List<Line> inside = new ArrayList<>();
        LocalDate reached = whole == null ? null : whole.end();
        for (int at = index - 1;
                whole != null
                        && at >= Math.max(0, index - MOST_BACK)
                        && !whole.start().equals(reached);
                at--) {
            Line line = lines.get(at);
            Period part = dates.apply(line).orElse(whole);
            if (!part.equals(whole)
                    && part.end().equals(reached)
                    && Objects.equals(line.terms.plan, total.terms.plan)) {
                inside.add(0, line);
                reached = part.start();
            }
        }
        return whole != null && whole.start().equals(reached) && inside.size() > 1 ? inside : List.of();
    }
}
