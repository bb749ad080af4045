package dev.tieout.runner.input;

import dev.tieout.registry.BadInputException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;

/** A YAML file as nodes, so that every value stays the text that was typed, with all that is wrong in it. */
final class YamlFile {
    private static final Pattern NO_BREAK_IN_LAYOUT = Pattern.compile("[ -]*(?:[\\w-]+:)?\\xA0");

    private record Mistake(int line, String message) {}

    private final Path path;
    private final Set<Mistake> mistakes = new LinkedHashSet<>();

    YamlFile(Path path) {
        this.path = path;
    }

    /** Empty for a file that holds nothing. */
    Optional<Node> root() {
        String text = new Source(path).text(InputStream.nullInputStream());
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(10_000);
        try {
            return Optional.ofNullable(new Yaml(options).compose(new StringReader(text)))
                    .filter(node -> !YamlMap.isNull(node));
        } catch (MarkedYAMLException broken) {
            throw new BadInputException(explain(broken, text), broken);
        } catch (YAMLException broken) {
            throw new BadInputException(path + " cannot be read as YAML: " + broken.getMessage(), broken);
        }
    }

    private String explain(MarkedYAMLException broken, String text) {
        int line = broken.getProblemMark().getLine() + 1;
        // YAML trips over a pasted no-break space only on the line after it.
        int pasted = text.lines()
                        .takeWhile(one -> !NO_BREAK_IN_LAYOUT.matcher(one).lookingAt())
                        .toList()
                        .size()
                + 1;
        if (pasted <= Math.min(line, text.lines().count()) && pasted >= line - 1) {
            return place(pasted) + ": This line has a no-break space where YAML needs a plain one. Type it again.";
        }
        return place(line) + ": This is not valid YAML: "
                + broken.getProblem().strip().replaceFirst("\\.? \\(Do not use .*", "")
                + ". Indent with spaces, close each bracket and quote, and put quotes around text that holds ': '.";
    }

    String place(int line) {
        return path + ":" + line;
    }

    void refuse(Node at, String message) {
        mistakes.add(new Mistake(line(at), message));
    }

    void throwIfMistaken() {
        String lines = mistakes.stream()
                .sorted(Comparator.comparingInt(Mistake::line))
                .map(mistake -> place(mistake.line()) + ": " + mistake.message())
                .collect(Collectors.joining("\n"));
        if (!mistakes.isEmpty()) {
            throw new BadInputException(
                    mistakes.size() == 1 ? lines : path + " has " + mistakes.size() + " mistakes:\n" + lines);
        }
    }

    static int line(Node node) {
        return node.getStartMark().getLine() + 1;
    }
}
