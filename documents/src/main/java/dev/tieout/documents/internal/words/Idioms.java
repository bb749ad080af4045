package dev.tieout.documents.internal.words;

import static dev.tieout.documents.internal.words.WordsInPlace.reads;

import dev.tieout.registry.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts the idioms and the ellipses of running text into the plain words that the rules for clauses know. */
public final class Idioms {
    /** The word for "a month" and "per month". */
    public static final String PER_MONTH = "permonth";

    public static final String PER_QUARTER = "perquarter";

    /** Follows a figure whose brackets are its sign: "a result of ($5k)". */
    public static final String BRACKETED = "bracketed";

    /** Stands for words that may only spell out the name beside them, or may narrow it. */
    public static final String LOOSE = "LOOSE";

    private static final Pattern ENDS_WITH_MARK = Pattern.compile("(.*)([(,;])\\s*");

    /** Other words for a name, which count where the registry has the name and not the words. */
    private static final List<OtherName> OTHER_NAMES = List.of(
            new OtherName("(?i)in the bank|(?:the |our )?bank balances?|balance at (?:the )?bank", "cash", ""),
            new OtherName("(?i)net working capital", "working capital", ""),
            new OtherName("(?i)(?:stock|share)holders['’]? (?:equity|funds)", "equity", ""),
            new OtherName(
                    "(?i)earnings before\\W+interest, tax(?:es|ation)?, depreciation,? and amorti[sz]ation",
                    "EBITDA",
                    ""),
            new OtherName("(?i)gross (?:debt|borrowings)", "debt", ""),
            new OtherName("United Kingdom", "UK", ""),
            new OtherName("United States", "US", ""),
            new OtherName(
                    "(?i)(?:customers|clients) (?:still )?owed?(?: us)?|we (?:are|were) owed", "receivables", " was"),
            new OtherName("(?i)(?:amounts? )?(?:owed by|due from) (?:customers|clients)|(?-i:A/?R)", "receivables", ""),
            new OtherName("(?i)we (?:still )?owe (?:our )?(?:suppliers|vendors)", "payables", " was"),
            new OtherName(
                    "(?i)(?:amounts? )?(?:owed|due) to (?:suppliers|vendors)|(?<!other |trade )creditors|(?-i:A/?P)",
                    "payables",
                    ""),
            new OtherName(
                    "(?i)(?<=the |our )bottom line(?! is)|net earnings|profit after tax|(?-i:N?PAT)", "net profit", ""),
            new OtherName(
                    "(?i)net cash(?: position)?(?= ?$| (?:of|at|was|is|stood|stands|rose|fell|grew|increased|decreased|improved)\\b)",
                    "net debt",
                    " loss"),
            new OtherName("(?i)(?<=a |the )deficit", "surplus", " loss"));

    /** @param rest what follows the name. "Loss" turns its sign */
    private record OtherName(Pattern words, String name, String rest) {
        OtherName(String words, String name, String rest) {
            this(Pattern.compile("\\b(?:" + words + ")\\b"), name, rest);
        }
    }

    private static final Map<String, String> SHORT_NAMES = Map.of(
            "rev",
            "revenue",
            "revs",
            "revenue",
            "turnover",
            "revenue",
            "hc",
            "headcount",
            "workforce",
            "headcount",
            "owe",
            "liabilities",
            "expenditure",
            "expenses",
            "outgoings",
            "expenses",
            "invoiced",
            "billings",
            "billed",
            "billings");
    private static final Map<String, String> COUNTRIES = Map.of(
            "british", "UK",
            "french", "France",
            "spanish", "Spain",
            "dutch", "Netherlands",
            "irish", "Ireland",
            "swiss", "Switzerland",
            "italian", "Italy",
            "canadian", "Canada",
            "chinese", "China");

    private final Tokenizer tokenizer;
    private final WordsInPlace inPlace;
    private final Counts counts;
    private final List<Metric> metrics;

