package dev.tieout.runner.input;

import dev.tieout.registry.yaml.Field;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads tieout.yaml: one line of {@code key: value} for each flag that it sets. */
public final class SettingsFile {
    private SettingsFile() {}

    public static Map<String, DefaultValue> read(Path path, List<String> keys) {
        Map<String, DefaultValue> settings = new HashMap<>();
        Field root = Field.ofFile(path, "settings file");
        YamlMap map = new YamlMap(root, "the settings", keys);
        for (String key : keys) {
            String value = map.text(key);
            if (value != null) {
                settings.put(key, new DefaultValue(value, path + ":" + map.line(key)));
            }
        }
        root.throwIfMistaken();
        return settings;
    }
}
