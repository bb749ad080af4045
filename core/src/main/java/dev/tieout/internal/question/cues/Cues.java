package dev.tieout.internal.question.cues;

import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a question's words mean to the checks, read once.
 *
 * @param free the words, with a blank for each that only spells a value which the query filters on
 * @param counted the index of each thing that is counted: the plural after "how many", "number of" and the like
 * @param averagedOver the index of each thing that is averaged over: "per order", "average order value"
 */
public record Cues(Words words, Words free, Set<Cue> found, List<Integer> counted, List<Integer> averagedOver) {
    public static final Cues NONE = new Cues(Words.of(""), Words.of(""), Set.of(), List.of(), List.of());

    private static final int LONGEST_PHRASE = 5;
    private static final Pattern LACKING_ONE = Pattern.compile("without an?|.* (?:no|blank|missing|empty)");
    private static final Pattern HAVING_ONE = Pattern.compile("(?:have|has|had|with|carry|carried) an?");
    private static final Map<String, String> CURRENCIES = Map.of(
            "dollars",
            "USD",
            "usd",
            "USD",
            "euros",
            "EUR",
            "eur",
            "EUR",
            "pounds",
            "GBP",
            "sterling",
            "GBP",
            "gbp",
            "GBP");
    private static final Pattern WANTED_IN =
            Pattern.compile("(?<!not |than |except |excluding )\\b(?:many|in|to|into) (?:us )?(?:"
                    + String.join("|", CURRENCIES.keySet()) + ")\\b(?! (?:or|and)\\b)");
    private static final Set<String> COUNTS_OF =
            Set.of("number", "count", "percentage", "percent", "share", "fraction", "proportion", "%");
    private static final Set<String> ENDS_A_PHRASE = Set.of(
            "", "in", "on", "for", "from", "by", "with", "and", "or", "during", "last", "this", "over", "across", "at",
            "of", "to", "per", "that", "was", "were", "is", "are", "did", "do", "does", "had", "have", "has", "each");
    private static final Set<String> SIZES = Set.of("value", "size", "total", "amount", "worth", "spend");
    private static final Set<String> LEADS_TO_A_VALUE = Set.of("for", "in", "from", "among");

    private static final Set<String> PASSIVE = Set.of("were", "are", "been", "got");
    private static final Set<String> BEFORE_ONE = Set.of("of", "in", "on", "does", "did");
    private static final Pattern PAST_OR_NUMBER = Pattern.compile(".*ed|\\d.*");
    private static final Set<String> COUNT_WORDS = Set.of("count", "cnt", "number", "num", "n", "total", "of");

    private static final Pattern PERIOD = Pattern.compile(
            Placeholders.expand(
                    "(?<!\\d )\\b(?:(MONTH)(?: (20\\d\\d)|(?= (?:(?:and|in|vs|versus|MONTH) )*(20\\d\\d)))|(?<=\\b(?:in|for|and|vs|versus|of) )(20\\d\\d)(?! \\d))\\b"));
    private static final Pattern RANGE = Pattern.compile(
            Placeholders.expand(
                    "\\b(?:since|before|after|until|till|between|from|through|(?<!next |compared |relative )to|except|excluding|not in) TIME\\b|\\b(?:fiscal|financial|fy\\d*|ytd|ttm|ltm|ended|ending|half|(?<!each |by |per |many )UNIT)\\b|\\d(?:st|nd|rd|th)? MONTH\\b|\\bMONTH \\d\\d?\\b"));

    /** Reads a question beside the values that its query filters on. In "the Growth plan", growth is then no cue. */
    public static Cues of(String question, Collection<String> values) {
        Words words = Words.of(question);
        List<String> written = new ArrayList<>(words.written());
        for (String text : values) {
            Words value = Words.of(text);
            List<Integer> places = placesOf(value, words);
            if (places.size() == 1 && !value.holds(PERIOD)) {
                Collections.fill(written.subList(places.get(0), places.get(0) + value.size()), "_");
            }
        }
        Words free = new Words(written, written.stream().map(Words::singular).toList());
        Set<Cue> found =
                Arrays.stream(Cue.values()).filter(cue -> cue.isIn(free)).collect(Collectors.toSet());
        return new Cues(words, free, found, counted(words), averagedOver(words));
    }