    public Idioms(Tokenizer tokenizer, List<Metric> metrics) {
        this.tokenizer = tokenizer;
        this.metrics = metrics;
        this.inPlace = new WordsInPlace(metrics);
        this.counts = new Counts(tokenizer, metrics);
    }

    /** The tokens of words that stand between two figures. */
    public List<Token> tokens(String words) {
        if (tokenizer.isName(words.strip())) {
            // The router passes over a mark beside a name, but in "$5m revenue (+4%)" it ends the clause.
            Matcher marked = ENDS_WITH_MARK.matcher(words);
            if (marked.matches()) {
                return Stream.concat(tokens(marked.group(1)).stream(), Stream.of(Token.of(marked.group(2))))
                        .toList();
            }
            return tokenizer.of(words);
        }
        LongNames kept = tokenizer.longNames(words);
        String text = Phrases.plain(tokenizer.withMonthsNamed(words), kept);
        for (OtherName other : OTHER_NAMES) {
            if (other.words().matcher(text).results().anyMatch(found -> !tokenizer.isName(found.group()))
                    && tokenizer.isName(other.name())) {
                text = kept.replace(text, other.words(), other.name() + other.rest());
            }
        }
        return Stream.of(text.split(Phrases.APART))
                .flatMap(part -> tokenizer.of(part).stream())
                .toList();
    }

