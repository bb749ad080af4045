package dev.tieout.runner.cli;

import dev.tieout.runner.input.DefaultValue;
import dev.tieout.runner.input.SettingsFile;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The values of flags that were not typed: from a TIEOUT_* variable, or else from tieout.yaml. A lambda here cannot be
 * archived, since the class implements a type of picocli's, so those that every start would meet are left out.
 */
final class Defaults implements CommandLine.IDefaultValueProvider {
    private final Map<String, String> environment;
    private final Map<String, DefaultValue> file;

    private Defaults(Map<String, String> environment, Map<String, DefaultValue> file) {
        this.environment = environment;
        this.file = file;
    }

    static Defaults load(ProcessContext process, Supplier<List<String>> keys) {
        Path file = process.directory().resolve("tieout.yaml");
        return new Defaults(process.environment(), Files.exists(file) ? SettingsFile.read(file, keys.get()) : Map.of());
    }

    static List<String> keys(CommandLine commands) {
        return commands.getSubcommands().values().stream()
                .flatMap(command -> command.getCommandSpec().options().stream())
                .flatMap(option -> key(option).stream())
                .distinct()
                .toList();
    }

    @Override
    public @Nullable String defaultValue(ArgSpec flag) {
        Optional<DefaultValue> setting = setting(flag);
        return setting.isPresent() ? setting.get().value() : null;
    }

    Optional<DefaultValue> setting(ArgSpec flag) {
        Optional<String> key = key(flag);
        if (key.isEmpty()) {
            return Optional.empty();
        }
        String variable = "TIEOUT_" + key.get().toUpperCase(Locale.ROOT);
        String value = environment.getOrDefault(variable, "").strip();
        return Optional.ofNullable(value.isEmpty() ? file.get(key.get()) : new DefaultValue(value, variable));
    }

    private static Optional<String> key(ArgSpec flag) {
        return flag instanceof OptionSpec option
                        && option.userObject() instanceof Field field
                        && field.isAnnotationPresent(Configurable.class)
                ? Optional.of(option.longestName().substring("--".length()).replace('-', '_'))
                : Optional.empty();
    }
}