    private static List<Integer> placesOf(Words phrase, Words words) {
        return IntStream.range(0, words.size())
                .filter(index -> words.has(phrase, index))
                .boxed()
                .toList();
    }

    /** Whether it asks for something computed from a measure, such as a share or a figure after tax. */
    public boolean derivesAFigure() {
        return has(Cue.RATIO) || has(Cue.ADJUSTED);
    }

    /** The currency that the answer is wanted in, as in "how many euros" or "in USD", if it names only one. */
    public Optional<String> currency() {
        List<String> codes = IntStream.range(0, words.size())
                .filter(index -> CURRENCIES.containsKey(words.at(index)))
                .mapToObj(index -> CURRENCIES.get(words.at(index)))
                .distinct()
                .toList();
        return codes.size() == 1 && words.holds(WANTED_IN) ? Optional.of(codes.get(0)) : Optional.empty();
    }

    /** What it says about the statuses of some rows, given the names of their table and of one of them. */
    public StatusWords statuses(
            Collection<String> statuses, Collection<String> counted, String column, List<String> subjects) {
        return StatusWords.in(
                free,
                statuses,
                counted,
                column,
                stemsOf(Stream.concat(subjects.stream(), Stream.of(column)).toList()));
    }

    /**
     * Each way in which the question speaks of a value, in any form of its words.
     *
     * @param related the names of the value's table and column, and the other values that go with it
     */
    public Set<Mention> mentionsOf(String value, List<String> related) {
        List<String> said = words.written().stream().map(StatusWords::root).toList();
        List<String> roots =
                Words.ofName(value).written().stream().map(StatusWords::root).toList();
        Set<String> between = stemsOf(related);
        return IntStream.rangeClosed(0, said.size() - roots.size())
                .filter(index -> !roots.isEmpty()
                        && said.subList(index, index + roots.size()).equals(roots))
                .mapToObj(index -> Mention.of(
                        words,
                        index,
                        index + roots.size(),
                        other -> between.contains(words.stems().get(other))))
                .collect(Collectors.toSet());
    }

    public boolean excludes(String value, List<String> related) {
        return mentionsOf(value, related).equals(Set.of(Mention.EXCLUDED));
    }

    /** Whether it asks only for rows with a value in a column: "invoices that have a PO number other than TRIAL". */
    public boolean requiresValueIn(String column) {
        return placesOf(Words.ofName(column), words).stream()
                        .anyMatch(index -> has(Cue.EXCLUSION)
                                && LACKING_ONE
                                        .matcher(words.at(index - 2) + " " + words.at(index - 1))
                                        .matches())
                || placesOf(Words.ofName(column), words).stream()
                        .anyMatch(index -> HAVING_ONE
                                        .matcher(words.at(index - 2) + " " + words.at(index - 1))
                                        .matches()
                                && !Cue.EXCLUSION.isIn(new Words(
                                        words.written().subList(0, index),
                                        words.stems().subList(0, index))));
    }

    private static Set<String> stemsOf(List<String> names) {
        return names.stream()
                .flatMap(name -> Words.ofName(name).stems().stream())
                .collect(Collectors.toSet());
    }

    /** The months, quarters and years that it lists side by side, each with its year. None where it gives a range. */
    public List<String> listedPeriods() {
        return words.holds(RANGE)
                ? List.of()
                : PERIOD.matcher(String.join(" ", words.written()))
                        .results()
                        .map(period ->
                                period.group(3) == null ? period.group() : period.group() + " " + period.group(3))
                        .distinct()
                        .toList();
    }

    public boolean has(Cue cue) {
        return found.contains(cue);
    }

