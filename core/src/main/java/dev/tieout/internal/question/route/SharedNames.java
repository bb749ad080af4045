package dev.tieout.internal.question.route;

import dev.tieout.Calculation;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Narrows the readings of a name that several nodes, columns or metrics share, to those that mean different things. */
record SharedNames(Registry registry, Vocabulary vocabulary, MetricRows rows) {
    List<Candidate> narrow(List<Candidate> readings) {
        return withAllOfThem(withoutRepeats(widest(outermost(preferringTrees(excludingRows(readings))))));
    }

    /** An account of costs is meant as a cost, though equity counts it too, and in full, though "program expenses" count a part. */
    private List<Candidate> widest(List<Candidate> readings) {
        List<Candidate> posted = MetricChooser.preferred(
                readings,
                reading -> MetricKinds.named(registry, reading.metrics()).noneMatch(MetricKinds::spansAccounts));
        return MetricChooser.preferred(posted, part -> posted.stream().noneMatch(whole -> isNamedAsAPart(part, whole)));
    }

    private static boolean isNamedAsAPart(Candidate part, Candidate whole) {
        String name = String.join(" ", part.metrics()).replace('_', ' ');
        return part.slice().equals(whole.slice())
                && !name.matches("total .*|.* of .*")
                && name.endsWith(" " + String.join(" ", whole.metrics()).replace('_', ' '));
    }

    /** Fuel is the same figure as a direct cost and as one of the total costs, though not the same share of each. */
    private List<Candidate> withoutRepeats(List<Candidate> readings) {
        List<Candidate> kept = new ArrayList<>();
        for (Candidate reading : MetricChooser.preferred(readings, this::hasItsPlan)) {
            if (kept.stream().noneMatch(earlier -> repeats(reading, earlier))) {
                kept.add(reading);
            }
        }
        return kept;
    }

    private boolean hasItsPlan(Candidate reading) {
        Calculation.Plan plan = reading.calculation().plan();
        return plan == null
                || MetricKinds.named(registry, reading.metrics())
                        .anyMatch(metric -> registry.plans(metric).containsKey(plan.name()));
    }

    private boolean repeats(Candidate reading, Candidate earlier) {
        Calculation calculation = reading.calculation();
        List<Metric> both = Stream.of(reading, earlier)
                .flatMap(one -> MetricKinds.named(registry, one.metrics()))
                .toList();
        return both.size() == 2
                && reading.slice().equals(earlier.slice())
                && (calculation.shareOf().isEmpty()
                        || calculation.percentOf() != null
                        || (!calculation.whole().isEmpty()
                                && vocabulary.agree(both.get(0), both.get(1), calculation.whole())))
                && both.stream()
                        .allMatch(metric ->
                                vocabulary.reaches(metric, reading.slice().where()))
                && vocabulary.agree(both.get(0), both.get(1), reading.slice().where());
    }

    /** Of several things that an exclusion may name, those that leave some rows out. */
    private List<Candidate> excludingRows(List<Candidate> readings) {
        return readings.size() < 2
                ? readings
                : MetricChooser.preferred(readings, reading -> rows.hasRows(leftOut(reading)));
    }

    /** A column that groups a tree's nodes repeats their names. */
    private List<Candidate> preferringTrees(List<Candidate> readings) {
        return MetricChooser.preferred(
                readings,
                reading -> reading.slice().narrowed().stream()
                        .map(rows::dimension)
                        .noneMatch(flat -> flat.parent() == null
                                && registry.dimensions().stream()
                                        .anyMatch(tree -> tree.parent() != null
                                                && tree.column()
                                                        .table()
                                                        .equals(flat.column().table()))));
    }

    /** An account that lies wholly in the group of the same name is that group's own postings, and no second meaning. */
    private List<Candidate> outermost(List<Candidate> readings) {
        return MetricChooser.preferred(
                readings,
                inner -> readings.stream()
                        .noneMatch(outer -> liesIn(inner, outer) || liesIn(leftOut(inner), leftOut(outer))));
    }

    private static Candidate leftOut(Candidate reading) {
        return reading.with(Slice.WHOLE.withWhere(reading.slice().excluding()));
    }

    private boolean liesIn(Candidate inner, Candidate outer) {
        List<String> own = onlyIn(inner, outer);
        List<String> other = onlyIn(outer, inner);
        if (own.size() != 1 || other.size() != 1 || !inner.metrics().equals(outer.metrics())) {
            return false;
        }
        Dimension account = rows.dimension(own.get(0));
        Dimension group = rows.dimension(other.get(0));
        if (!account.column().table().equals(group.column().table())
                || vocabulary.values(group).size() >= vocabulary.values(account).size()) {
            return false;
        }
        List<String> elsewhere = vocabulary.values(group).stream()
                .filter(value -> !outer.slice()
                        .where()
                        .getOrDefault(group.name(), List.of())
                        .contains(value))
                .toList();
        Map<String, List<String>> where =
                inner.slice().filtered(Map.of(group.name(), elsewhere)).where();
        return elsewhere.isEmpty()
                || MetricKinds.named(registry, inner.metrics()).noneMatch(metric -> rows.hasRows(metric, where));
    }

    private static List<String> onlyIn(Candidate one, Candidate other) {
        return one.slice().where().keySet().stream()
                .filter(name -> !other.slice().where().containsKey(name))
                .toList();
    }

    /** Where several nodes bear the name, their sum is one more reading. */
    private static List<Candidate> withAllOfThem(List<Candidate> readings) {
        if (readings.size() < 2) {
            return readings;
        }
        Candidate first = readings.get(0);
        for (String name : first.slice().where().keySet()) {
            List<String> all = readings.stream()
                    .flatMap(reading -> reading.slice().where().getOrDefault(name, List.of()).stream())
                    .distinct()
                    .toList();
            List<Candidate> joined = readings.stream()
                    .map(reading -> reading.with(reading.slice().filtered(Map.of(name, all))))
                    .distinct()
                    .toList();
            if (joined.size() == 1 && first.calculation().contrast() == null) {
                return Stream.concat(readings.stream(), joined.stream()).toList();
            }
        }
        return readings;
    }
}
