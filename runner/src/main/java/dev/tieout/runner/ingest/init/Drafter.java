package dev.tieout.runner.ingest.init;

import dev.tieout.Gate;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Registry;
import dev.tieout.runner.ingest.init.dbt.DbtMetrics;
import dev.tieout.runner.ingest.init.dbt.DbtProject;
import dev.tieout.runner.ingest.init.dbt.DbtTables;
import dev.tieout.runner.ingest.init.ledger.Ledger;
import dev.tieout.runner.ingest.init.ledger.LedgerMetrics;
import dev.tieout.runner.ingest.init.profile.CurrencyColumns;
import dev.tieout.runner.ingest.init.profile.Dimensions;
import dev.tieout.runner.ingest.init.profile.DraftContents;
import dev.tieout.runner.ingest.init.profile.Entities;
import dev.tieout.runner.ingest.init.profile.FirstLines;
import dev.tieout.runner.ingest.init.profile.Headings;
import dev.tieout.runner.ingest.init.profile.Keys;
import dev.tieout.runner.ingest.init.profile.Naming;
import dev.tieout.runner.ingest.init.profile.Profiler;
import dev.tieout.runner.ingest.init.profile.Rates;
import dev.tieout.runner.ingest.init.profile.References;
import dev.tieout.runner.ingest.init.profile.RunningBalance;
import dev.tieout.runner.ingest.init.profile.Signs;
import dev.tieout.runner.ingest.init.profile.Snapshots;
import dev.tieout.runner.ingest.init.profile.Statuses;
import dev.tieout.runner.ingest.init.profile.TableProfile;
import dev.tieout.runner.ingest.init.profile.Times;
import dev.tieout.runner.ingest.init.profile.VersionedTable;
import dev.tieout.runner.ingest.init.profile.Zones;
import dev.tieout.runner.ingest.load.GroupTable;
import dev.tieout.runner.ingest.load.OpeningBalances;
import dev.tieout.schema.RefusedQueryException;
import dev.tieout.schema.Schema;
import dev.tieout.schema.SchemaTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Profiles the tables, makes the guesses in the order that they need each other, and holds the result to lint. */
final class Drafter {
    private final Draft.Request request;
    private final Schema schema;
    private final Profiler profiler;
    private final Consumer<String> progress;
    private final List<TableProfile> profiles = new ArrayList<>();
    private final Dimensions dimensions = new Dimensions();
    private final DraftContents contents = new DraftContents();
    private final List<String> leftOut = contents.leftOut;
    private final Map<TableProfile, TableProfile> headings = new LinkedHashMap<>();
    private final List<Rates> rates = new ArrayList<>();

    Drafter(Draft.Request request, Schema schema, Consumer<String> progress) {
        this.request = request;
        this.schema = schema;
        this.profiler = new Profiler(schema);
        this.progress = progress;
    }

    Draft draft() {
        DbtProject project = request.dbt();
        DbtTables dbt = project == null ? null : new DbtTables(project, schema, leftOut);
        List<String> names = new ArrayList<>(dbt == null ? List.of() : dbt.names());
        request.tables().forEach(given -> names.addAll(TableChoice.matching(given, schema)));
        profile(dbt == null && names.isEmpty() ? TableChoice.all(schema) : names);
        if (dbt != null) {
            dbt.describe(profiles, dimensions);
        }
        setSideTablesAside();
        guessRules();
        if (project != null && dbt != null) {
            contents.metrics.addAll(new DbtMetrics(project, dbt, profiler).carry(leftOut));
        }
        guessMetrics();
        return linted();
    }

    /** The tables that their foreign keys lead to come along. */
    private void profile(List<String> names) {
        Set<SchemaTable> tables = new LinkedHashSet<>();
        for (String name : names) {
            try {
                schema.table(name)
                        .filter(table -> Naming.isWritable(table.name()))
                        .ifPresentOrElse(
                                table -> tables.addAll(schema.reachedFrom(table)),
                                () -> leftOut.add("Table '" + name + "': a registry cannot spell its name."));
            } catch (RefusedQueryException e) {
                leftOut.add("Table " + name + ": " + e.getMessage());
            }
        }
        Set<String> taken = new HashSet<>();
        for (SchemaTable table :
                tables.stream().sorted(Comparator.comparing(SchemaTable::name)).toList()) {
            progress.accept(table.name());
            try {
                if (Naming.isWritable(table.name()) && taken.add(table.name().toLowerCase(Locale.ROOT))) {
                    profiles.add(profiler.profile(table));
                } else {
                    leftOut.add("Table '" + table.name() + "': a registry cannot spell its name.");
                }
            } catch (RefusedQueryException e) {
                leftOut.add("Table " + table.name() + ": " + e.getMessage());
            }
        }
        if (profiles.isEmpty()) {
            throw new BadInputException("No table could be profiled.\n" + String.join("\n", leftOut));
        }
    }

    /** What a load kept beside a table holds no events, so nothing is guessed about it. */
    private void setSideTablesAside() {
        for (TableProfile profile : List.copyOf(profiles)) {
            profile.openings = takeBeside(profile, OpeningBalances.SUFFIX, OpeningBalances.LINE)
                    .orElse(null);
            takeBeside(profile, GroupTable.SUFFIX, GroupTable.LINE).ifPresent(found -> headings.put(profile, found));
        }
    }