    public boolean hasAny(Cue... cues) {
        return Arrays.stream(cues).anyMatch(found::contains);
    }

    private static List<Integer> counted(Words words) {

        List<Integer> heads = new ArrayList<>();
        for (int index = 0; index < words.size(); index++) {
            String word = words.at(index);
            if (word.equals("many")
                    || word.equals("most")
                    || word.equals("fewest")
                    || (word.equals("count") && index == 0)
                    || (word.equals("of") && COUNTS_OF.contains(words.at(index - 1)))) {
                pluralsFrom(words, index + 1, heads);
            } else if (index > 0 && (word.equals("count") || word.equals("counts"))) {
                heads.add(index - 1);
            }
        }
        return heads;
    }

    /** As "deleted" does in "how many deleted journals" and in "how many journals of May were deleted". */
    public boolean describesWhatIsCounted(String word) {
        return !counted.isEmpty()
                && !derivesAFigure()
                && !has(Cue.EXCLUSION)
                && IntStream.range(0, free.size())
                        .filter(index -> StatusWords.root(free.at(index)).equals(StatusWords.root(word)))
                        .anyMatch(index -> counted.contains(index + 1)
                                || (index > counted.get(0) && PASSIVE.contains(words.at(index - 1))));
    }

    /** Those of the counted things that a column is named for, as {@code order_count} is for orders. */
    public List<Integer> countedIn(String column) {
        List<String> stems = Words.ofName(column).stems().stream()
                .filter(stem -> !COUNT_WORDS.contains(stem))
                .toList();
        return counted().stream()
                .filter(head -> stems.equals(List.of(words.stems().get(head))))
                .toList();
    }

    private static void pluralsFrom(Words words, int start, List<Integer> heads) {
        for (int index = start; index < start + LONGEST_PHRASE && !ENDS_A_PHRASE.contains(words.at(index)); index++) {
            if (words.isPlural(index)) {
                // In "sales orders" the second plural is the thing, but in "the number of orders rises" it is a verb.
                int next = index + 1;
                boolean goesOn = !ENDS_A_PHRASE.contains(words.at(next)) && words.isPlural(next);
                if (goesOn && words.at(start - 1).equals("many")) {
                    continue;
                }
                heads.addAll(goesOn ? List.of(index, next) : List.of(index));
                if (words.at(index + 1).equals("and")) {
                    pluralsFrom(words, index + 2, heads);
                }
                return;
            }
        }
    }

    private static List<Integer> averagedOver(Words words) {

        List<Integer> heads = new ArrayList<>();
        for (int index = 0; index < words.size(); index++) {
            String word = words.at(index);
            boolean average = word.equals("average") || word.equals("mean") || word.equals("typical");
            boolean each = word.equals("per")
                    || ((word.equals("a") || word.equals("an")) && BEFORE_ONE.contains(words.at(index - 1)));
            if (!average && !each) {
                continue;
            }
            int head = index + 1;
            while (!ENDS_A_PHRASE.contains(words.at(head + 1))
                    && !SIZES.contains(words.at(head + 1))
                    && !PAST_OR_NUMBER.matcher(words.at(head + 1)).matches()) {
                head++;
            }
            if (head < words.size() && head - index <= 2) {
                heads.add(head);
            }
        }
        return heads;
    }

    /** Whether one of the words is the last of a name such as {@code order_line}. */
    public boolean names(List<Integer> heads, String name) {
        List<String> stems = heads.isEmpty() ? List.of() : Words.ofName(name).stems();
        return !stems.isEmpty()
                && heads.stream().anyMatch(head -> words.stems().get(head).equals(stems.get(stems.size() - 1)));
    }

    /** A value may be an everyday word, so it counts only as in "for theft" or "the North region". */
    public boolean asksFor(Words value, String dimension) {
        return placesOf(value, words).stream()
                .anyMatch(index -> LEADS_TO_A_VALUE.contains(words.at(index - 1))
                        || words.has(Words.ofName(dimension), index + value.size()));
    }
}
