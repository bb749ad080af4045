package dev.tieout.runner.cli;

import dev.tieout.Gate;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Registry;
import dev.tieout.runner.answer.LiveGate;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that open a gate. */
final class WarehouseOptions {
    @Configurable
    @Option(names = "--registry", paramLabel = "FILE", description = "The YAML file of metrics and tables.")
    @Nullable
    Path registry;

    @Configurable
    @Option(names = "--db", paramLabel = "FILE|JDBC_URL", description = "The warehouse. It is only ever read.")
    @Nullable
    String database;

    @Configurable
    @Option(names = "--today", paramLabel = "DATE", description = "The day to count from, in place of the clock's.")
    @Nullable
    LocalDate today;

    @Configurable
    @Option(names = "--time-limit", paramLabel = "SECONDS", description = "How long one query may run. Default: 15.")
    Duration timeLimit = Gate.Settings.standard().timeLimit();

    @Configurable
    @Option(names = "--row-limit", paramLabel = "N", description = "How many rows a result may have. Default: 10000.")
    Integer rowLimit = Gate.Settings.standard().rowLimit();

    @Configurable
    @Option(
            names = "--allowed-signers",
            paramLabel = "FILE",
            description = "The SSH keys that may sign, in the form that git reads.")
    @Nullable
    Path allowedSigners;

    Gate open(ProcessContext process) {
        String location = location(process).orElseThrow(() -> missing("warehouse", "db"));
        return Gate.open(loadRegistry(), location, settings());
    }

    /** For a command that keeps running, while the registry may be edited or signed. */
    LiveGate follow(ProcessContext process) {
        return new LiveGate(
                Stream.of(registry, allowedSigners).filter(Objects::nonNull).toList(), () -> open(process));
    }

    /** For a command that has nothing to do without a registry. */
    Gate openWithRegistry(ProcessContext process) {
        if (registry == null) {
            throw missing("registry", "registry");
        }
        return open(process);
    }

    Registry loadRegistry() {
        Registry loaded = registry == null ? Registry.empty() : Registry.load(registry);
        return allowedSigners == null ? loaded : loaded.withAllowedSigners(allowedSigners);
    }

    Optional<String> location(ProcessContext process) {
        return Optional.ofNullable(database)
                .filter(given -> !given.isBlank())
                .map(given -> Gates.locate(given, process.directory()));
    }

    Gate.Settings settings() {
        return Gate.Settings.standard()
                .withToday(today)
                .withTimeLimit(timeLimit)
                .withRowLimit(rowLimit);
    }

    private static BadInputException missing(String what, String key) {
        return new BadInputException("No " + what + " is named. Give --" + key + " FILE, set TIEOUT_"
                + key.toUpperCase(Locale.ROOT) + ", or write '" + key + ": FILE' in tieout.yaml.");
    }
}
