package dev.tieout.registry.yaml;

import dev.tieout.registry.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Turns YAML into {@link Value}s. It stops at the node tree, before YAML would make numbers or booleans of text. */
public final class YamlTree {
    private static final int DEEPEST = 30;
    private static final int MOST_VALUES = 250_000;
    private static final int MOST_CHARACTERS = 20_000_000;
    private static final String TOO_DEEP = "The file nests deeper than the limit of " + DEEPEST + " levels.";
    private static final Pattern FALSE_SPACE = Pattern.compile("(?m)(?:^ *+-?|:)[\\u00A0\\u202F]");

    private final String yaml;
    private final int[] codePoints;
    private final Mistakes mistakes;
    private int values;
    private int characters;

    private YamlTree(String yaml, Mistakes mistakes) {
        this.yaml = yaml;
        this.codePoints = yaml.codePoints().toArray();
        this.mistakes = mistakes;
    }

    public static Value read(String yaml, Mistakes mistakes) {
        YamlTree tree = new YamlTree(yaml, mistakes);
        tree.refuseControlCharacters();
        return tree.onlyDocument().map(root -> tree.expand(root, 0)).orElseGet(() -> new Value.Text("", true, "", 1));
    }

    /** Not through the Yaml class, which first sets up all that it takes to construct and to write objects. */
    public static Parser parser(String yaml) {
        return new ParserImpl(new StreamReader(yaml), options());
    }

    private static LoaderOptions options() {
        LoaderOptions options = new LoaderOptions();
        options.setNestingDepthLimit(DEEPEST);
        options.setCodePointLimit(YamlFile.MOST_BYTES);
        // What aliases expand to is limited instead of how many there are.
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        return options;
    }

    private void refuseControlCharacters() {
        for (int i = 0; i < codePoints.length; i++) {
            if (!StreamReader.isPrintable(codePoints[i])) {
                throw mistakes.fatal(
                        lineOf(new String(codePoints, 0, i + 1)),
                        "YAML does not allow the character " + Mistakes.quote(Character.toString(codePoints[i]))
                                + ". Remove it, or check that this is a YAML file saved as UTF-8.");
            }
        }
    }

    private Optional<Node> onlyDocument() {
        List<Node> documents = new ArrayList<>();
        try {
            if (yaml.length() > MOST_VALUES / 2) {
                refuseTooManyValues();
            }
            Composer composer = new Composer(parser(yaml), new Resolver(), options());
            while (composer.checkNode()) {
                documents.add(composer.getNode());
            }
        } catch (MarkedYAMLException e) {
            throw syntaxError(e);
        } catch (YAMLException e) {
            String problem = String.valueOf(e.getMessage());
            throw mistakes.fatal(1, problem.contains("Nesting Depth") ? TOO_DEEP : "This is not YAML: " + problem);
        }
        documents.removeIf(
                node -> node instanceof ScalarNode scalar && scalar.getValue().isEmpty());

        if (documents.size() > 1) {
            mistakes.add(line(documents.get(1)), "A second YAML document starts here. Remove the '---' above it.");
        }
        return documents.stream().findFirst();
    }

    /** Counts before the tree is built, since a node takes a hundred times the room of its text. */
    private void refuseTooManyValues() {
        int count = 0;
        int depth = 0;
        Parser parser = parser(yaml);
        while (parser.peekEvent() != null) {
            Event event = parser.getEvent();
            // The parser slows down with each open bracket, and only its composer minds the depth.
            depth += event instanceof CollectionStartEvent ? 1 : event instanceof CollectionEndEvent ? -1 : 0;
            if (depth > DEEPEST + 1) {
                throw mistakes.fatal(event.getStartMark().getLine() + 1, TOO_DEEP);
            }
            if (event instanceof NodeEvent && ++count > MOST_VALUES) {
                throw mistakes.fatal(
                        event.getStartMark().getLine() + 1, "The file is over the limit of 250,000 values. Split it.");
            }
        }
    }

