package dev.tieout.runner.command;

import dev.tieout.runner.input.Setting;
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

/** The values of flags that were not typed: from a TIEOUT_* variable, or else from tieout.yaml. */
final class Defaults implements CommandLine.IDefaultValueProvider {
    private final Map<String, String> environment;
    private final Map<String, Setting> file;

    private Defaults(Map<String, String> environment, Map<String, Setting> file) {
        this.environment = environment;
        this.file = file;
    }

    static Defaults load(Surroundings surroundings, Supplier<CommandLine> allCommands) {
        Path file = surroundings.directory().resolve("tieout.yaml");
        return new Defaults(
                surroundings.environment(),
                Files.exists(file) ? SettingsFile.read(file, keys(allCommands.get())) : Map.of());
    }

    private static List<String> keys(CommandLine commands) {
        return commands.getSubcommands().values().stream()
                .flatMap(command -> command.getCommandSpec().options().stream())
                .flatMap(option -> key(option).stream())
                .distinct()
                .toList();
    }

    @Override
    public @Nullable String defaultValue(ArgSpec flag) {
        return setting(flag).map(Setting::value).orElse(null);
    }

    Optional<Setting> setting(ArgSpec flag) {
        return key(flag).map(key -> {
            String variable = "TIEOUT_" + key.toUpperCase(Locale.ROOT);
            String value = environment.getOrDefault(variable, "").strip();
            return value.isEmpty() ? file.get(key) : new Setting(value, variable);
        });
    }

    private static Optional<String> key(ArgSpec flag) {
        return flag instanceof OptionSpec option
                        && option.userObject() instanceof Field field
                        && field.isAnnotationPresent(Configurable.class)
                ? Optional.of(option.longestName().substring("--".length()).replace('-', '_'))
                : Optional.empty();
    }
}
