package dev.tieout.runner.input;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads tieout.yaml: one line of {@code key: value} for each flag that it sets. */
public final class SettingsFile {
    private SettingsFile() {}

    /** No settings, where there is no such file. */
    public static Map<String, Setting> read(Path path, List<String> keys) {
        Map<String, Setting> settings = new HashMap<>();
        if (Files.exists(path)) {
            YamlFile file = new YamlFile(path);
            file.root().flatMap(root -> YamlMap.read(file, root, keys)).ifPresent(map -> {
                for (String key : keys) {
                    String value = map.text(key);
                    if (value != null && !value.isEmpty()) {
                        settings.put(key, new Setting(value, file.place(map.line(key))));
                    }
                }
            });
            file.throwIfMistaken();
        }
        return settings;
    }
}
