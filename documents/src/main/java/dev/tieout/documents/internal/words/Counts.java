package dev.tieout.documents.internal.words;

import static dev.tieout.documents.internal.words.WordsInPlace.reads;

import dev.tieout.Mention;
import dev.tieout.registry.Metric;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the metric of a count, from the noun after it and the verb before it. */
record Counts(Tokenizer tokenizer, List<Metric> metrics) {
    private static final Set<String> PEOPLE = WordLists.words("people employees staff heads fte ftes colleagues");
    private static final int MOST_NOUNS = 3;
    private static final int LETTERS_OF_A_STEM = 5;

    /** "Billed 300 hours" is the hours billed, and "admitted 102 residents" may be the admissions. */
    List<Token> withNamesJoined(List<Token> tokens) {
        List<Token> read = new ArrayList<>(tokens);
        for (int figure = read.size() - 2; figure > 0; figure--) {
            int verb = figure > 1 && read.get(figure - 1).in(WordLists.ABOUT) ? figure - 2 : figure - 1;
            Token word = read.get(verb);
            if (WordsInPlace.isCount(read.get(figure)) && (ProseWords.isVerb(word) || Actors.isNoun(word))) {
                join(read, verb, figure);
            }
        }
        return read;
    }

    private void join(List<Token> read, int verb, int figure) {
        String done = read.get(verb).typed();
        int count = (int) read.stream()
                .skip(figure + 1L)
                .limit(MOST_NOUNS)
                .takeWhile(token -> Actors.isNoun(token) || token.is("new"))
                .count();
        if (count == 0) {
            return;
        }
        List<Token> nouns = read.subList(figure + 1, figure + 1 + count);
        String things = nouns.stream().map(Token::typed).collect(Collectors.joining(" "));
        Optional<Token> named = count(Stream.of(things + " " + done, done + " " + things));
        Optional<Token> name = named.or(() -> count(nounsOf(done))
                .filter(any -> ProseWords.isLong(read.get(figure).typed())));
        if (name.isEmpty()) {
            return;
        }
        nouns.clear();
        nouns.addAll(named.isPresent() ? List.of(name.get()) : List.of(name.get(), Token.of(Idioms.LOOSE, things)));
        // The verb of a balance may give its level, or what was added to it.
        if (name.get().among(metrics).noneMatch(metric -> metric.kind() == Metric.Kind.BALANCE)) {
            read.set(verb, Token.of("had"));
        }
    }

    /** "Shipments" of "shipped", "completions" of "completed" and "admissions" of "admitted". */
    private static Stream<String> nounsOf(String verb) {
        String stem = verb.replaceFirst("ed$", "");
        return stem.equals(verb)
                ? Stream.empty()
                : Stream.of(stem, stem.replaceFirst("(.)\\1$", "$1"), stem.replaceFirst("tt$", "ss"))
                        .distinct()
                        .flatMap(one -> Stream.of("ments", "ements", "ions", "ations", "ies")
                                .map(one::concat));
    }

    private Optional<Token> count(Stream<String> names) {
        return names.filter(tokenizer::isName)
                .map(name -> tokenizer.of(name).get(0))
                .filter(name -> name.is(Token.METRIC)
                        && name.among(metrics)
                                .allMatch(metric -> metric.currency().isEmpty()))
                .findFirst();
    }

    /** "75 people" and "a team of 75" are the metric that is counted in employees, even where People is an account. */
    Optional<Token> byUnit(List<Token> tokens, int index) {
        String noun = tokens.get(index).typed().toLowerCase(Locale.ROOT);
        boolean follows = tokens.subList(0, index).stream()
                .filter(token -> !token.word().matches("full|time|more|fewer"))
                .reduce((farther, nearer) -> nearer)
                .filter(WordsInPlace::isCount)
                .isPresent();
        boolean team = noun.equals("team")
                && tokens.subList(index, tokens.size()).stream()
                        .filter(token -> token.is(Token.FIGURE))
                        .limit(1)
                        .anyMatch(WordsInPlace::isCount)
                && IntStream.range(index, tokens.size())
                        .noneMatch(place -> reads(tokens, place, Token.FIGURE, Token.METRIC));
        if (tokens.get(index).is(Token.METRIC) || !(follows || team)) {
            return Optional.empty();
        }
        List<String> names = metrics.stream()
                .filter(metric -> metric.unit() != null && metric.currency().isEmpty())
                .filter(metric ->
                        metrics.stream().noneMatch(other -> other.plans().containsValue(metric.name())))
                .filter(metric -> Words.singular(noun).equalsIgnoreCase(Words.singular(String.valueOf(metric.unit())))
                        || ((team || PEOPLE.contains(noun))
                                && (PEOPLE.contains(metric.name())
                                        || PEOPLE.contains(
                                                String.valueOf(metric.unit()).toLowerCase(Locale.ROOT)))))
                .map(Metric::name)
                .toList();
        Mention mention = new Mention(
                noun, echoed(names, tokens.subList(0, index)), List.of(), Map.of(), List.of(), List.of(), false);
        return names.isEmpty() ? Optional.empty() : Optional.of(Token.of(mention));
    }

    /** Of the metrics in ounces, "production of 400 ounces" is the gold produced. */
    private static List<String> echoed(List<String> names, List<Token> before) {
        Set<String> stems = IntStream.iterate(before.size() - 1, index -> index >= 0, index -> index - 1)
                .mapToObj(before::get)
                .takeWhile(token -> !token.word().matches("[,;]|and|but|while"))
                .map(token -> stem(token.word()))
                .collect(Collectors.toSet());
        List<String> echoed = names.stream()
                .filter(name -> Stream.of(name.split("_"))
                        .filter(word -> !names.stream().allMatch(other -> other.contains(word)))
                        .anyMatch(word -> stems.contains(stem(word))))
                .toList();
        return echoed.isEmpty() ? names : echoed;
    }

    private static String stem(String word) {
        return word.substring(0, Math.min(word.length(), LETTERS_OF_A_STEM));
    }
}