    private Optional<TableProfile> takeBeside(TableProfile profile, String suffix, String mark) {
        Optional<TableProfile> beside = schema.table(profile.name() + suffix)
                .filter(table ->
                        table.fields().stream().anyMatch(field -> field.name().equals(mark)))
                .map(table -> profiles.stream()
                        .filter(other -> other.table.equals(table))
                        .findFirst()
                        .orElseGet(() -> profiler.profile(table)));
        beside.ifPresent(profiles::remove);
        return beside;
    }

    private void guessRules() {
        each(profiles, profile -> CurrencyColumns.findColumns(profile, profiler));
        each(profiles, profile -> Rates.find(profile, profiler).ifPresent(rates::add));
        List<TableProfile> others = profiles.stream()
                .filter(profile ->
                        rates.stream().noneMatch(found -> found.table().equals(profile)))
                .toList();
        List<TableProfile> own =
                others.stream().filter(profile -> !profile.imported).toList();
        each(profiles, profile -> Keys.guess(profile, profiler));
        each(own, profile -> VersionedTable.guess(profile, profiler));
        each(own, profile -> FirstLines.guess(profile, profiler));
        each(profiles, profile -> References.guess(profile, profiles, schema, profiler));
        Times.guess(others);
        Zones.guess(others, profiler, contents);
        each(own, profile -> RunningBalance.guess(profile, profiler));
        each(own, profile -> Snapshots.guess(profile, profiler));
        each(own, profile -> Signs.guess(profile, profiler));
        each(others, profile -> Statuses.guess(profile, profiler));
        each(others, profile -> CurrencyColumns.pair(profile, profiler));
        each(others, profile -> Entities.guess(profile, profiler));
    }

    private void guessMetrics() {
        Rates converting = rates.size() == 1 ? rates.get(0) : null;
        List<TableProfile> measured = FirstMetrics.measured(profiles);
        List<TableProfile> plain = new ArrayList<>(measured);
        plain.removeIf(profile -> profile.imported);
        List<Ledger> ledgers = new ArrayList<>();
        each(plain, profile -> Ledger.find(profile, profiles, profiler).ifPresent(ledgers::add));
        headings.forEach((rows, own) -> Headings.link(rows, own, dimensions));
        ledgers.forEach(ledger -> plain.remove(ledger.lines));
        for (Ledger ledger : ledgers) {
            each(
                    List.of(ledger.lines),
                    lines -> new LedgerMetrics(ledger, converting, profiler, contents).draft(plain, dimensions));
        }
        each(plain, profile -> new FirstMetrics(profile, profiler, converting, contents).draft());
        List<TableProfile> reached = profiles.stream()
                .filter(profile -> !profile.imported
                        && measured.stream()
                                .anyMatch(fact -> fact.pathTo(profile::equals).isPresent()))
                .toList();
        each(
                reached,
                profile -> dimensions.guess(
                        profile,
                        profile.pathToDate().isPresent()
                                || profiles.stream().noneMatch(other -> other.pointsAt(profile)),
                        profiler));
        profiles.addAll(headings.values());
    }

    /** One slow or refused query costs a table some guesses, and not the whole draft. */
    private void each(List<TableProfile> tables, Consumer<TableProfile> step) {
        for (TableProfile profile : tables) {
            try {
                step.accept(profile);
            } catch (RefusedQueryException e) {
                leftOut.add("Some guesses about " + profile.name() + ": " + e.getMessage());
            }
        }
    }

    private Draft linted() {
        while (true) {
            String yaml = DraftFile.of(profiles, dimensions, contents, request.owner());
            Registry registry = load(yaml);
            List<Gate.LintFinding> findings = schema.lint(registry);
            if (findings.isEmpty()) {
                return new Draft(yaml, registry, List.copyOf(leftOut));
            }
            if (findings.stream()
                    .filter(finding -> withdraw(finding, registry))
                    .toList()
                    .isEmpty()) {
                throw new IllegalStateException(
                        "The draft fails lint: " + findings.get(0).message());
            }
        }
    }

    /** Takes out what a finding is about, and says whether there was anything to take. */
    private boolean withdraw(Gate.LintFinding finding, Registry registry) {
        if (registry.metrics().stream().anyMatch(metric -> metric.line() == finding.line())) {
            return contents.withdraw(
                    finding.subject(), "its control fails lint with " + finding.code() + ". " + finding.message());
        }
        for (DraftContents.Tie tie : contents.ties) {
            if (tie.name().equals(finding.subject())) {
                return contents.ties.remove(tie) && leftOut.add("The tie '" + tie.name() + "': " + finding.message());
            }
        }
        return profiles.stream()
                .filter(profile -> profile.name().equals(finding.subject()))
                .anyMatch(profile -> profile.withdraw(finding.code())
                        && leftOut.add("A rule of " + profile.name() + ": " + finding.message()));
    }

    private static Registry load(String yaml) {
        try {
            Path file = Files.createTempFile("tieout-draft", ".yaml");
            try {
                return Registry.load(Files.writeString(file, yaml));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new BadInputException(
                    "The draft could not be tried out in the folder for temporary files: " + e.getMessage(), e);
        }
    }
}
