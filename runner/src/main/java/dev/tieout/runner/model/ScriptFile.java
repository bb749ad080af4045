package dev.tieout.runner.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a list of scripted replies: JSON from a file named *.json, and YAML from any other. */
final class ScriptFile {
    private static final long LARGEST = 3_000_000;

    private ScriptFile() {}

    static ScriptedModel load(String name) {
        try {
            Path file = Path.of(name);
            if (!Files.isRegularFile(file)) {
                throw new BadInputException("There is no file of scripted replies at " + name + ". Check the path.");
            }
            if (Files.size(file) > LARGEST) {
                throw mistake(name, "is larger than 3 MB");
            }
            try (InputStream in = Files.newInputStream(file)) {
                boolean json = name.toLowerCase(Locale.ROOT).endsWith(".json");
                return new ScriptedModel("scripted:" + file.getFileName(), json ? json(name, in) : yaml(name, in));
            }
        } catch (JsonProcessingException broken) {
            throw mistake(
                    name,
                    "is not valid JSON"
                            + (broken.getLocation() == null
                                    ? ""
                                    : " at line " + broken.getLocation().getLineNr()));
        } catch (MarkedYAMLException broken) {
            throw mistake(
                    name,
                    "is not valid YAML at line " + (broken.getProblemMark().getLine() + 1));
        } catch (IOException | InvalidPathException | YAMLException unreadable) {
            throw new BadInputException(
                    "The scripted replies in " + name
                            + " could not be read. Check the file's permissions, and save it as UTF-8.",
                    unreadable);
        }
    }

    private static List<String> json(String name, InputStream in) throws IOException {
        JsonNode list = new ObjectMapper()
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readTree(in);
        if (!list.isArray() || list.isEmpty()) {
            throw mistake(name, "holds no list of replies");
        }
        List<String> replies = new ArrayList<>();
        for (JsonNode reply : list) {
            if (!reply.isTextual()) {
                throw mistake(name, "has no text as reply " + (replies.size() + 1));
            }
            replies.add(reply.asText());
        }
        return replies;
    }

    /** Nodes are read as they were written, so that a reply such as {@code no} stays text. */
    private static List<String> yaml(String name, InputStream in) {
        if (!(new Yaml(new LoaderOptions()).compose(new UnicodeReader(in)) instanceof SequenceNode list)
                || list.getValue().isEmpty()) {
            throw mistake(name, "holds no list of replies");
        }
        List<String> replies = new ArrayList<>();
        for (Node reply : list.getValue()) {
            if (!(reply instanceof ScalarNode text)) {
                throw mistake(
                        name,
                        "has no text as the reply at line "
                                + (reply.getStartMark().getLine() + 1));
            }
            replies.add(text.getValue());
        }
        return replies;
    }

    private static BadInputException mistake(String name, String what) {
        return new BadInputException(name + " " + what + ". Scripted replies are a list of texts, each in quotes.");
    }
}
