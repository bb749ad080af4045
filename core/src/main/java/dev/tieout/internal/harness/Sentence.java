package dev.tieout.internal.harness;

import dev.tieout.Answer;
import dev.tieout.Exchange;
import dev.tieout.Model;
import dev.tieout.text.Prose;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An answer's sentence: the model's words around placeholders that code fills, or else the template. */
record Sentence(String text, Answer.Phrasing phrasing) {
    private static final int LONGEST = 300;
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w{1,20})}");
    private static final Pattern GLUED = Pattern.compile("[^ ]\\{|}(?![,:]? |\\.?$)");

    static Sentence phrase(Model model, String question, SentenceFacts facts, ModelWords ownWords) {
        if (facts.figure() == null) {
            return template(facts, null, null);
        }
        Map<String, String> fills = fills(facts);
        Exchange exchange;
        try {
            exchange = AttemptMessages.exchange(model, prompt(question, fills.keySet()));
        } catch (RuntimeException failure) {
            return template(facts, null, "The model gave no sentence. " + Rejections.cause(failure));
        }
        String draft = draft(exchange.reply().text());
        String fault = exchange.reply().cut() ? "was cut off" : faultOfForm(draft, fills.keySet());
        if (fault == null) {
            fault = ownWords.fault(draft);
        }
        if (fault != null) {
            return template(facts, exchange, "The model's sentence " + fault + ".");
        }
        return new Sentence(fill(draft, fills), new Answer.Phrasing(true, exchange, null));
    }

    private static Sentence template(SentenceFacts facts, @Nullable Exchange exchange, @Nullable String refusal) {
        return new Sentence(facts.template(), new Answer.Phrasing(false, exchange, refusal));
    }

    private static Map<String, String> fills(SentenceFacts facts) {
        Map<String, String> fills = new LinkedHashMap<>();
        Optional.ofNullable(facts.metric()).ifPresent(text -> fills.put("metric", text));
        Optional.ofNullable(facts.period()).ifPresent(text -> fills.put("period", text));
        Optional.ofNullable(facts.figure()).ifPresent(text -> fills.put("figure", text));
        Optional.ofNullable(facts.change()).ifPresent(text -> fills.put("change", text));
        return fills;
    }

    private static List<Model.Message> prompt(String question, Set<String> placeholders) {
        String rules = "You word one short, plain sentence for a finance report. You do not know the figures: code"
                + " fills each placeholder, with units and dates. Use each placeholder once. Write no number, date,"
                + " unit, direction, opinion, yes or no, and no markup. Reply with the sentence alone.";
        String example = (placeholders.contains("metric") ? "{metric}" : "The result")
                + (placeholders.contains("period") ? " for {period}" : "")
                + " came to {figure}"
                + (placeholders.contains("change") ? ", {change}." : ".");
        String request = (question.isBlank() ? "" : "Question: " + question.strip() + "\n") + "Placeholders: {"
                + String.join("}, {", placeholders) + "}\nExample: " + example;
        return List.of(new Model.Message(Model.Role.SYSTEM, rules), new Model.Message(Model.Role.USER, request));
    }

    private static String draft(String reply) {
        String text =
                ReplyText.answer(reply).replace("{{", "{").replace("}}", "}").replace('\u2019', '\'');
        return text.length() > 2 && text.startsWith("\"") && text.endsWith("\"")
                ? text.substring(1, text.length() - 1).strip()
                : text;
    }

    private static @Nullable String faultOfForm(String draft, Set<String> offered) {
        List<String> used = PLACEHOLDER
                .matcher(draft)
                .results()
                .map(match -> match.group(1))
                .toList();
        if (!used.contains("figure")) {
            return "lacks the figure";
        }
        if (draft.length() > LONGEST) {
            return "is longer than " + LONGEST + " characters";
        }
        for (String name : offered) {
            if (!used.contains(name)) {
                return "lacks the " + name;
            }
        }
        if (used.size() > offered.size()) {
            return "repeats a placeholder or makes one up";
        }
        // Dates or a figure after the change would read as those of the earlier period.
        if (offered.contains("change") && !used.get(used.size() - 1).equals("change")) {
            return "does not end with the change";
        }
        return GLUED.matcher(draft).find() ? "joins something to a placeholder" : null;
    }

    /** Fills in one pass, so that a name from the warehouse is never read as a placeholder. */
    private static String fill(String draft, Map<String, String> fills) {
        String text = PLACEHOLDER
                .matcher(draft)
                .replaceAll(match -> Matcher.quoteReplacement(Objects.requireNonNull(fills.get(match.group(1)))));
        return Prose.capitalised(text) + (draft.endsWith(".") ? "" : ".");
    }
}