    private BadInputException syntaxError(MarkedYAMLException e) {
        Mark at = e.getProblemMark();
        Mark from = e.getContextMark();
        String problem = String.valueOf(e.getProblem()).strip();
        if (problem.contains("(TAB)")) {
            return mistakes.fatal(at.getLine() + 1, "YAML does not allow a tab here. Use spaces.");
        }
        if (problem.endsWith("but got ?")) {
            return mistakes.fatal(at.getLine() + 1, "Inside { } or [ ], text that holds a '?' needs quotes. Add them.");
        }
        Matcher space = FALSE_SPACE.matcher(yaml);
        if (space.find() && lineOf(yaml.substring(0, space.end())) <= at.getLine() + 1) {
            return mistakes.fatal(
                    at.getLine() + 1,
                    "This is not valid YAML: " + problem + ". Line " + lineOf(yaml.substring(0, space.end()))
                            + " has a no-break space where YAML needs a plain one. Retype it.");
        }
        if (yaml.stripLeading().startsWith("```")) {
            return mistakes.fatal(at.getLine() + 1, "The file is inside a Markdown code fence. Remove the ``` lines.");
        }
        if (problem.contains("expected ':'") && from != null) {
            return mistakes.fatal(from.getLine() + 1, "This line has no 'key: value'. Add the colon, or indent it.");
        }
        String context = from == null || from.getLine() == at.getLine()
                ? ""
                : " (" + e.getContext() + " from line " + (from.getLine() + 1) + ")";
        return mistakes.fatal(
                at.getLine() + 1,
                "This is not valid YAML: " + problem + context + ". Check the indentation, close each quote and"
                        + " bracket, and quote text that holds ': ' or starts with a symbol.");
    }

    private Value expand(Node node, int depth) {
        if (depth > DEEPEST) {
            throw mistakes.fatal(line(node), TOO_DEEP + " Check for an alias inside its own anchor.");
        }
        if (++values > MOST_VALUES || characters > MOST_CHARACTERS) {
            throw mistakes.fatal(
                    line(node),
                    "With its aliases expanded, the file is over the limit of 250,000 values or 20 million"
                            + " characters. Use fewer aliases.");
        }
        if (!node.getTag().startsWith(Tag.PREFIX)) {
            mistakes.add(
                    line(node),
                    "YAML reads " + Mistakes.quote(node.getTag().getValue()) + " as a tag. Put the text in quotes.");
        }
        if (node instanceof ScalarNode scalar) {
            return text(scalar);
        }
        if (node instanceof SequenceNode sequence) {
            return new Value.Items(
                    sequence.getValue().stream()
                            .map(item -> expand(item, depth + 1))
                            .toList(),
                    line(node));
        }
        return entries((MappingNode) node, depth);
    }

    private Value.Text text(ScalarNode node) {
        int start = node.getStartMark().getIndex();
        int length = node.getEndMark().getIndex() - start;
        characters += length;
        boolean joined = node.getScalarStyle() != ScalarStyle.LITERAL
                && node.getStartMark().getLine() != node.getEndMark().getLine();
        String unfolded = joined ? new String(codePoints, start, length) : node.getValue();
        return new Value.Text(node.getValue(), node.isPlain(), unfolded, line(node));
    }

    private Value.Entries entries(MappingNode node, int depth) {
        Map<String, Value.Entry> entries = new LinkedHashMap<>();
        List<Value> merges = new ArrayList<>();
        for (NodeTuple tuple : node.getValue()) {
            Value value = expand(tuple.getValueNode(), depth + 1);
            if (tuple.getKeyNode().getTag().equals(Tag.MERGE)) {
                merges.addAll(value instanceof Value.Items list ? list.items() : List.of(value));
            } else if (expand(tuple.getKeyNode(), depth + 1) instanceof Value.Text key) {
                Value.Entry first =
                        entries.putIfAbsent(key.text(), new Value.Entry(key.text(), value, key.line(), false));
                if (first != null) {
                    mistakes.add(
                            key.line(),
                            "Duplicate key " + Mistakes.quote(key.text()) + ", first given on line " + first.line()
                                    + ". Keep one.");
                }
            } else {
                mistakes.add(line(tuple.getKeyNode()), "A key must be text. Put it in quotes.");
            }
        }
        merges.forEach(merge -> merge(merge, entries));
        return new Value.Entries(entries, line(node));
    }

    private void merge(Value merge, Map<String, Value.Entry> into) {
        if (merge instanceof Value.Entries map) {
            map.byKey()
                    .forEach((key, entry) ->
                            into.putIfAbsent(key, new Value.Entry(key, entry.value(), entry.line(), true)));
        } else {
            mistakes.add(merge.line(), "'<<' merges a map, as in '<<: *defaults', but this is " + merge.shape() + ".");
        }
    }

    private static int lineOf(String textSoFar) {
        return (int) textSoFar.lines().count();
    }

    private static int line(Node node) {
        return node.getStartMark().getLine() + 1;
    }
}