    /** A sentence's tokens, with what only the words around them can tell. */
    public List<Token> inSentence(List<Token> written) {
        List<Token> tokens = new UnitWords(metrics).removedFrom(counts.withNamesJoined(written));
        List<Token> read = new ArrayList<>();
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            Token next = index + 1 < tokens.size() ? tokens.get(index + 1) : Token.of("");
            if (token.is(Token.FIGURE) && next.is("→") && !WordsInPlace.leadsToChange(tokens, index + 1)) {
                read.add(Token.of("from"));
            }
            if (token.is("/") && index > 0 && tokens.get(index - 1).is(Token.METRIC) && next.is(Token.METRIC)) {
                read.addAll(List.of(Token.of("percent"), Token.of("of")));
                continue;
            }
            if (token.word().matches("invoiced|billed")
                    && next.is(Token.FIGURE)
                    && !reads(tokens, index + 2, Token.METRIC)
                    && name("billings").isEmpty()) {
                // The word stays, since what is invoiced may not all be revenue.
                read.add(token);
                name("revenue").ifPresent(revenue -> read.addAll(List.of(revenue, Token.of("of"))));
                continue;
            } else if (reads(tokens, index - 1, "having|it|we|and|but|VALUE", "lost", Token.FIGURE)
                    && !reads(tokens, index + 2, "of|to|on|from")) {
                read.addAll(List.of(Token.of("made"), Token.of("loss"), Token.of("of")));
                continue;
            }
            if (reads(tokens, index - 1, Token.PLAN, "of", Token.FIGURE)) {
                read.addAll(WordsInPlace.planAgain(tokens.subList(0, index)));
            }
            int place = index;
            String plain = inPlace.plainWord(tokens, index);
            if (plain == null) {
                read.add(counts.byUnit(tokens, index)
                        .or(() -> ordinal(token, next, read))
                        .or(() -> asRevenue(tokens, place))
                        .or(() -> otherName(token))
                        .orElse(token));
            } else if (!plain.isEmpty()) {
                read.add(Token.of(plain, token.is("through") ? "through" : plain));
            }
        }
        return Moods.marked(Pairs.named(read));
    }

    /** "Sales" may be the revenue or a department. This is the sentence with the other meaning, if it has such a word. */
    public Optional<List<Token>> withOtherMeaning(List<Token> tokens) {
        List<Token> other = tokens.stream().map(this::otherMeaning).toList();
        if (other.equals(tokens)) {
            other = IntStream.range(0, tokens.size())
                    .mapToObj(index -> otherSpan(tokens, index))
                    .toList();
        }
        return other.equals(tokens) ? Optional.empty() : Optional.of(other);
    }

    /** "Rose 5% over the first half" and "over the last twelve months" may say when, or against what. */
    private static Token otherSpan(List<Token> tokens, int index) {
        boolean through =
                tokens.get(index).typed().equals("through") && tokens.get(index).isTime();
        if (reads(tokens, index, "over", "the", Token.PERIOD)
                || (through && !tokens.get(index + 1).typed().matches(".*\\b\\d\\d?\\b.*"))) {
            return Token.of("during");
        }
        return reads(tokens, index - 2, "over", "the", Relative.TRAILING_YEAR.name())
                ? Relative.PRIOR_YEAR.token()
                : tokens.get(index);
    }

    private Token otherMeaning(Token token) {
        if (token.is(Token.METRIC) && !token.named().values().isEmpty() && !token.isAccount()) {
            return token.as(Token.VALUE);
        }
        return token.is(Token.VALUE) && token.typed().equalsIgnoreCase("sales")
                ? name("revenue").orElse(token)
                : token;
    }

    /** In "$5m in the first half and $6m in the second", the second is a half too. */
    private Optional<Token> ordinal(Token token, Token next, List<Token> earlier) {
        boolean alone = next.word().matches("|[,;()]|and|but|to|from|while|at|FIGURE") || ProseWords.isVerb(next);
        if (!token.word().matches(Phrases.ORDINAL) || !alone) {
            return Optional.empty();
        }
        return earlier.stream()
                .filter(time -> time.isTime() || time.is("period"))
                .flatMap(
                        time -> Stream.of("quarter", "half").filter(time.typed().toLowerCase(Locale.ROOT)::contains))
                .reduce((farther, nearer) -> nearer)
                .map(span -> tokenizer.of(token.word() + " " + span).get(0));
    }

    /** "Rev" and "German", where the registry knows only "revenue" and "Germany". */
    private Optional<Token> otherName(Token token) {
        String word = token.word();
        String known = SHORT_NAMES.getOrDefault(word, COUNTRIES.get(word));
        if (known != null) {
            return name(known);
        }
        if (!word.matches("\\p{Ll}{3,}an")) {
            return Optional.empty();
        }
        return Stream.of(word + "y", word.replaceFirst("n$", ""), word.replaceFirst("an$", ""))
                .flatMap(place -> name(place).stream())
                .filter(place -> place.is(Token.VALUE))
                .findFirst();
    }

    /** What a charity raises is its income, as a company's is not. "Of turnover" is no account, even where there is one. */
    private Optional<Token> asRevenue(List<Token> tokens, int index) {
        if (reads(tokens, index - 2, Token.FIGURE, "of", Token.VALUE)
                && tokens.get(index - 2).typed().endsWith("%")
                && tokens.get(index).typed().equalsIgnoreCase("turnover")) {
            return name("revenue");
        }
        if (reads(tokens, index - 3, Token.FIGURE, "of", "all|total|our", "spend(ing)?")
                || isAllSpending(tokens, index)) {
            return name("expenses");
        }
        boolean raised = reads(tokens, index - 1, Token.FIGURE, "raised")
                || reads(tokens, index - 1, "we|have|and|VALUE", "raised", Token.FIGURE);
        return raised ? name("income") : Optional.empty();
    }

    /** Beside the revenue, what was spent on nothing that is named is all of the expenses. */
    private boolean isAllSpending(List<Token> tokens, int index) {
        return reads(tokens, index, "spent", Token.FIGURE)
                && !reads(tokens, index + 2, "on|of|more|less")
                && tokens.stream().noneMatch(token -> token.is(Token.VALUE))
                && tokens.stream()
                        .filter(token -> token.is(Token.METRIC))
                        .map(token -> token.named().metrics())
                        .distinct()
                        .toList()
                        .equals(name("revenue")
                                .map(token -> List.of(token.named().metrics()))
                                .orElse(null));
    }

    private Optional<Token> name(String words) {
        return tokenizer.isName(words) ? Optional.of(tokenizer.of(words).get(0)) : Optional.empty();
    }
}
