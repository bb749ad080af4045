package dev.tieout.internal.harness;

import dev.tieout.registry.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges the words that a model puts around its placeholders. No list of misleading words is ever complete, so a word
 * must be known to be harmless: a connecting word, the metric's own name or, where no metric applies, a word of the
 * question. The lists of barred words hold for the question's words too, and give the reason.
 */
final class ModelWords {
    private static final Set<String> CONNECTING = words("""
            a an the our we its their your this that it there is are was were has have had been of for in on at to
            from with as and during across within which period dates total totals totalled totaled totalling
            totaling came comes amounted amounts stood stands reached recorded reported generated earned made
            booked posted counted measured registered saw showed shows figure result answer amount value
            company business""");

    private static final List<Map.Entry<String, Set<String>>> BARRED = List.of(
            Map.entry("a number or scale word", words("""
                    zero nil one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
                    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
                    thousand million billion trillion dozen lakh crore grand k m mm mn b bn half halved third fourth
                    fifth tenth double doubled triple tripled twice once times percent pct cent dollar euro pound usd
                    eur gbp first second single both several many few about around roughly nearly almost
                    approximately""")),
            Map.entry("a direction", words("""
                    up down rose rise risen rising fell fall fallen falling grew grow grown growing growth increase
                    increased increasing decrease decreased decreasing decline declined declining drop dropped gain
                    gained loss lost climbed jumped surged slipped shrank improved worsened higher lower highest
                    lowest more less fewer most least above below over under exceed exceeded beat missed better worse
                    best worst top bottom largest smallest biggest flat unchanged steady positive negative minus plus
                    ahead behind than""")),
            Map.entry("a yes, a no or a negation", words("""
                    yes no not never none nothing neither nor without cannot except excluding true false correct
                    incorrect indeed""")),
            Map.entry("a time of its own", words("""
                    january february march april may june july august september october november december jan feb mar
                    apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday
                    today yesterday tomorrow day week month quarter year daily weekly monthly quarterly yearly annual
                    annually ytd last next previous prior before after since until spring summer autumn winter""")));

    private static final Pattern OPEN_QUESTION = Pattern.compile(
            "(?i)\\s*+(?:what|which|who|how|show|list|give|total|average|count|sum|number)\\b[^?.;]*+[?.\\s]*+");
    private static final Pattern NUMERAL = Pattern.compile("\\p{N}");
    private static final Pattern SECOND_SENTENCE = Pattern.compile("[.!?;]\\s|\\R");
    private static final Pattern SYMBOL = Pattern.compile("[^A-Za-z ,:'{}-]|(?<![A-Za-z])['-]|-(?![A-Za-z])");
    private static final Pattern PLACEHOLDER =
            Pattern.compile("(?i:\\bover (?:the period (?:of |from )?)?\\{period})|\\{\\w++}");

    private final List<Metric> metrics;
    private final @Nullable Metric own;
    private final Set<String> asked;

    ModelWords(List<Metric> metrics, @Nullable Metric own, String question) {
        this.metrics = metrics;
        this.own = own;
        // To repeat the words of "Was it acceptable?" is to answer it.
        this.asked = own == null && OPEN_QUESTION.matcher(question).matches() ? Set.copyOf(stems(question)) : Set.of();
    }

    /** Why the draft may mislead, as the rest of "The model's sentence ...", or null. It never quotes a figure. */
    @Nullable
    String fault(String draft) {
        String text = PLACEHOLDER.matcher(draft.replaceFirst("\\.$", "")).replaceAll(",");
        if (NUMERAL.matcher(text).find()) {
            return "holds a digit";
        }
        if (SECOND_SENTENCE.matcher(text).find()) {
            return "is more than one sentence";
        }
        if (SYMBOL.matcher(text).find() || text.contains("{") || text.contains("}")) {
            return "holds markup, a symbol or a letter outside plain English";
        }
        if (text.toLowerCase(Locale.ROOT).contains("n't")) {
            return "holds a yes, a no or a negation";
        }
        if (own != null && own.unit() != null && repeatsUnit(draft, own.unit())) {
            return "repeats the figure's unit";
        }
        String rest = " " + String.join(" ", stems(text)) + " ";
        for (Name name : namesLongestFirst()) {
            if (rest.contains(name.phrase()) && !name.isOwn()) {
                return "names another metric, " + name.metric();
            }
            rest = rest.replace(name.phrase(), " , ");
        }
        return faultOfWords(stems(rest));
    }

    private @Nullable String faultOfWords(List<String> words) {
        for (Map.Entry<String, Set<String>> barred : BARRED) {
            if (words.stream().anyMatch(barred.getValue()::contains)) {
                return "holds " + barred.getKey();
            }
        }
        return words.stream().allMatch(word -> CONNECTING.contains(word) || asked.contains(word))
                ? null
                : "holds a word that may claim more than was checked";
    }

    private record Name(String phrase, String metric, boolean isOwn) {}

    /** The longest first, so that "average order value" is not taken for "orders". A shared alias is another's. */
    private List<Name> namesLongestFirst() {
        List<Name> names = new ArrayList<>();
        for (Metric metric : metrics) {
            boolean isOwn = own != null && own.name().equals(metric.name());
            Stream.concat(Stream.of(metric.name()), metric.aliases().stream())
                    .map(ModelWords::stems)
                    .filter(stems -> !stems.isEmpty())
                    .forEach(stems -> names.add(new Name(" " + String.join(" ", stems) + " ", metric.name(), isOwn)));
        }
        names.sort(
                Comparator.comparingInt((Name name) -> -name.phrase().length()).thenComparing(Name::isOwn));
        return names;
    }

    private static boolean repeatsUnit(String draft, String unit) {
        return draft.toLowerCase(Locale.ROOT).contains("{figure} " + unit.toLowerCase(Locale.ROOT));
    }

    private static Set<String> words(String list) {
        return Set.copyOf(stems(list));
    }

    /** Lower-case words without a plural or possessive ending. */
    private static List<String> stems(String text) {
        return Arrays.stream(text.toLowerCase(Locale.ROOT).replace("'s", "").split("[^\\p{L}\\p{N}]+", -1))
                .filter(word -> !word.isEmpty())
                .map(word -> word.length() > 3 && word.endsWith("s") ? word.substring(0, word.length() - 1) : word)
                .toList();
    }
}
