package dev.tieout.runner.input;

import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.registry.yaml.Field;
import dev.tieout.registry.yaml.Value;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the questions of {@code run}: a list, bare or under {@code questions}. */
public final class QuestionsFile {
    private static final List<String> KEYS = Stream.of(List.of("id"), QuestionFields.NAMES, List.of("expect"))
            .flatMap(List::stream)
            .toList();
    private static final String SHAPE =
            "Write a list in which each entry starts '- id: NAME' and has a 'question: TEXT'.";

    /**
     * One question, as the gate reads it.
     *
     * @param readings one for each metric that it asks for
     * @param expect null where any label that passes will do
     */
    public record Entry(
            String id, List<Reading> readings, @Nullable Label expect) {}

    private final Registry registry;
    private final Function<Question, List<Reading>> reader;
    private final Map<String, Integer> lineOfId = new HashMap<>();

    private QuestionsFile(Registry registry, Function<Question, List<Reading>> reader) {
        this.registry = registry;
        this.reader = reader;
    }

    /**
     * Reads every question, or reports every mistake.
     *
     * @param reader binds a question, or refuses it with a {@link BadInputException}
     */
    public static List<Entry> read(Path path, Registry registry, Function<Question, List<Reading>> reader) {
        Field root = Field.ofFile(path, "questions file");
        QuestionsFile questions = new QuestionsFile(registry, reader);
        List<Entry> entries = items(root).stream()
                .flatMap(item -> questions.entry(new YamlMap(item, "this entry", KEYS)).stream())
                .toList();
        root.throwIfMistaken();
        if (entries.isEmpty()) {
            throw new BadInputException(path + " holds no questions. " + SHAPE);
        }
        return entries;
    }

    private static List<Field> items(Field root) {
        Field list = root.value() instanceof Value.Entries
                ? new YamlMap(root, "the file", List.of("questions"))
                        .field("questions")
                        .orElse(root)
                : root;
        if (list.value() instanceof Value.Items) {
            return list.items().stream().filter(item -> !item.value().isNull()).toList();
        }
        if (!list.value().isNull()) {
            list.mistake("There is no list of questions here. " + SHAPE);
        }
        return List.of();
    }

    private Optional<Entry> entry(YamlMap fields) {
        String id = fields.requiredText("id");
        fields.requiredText("question");
        Integer first = id.isEmpty() ? null : lineOfId.putIfAbsent(id, fields.line("id"));
        if (first != null) {
            fields.refuse(
                    "id", "The id '" + id + "' is already used on line " + first + ". Give each question its own.");
        }
        Label expect = expect(fields);
        return bind(fields).map(readings -> new Entry(id, readings, expect));
    }

    /** The metric and the period are tried alone first, so that each mistake gets its own line. */
    private Optional<List<Reading>> bind(YamlMap fields) {
        Question question = QuestionFields.read(fields);
        String metric = question.metric();
        String period = question.period();
        boolean knownMetric = metric == null
                || attempt(fields, "metric", () -> registry.metric(metric)).isPresent();
        boolean realPeriod = period == null
                || attempt(fields, "period", () -> Period.parse(period, registry.calendar()))
                        .isPresent();
        return knownMetric && realPeriod && !question.text().isEmpty()
                ? attempt(fields, "question", () -> reader.apply(question))
                : Optional.empty();
    }

    private static <T> Optional<T> attempt(YamlMap fields, String key, Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (BadInputException refusal) {
            fields.refuse(key, String.valueOf(refusal.getMessage()));
            return Optional.empty();
        }
    }

    private static @Nullable Label expect(YamlMap fields) {
        String typed = fields.text("expect");
        if (typed == null || typed.isEmpty()) {
            return null;
        }
        for (Label label : Label.values()) {
            if (label.name().equalsIgnoreCase(typed.replaceAll("[ -]", "_"))) {
                return label;
            }
        }
        fields.refuse(
                "expect",
                "'" + typed + "' is not a label. 'expect' is one of " + Arrays.toString(Label.values()) + ".");
        return null;
    }
}
