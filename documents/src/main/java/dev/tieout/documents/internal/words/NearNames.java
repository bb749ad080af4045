package dev.tieout.documents.internal.words;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads unknown words as the one name of the registry that they resemble. Only their figures can show that this is right. */
public final class NearNames {
    private static final int MOST_WORDS = 5;

    /**
     * Some words and the name that they were read as.
     *
     * @param label the words, in the form in which they are compared
     */
    public record Near(List<String> label, String name, Token token) {
        /** Whether the text has the label, and not the name itself. */
        public boolean standsIn(String text) {
            List<String> words = Resemblance.words(text);
            List<String> own = Resemblance.words(name);
            return Collections.indexOfSubList(words, label) >= 0
                    && (own.size() <= label.size() || Collections.indexOfSubList(words, own) < 0);
        }

        private boolean isPartOfAMetric() {
            return token.is(Token.METRIC) && Resemblance.of(label, Resemblance.words(name)) == Resemblance.PART;
        }

        public String reading() {
            return "Read with '" + token.typed() + "' as " + name + ".";
        }
    }

    private final Map<String, List<String>> names = new LinkedHashMap<>();
    private final Set<String> unknown;
    private final Predicate<List<String>> allowed;
    private final Map<List<String>, Optional<Near>> found = new LinkedHashMap<>();

    /**
     * @param names the registry's
     * @param unknown the words that kept figures from being placed, as their tokens have them
     */
    public NearNames(List<String> names, Set<String> unknown) {
        this(names, unknown, any -> true);
    }

    private NearNames(List<String> names, Set<String> unknown, Predicate<List<String>> allowed) {
        names.forEach(name -> this.names.put(name, Resemblance.words(name)));
        this.unknown = unknown;
        this.allowed = allowed;
    }

    public static NearNames none() {
        return new NearNames(List.of(), Set.of());
    }

    /** Those that have been read so far. */
    public List<Near> found() {
        return found.values().stream().flatMap(Optional::stream).toList();
    }

    public NearNames only(List<Near> kept) {
        Set<List<String>> labels = kept.stream().map(Near::label).collect(Collectors.toSet());
        return new NearNames(List.copyOf(names.keySet()), unknown, labels::contains);
    }

    /** The longest run of words around each unknown one comes first, so that "Adj. EBITDA" is not read as EBITDA. */
    List<Token> replace(List<Token> tokens, Function<String, List<Token>> exact) {
        if (tokens.stream().noneMatch(token -> token.in(unknown))) {
            return tokens;
        }
        List<Token> read = new ArrayList<>(tokens);
        for (int size = MOST_WORDS; size > 0; size--) {
            for (int start = 0; start + size <= read.size(); start++) {
                List<Token> run = read.subList(start, start + size);
                String typed = typed(run);
                boolean ofTotal = start > 0 && read.get(start - 1).in(WordLists.TOTAL);
                Optional<Near> near = mayBeAName(run)
                        ? found.computeIfAbsent(Resemblance.words(typed), label -> near(label, run, exact))
                        : Optional.empty();
                // "Total liabilities" are more than the financial liabilities.
                if (near.isPresent() && !(ofTotal && near.get().isPartOfAMetric())) {
                    run.clear();
                    run.add(near.get().token().typedAs(typed));
                }
            }
        }
        return read;
    }

    private boolean mayBeAName(List<Token> run) {
        Token last = run.get(run.size() - 1);
        // "Earnings before" goes on to say which earnings.
        boolean isCutShort = run.size() > 1 && last.in(WordLists.RESTRICTING);
        return !isCutShort
                && run.stream().anyMatch(token -> token.in(unknown))
                && run.stream().noneMatch(token -> token.is(Token.PERIOD))
                && !Resemblance.words(run.get(0).typed()).isEmpty()
                && !Resemblance.words(last.typed()).isEmpty();
    }

    /** "Other opex" is also tried as "other operating expenses". */
    private Optional<Near> near(List<String> label, List<Token> run, Function<String, List<Token>> exact) {
        if (!allowed.test(label)) {
            return Optional.empty();
        }
        String inFull = run.stream()
                .map(token -> token.is(Token.METRIC) ? token.named().metrics().get(0) : token.typed())
                .collect(Collectors.joining(" "));
        return Stream.of(label, Resemblance.words(inFull))
                .distinct()
                .flatMap(words -> nearest(words, exact).stream())
                .findFirst()
                .map(name -> new Near(label, name.typed(), name.typedAs(typed(run))));
    }

    private static String typed(List<Token> run) {
        return run.stream().map(Token::typed).collect(Collectors.joining(" "));
    }

    /** Empty unless one name alone is the nearest. */
    private Optional<Token> nearest(List<String> label, Function<String, List<Token>> exact) {
        Map<Resemblance, List<String>> ranked = new EnumMap<>(Resemblance.class);
        names.forEach((name, words) -> ranked.computeIfAbsent(Resemblance.of(label, words), any -> new ArrayList<>())
                .add(name));
        ranked.remove(Resemblance.NONE);
        Map<Object, Token> meant = new HashMap<>();
        for (String name : ranked.values().stream().findFirst().orElse(List.of())) {
            List<Token> tokens = exact.apply(name.replace('_', ' '));
            if (tokens.size() != 1 || !tokens.get(0).isName() || Resemblance.losesMeaning(label, name)) {
                return Optional.empty();
            }
            Token token = tokens.get(0);
            meant.putIfAbsent(
                    token.is(Token.METRIC)
                            ? token.named().metrics()
                            : token.named().values(),
                    token);
            if (meant.size() > 1) {
                return Optional.empty();
            }
        }
        return meant.values().stream().findFirst();
    }
}
