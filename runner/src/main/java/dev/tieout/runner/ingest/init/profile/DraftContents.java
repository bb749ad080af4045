package dev.tieout.runner.ingest.init.profile;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a draft holds beside its tables and dimensions. */
public final class DraftContents {
    public final List<DraftMetric> metrics = new ArrayList<>();
    public final List<Statement> statements = new ArrayList<>();
    public final List<Tie> ties = new ArrayList<>();
    public final List<String> leftOut = new ArrayList<>();

    @Nullable
    public Guess<String> timezone;

    private final Set<String> taken = new HashSet<>();

    public record Statement(String name, List<String> aliases, List<String> lines) {}

    /** A query that must give no rows, or the metrics that it guards are not VERIFIED. */
    public record Tie(String name, List<String> guards, String sql, String evidence) {}

    /** The first of some names that no metric has yet. */
    public String claim(String... names) {
        metrics.forEach(metric -> taken.add(metric.name.toLowerCase(Locale.ROOT)));
        return Naming.claim(taken, names);
    }

    public DraftMetric add(DraftMetric metric) {
        metrics.add(metric);
        return metric;
    }

    /** Adds a tie, or more guards to the one of that name. */
    public void guard(Tie tie) {
        ties.stream()
                .filter(other -> other.name.equals(tie.name))
                .findFirst()
                .ifPresentOrElse(
                        other -> other.guards.addAll(tie.guards),
                        () -> ties.add(new Tie(tie.name, new ArrayList<>(tie.guards), tie.sql, tie.evidence)));
    }

    /** Those of the names that are still metrics. */
    public List<String> present(List<String> names) {
        return names.stream()
                .filter(name -> metrics.stream().anyMatch(metric -> metric.name.equals(name)))
                .toList();
    }

    /** Takes out a metric and the formulas that need it, and says whether it was there. */
    public boolean withdraw(String name, String why) {
        if (!metrics.removeIf(metric -> metric.name.equals(name))) {
            return false;
        }
        leftOut.add("Metric " + name + ": " + why);
        metrics.forEach(metric -> metric.plans.values().remove(name));
        metrics.stream()
                .filter(metric -> metric.inputs().contains(name))
                .toList()
                .forEach(formula -> withdraw(formula.name, "it needs " + name + "."));
        return true;
    }
}
