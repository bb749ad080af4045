package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Tokenizer;
import dev.tieout.internal.question.time.CalendarView;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a question with as few of the warehouse's values as its words allow: none, its metrics' dimensions', or all. */
final class RequestReader {
    private static final int LONGEST_NAME = 8;
    private static final int MOST_PHRASES = 400;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}\\p{M}]+");
    private static final Rule PLAIN = Rule.of("METRIC|PLAN|much|many|please|versus|against|compared|with|make|made|did"
            + "|during|end|ended|months|since|tell|give|whats|top|bottom|-");
    private static final Rule GROUPED = Rule.of("(?<=by|per|each|COUNT) DIM (?! COUNT)");
    /** Nouns that are empty in most questions, and a value in some warehouses. */
    private static final Rule NOUN = Rule.of(
            "platform|business|company|group|consolidated|actual|actuals|balance|net|opening|closing|average|monthly|annual|level|result|results|report|performance");

    /** "Staff costs" may be an account. */
    private static final Rule TWO_METRICS = Rule.of("METRIC METRIC");

    private static final Rule TWO_NAMES = Rule.of("FILTER FILTER");

    private final Registry registry;
    private final Vocabulary vocabulary;
    private final CalendarView calendar;
    private final Lexicon names;

    RequestReader(Registry registry, Vocabulary vocabulary, CalendarView calendar) {
        this.registry = registry;
        this.vocabulary = vocabulary;
        this.calendar = calendar;
        this.names = new Lexicon(registry, vocabulary);
    }

    Lexicon everyValue() {
        return names.withValues(registry.dimensions());
    }

    /** @param implied the metrics that a flag or the last question gives, for words that name none */
    Request read(String text, List<String> implied) {
        List<Term> terms = Tokenizer.terms(text);
        Parse bare = NameReader.read(terms, registry, names);
        List<String> named = bare.tagged(Tag.METRIC).stream()
                .flatMap(term -> term.names().stream())
                .toList();
        List<Metric> metrics =
                MetricKinds.named(registry, named.isEmpty() ? implied : named).toList();
        if (!bare.has(TWO_METRICS) && IntStream.range(0, bare.size()).allMatch(index -> isPlain(bare, index))) {
            return read(bare, names, metrics);
        }
        List<Dimension> own = metrics.isEmpty()
                ? registry.dimensions()
                : metrics.stream()
                        .flatMap(metric -> vocabulary.dimensionsOf(metric).stream())
                        .distinct()
                        .toList();
        Lexicon lexicon = names.withValues(own);
        Parse tagged = NameReader.read(terms, registry, lexicon);
        boolean doubtful = IntStream.range(0, tagged.size()).anyMatch(index -> mayBeAValue(tagged, index));
        Request request = read(tagged, lexicon, metrics);
        boolean settled = request.isUnderstood() && !request.parse().has(TWO_NAMES);
        if (settled && !doubtful) {
            return request;
        }
        for (Dimension dimension : settled ? List.<Dimension>of() : own) {
            if (vocabulary.values(dimension).isEmpty()) {
                lexicon = lexicon.withFound(dimension, vocabulary.find(dimension, phrases(text, request)));
            }
        }
        Parse found = NameReader.read(terms, registry, lexicon);
        boolean plain = IntStream.range(0, found.size()).noneMatch(index -> mayBeAValue(found, index));
        Request second = read(found, lexicon, metrics);
        if (plain && second.isUnderstood()) {
            return second;
        }
        Lexicon all = lexicon.withValues(registry.dimensions());
        return read(NameReader.read(terms, registry, all), all, metrics);
    }

    private Request read(Parse parse, Lexicon lexicon, List<Metric> metrics) {
        return Request.read(parse, metrics, new Reworder(registry, lexicon), vocabulary, calendar);
    }

    private static boolean isPlain(Parse parse, int index) {
        String word = parse.word(index);
        return (NameReader.isGrammar(word) || PLAIN.matches(word) || parse.hasAt(GROUPED, index))
                && !mayBeAValue(parse, index);
    }

    /** A code, a name in the middle of a sentence, or a noun that is no part of the grammar. */
    private static boolean mayBeAValue(Parse parse, int index) {
        Term term = parse.terms().get(index);
        boolean dated = term.word().matches("fy|cy|" + Rule.MONTHS)
                && (parse.word(index + 1).matches("'?\\d+.*")
                        || parse.word(index - 1).matches("in|during"));
        boolean name = term.typed().matches(index == 0 ? "\\p{Lu}{2,3}" : "\\p{Lu}\\p{L}*");
        return term.meaning() == null && ((name && !dated) || NOUN.matches(term.word()));
    }

    /** The runs of words, as typed, that hold one which was not understood or was taken for a value. */
    private static List<String> phrases(String text, Request request) {
        Set<String> open = request.parse().terms().stream()
                .filter(term -> !term.used() || term.is(Tag.FILTER))
                .flatMap(term -> WORD.matcher(term.typed()).results().map(MatchResult::group))
                .collect(Collectors.toSet());
        List<MatchResult> words = WORD.matcher(text).results().toList();
        List<String> phrases = new ArrayList<>();
        for (int first = 0; first < words.size(); first++) {
            boolean holds = false;
            for (int last = first; last < Math.min(words.size(), first + LONGEST_NAME); last++) {
                holds |= open.contains(words.get(last).group());
                String phrase =
                        text.substring(words.get(first).start(), words.get(last).end());
                if (holds) {
                    // A name may end in a mark that is no part of a word, as "Acme Inc." and "Acme (UK)" do.
                    Stream.of("", ".", ")").forEach(mark -> phrases.add(phrase.replace('’', '\'') + mark));
                }
            }
        }
        return phrases.stream().distinct().limit(MOST_PHRASES).toList();
    }
}
