package dev.tieout.documents.internal.words;

import dev.tieout.Mention;
import dev.tieout.registry.Metric;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts the idioms and the ellipses of running text into the plain words that the rules for clauses know. */
public final class Idioms {
    /** The word for "a month" and "per month". */
    public static final String PER_MONTH = "permonth";

    public static final String PER_QUARTER = "perquarter";

    /** Parts words that the router would take as one phrase. */
    private static final String APART = "\u001f";

    private static final String MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
    private static final String DAY = "(?:" + MONTH + " \\d{1,2},?|\\d{1,2} " + MONTH + ")";
    private static final String ORDINAL = "(?:first|second|third|fourth)";
    private static final Map<Pattern, String> PHRASES = phrases();

    /** Other words for a name, which count where the registry has the name and not the words. */
    private static final Map<Pattern, String> LONG_NAMES = Map.of(
            Pattern.compile("(?i)\\b(?:in the bank|(?:the |our )?bank balances?|balance at (?:the )?bank)\\b"), "cash",
            Pattern.compile("\\bUnited Kingdom\\b"), "UK",
            Pattern.compile("\\bUnited States\\b"), "US");

    private static final Set<String> PEOPLE = WordLists.words("people employees staff heads fte ftes colleagues");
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
    private final List<Metric> metrics;

    public Idioms(Tokenizer tokenizer, List<Metric> metrics) {
        this.tokenizer = tokenizer;
        this.metrics = metrics;
    }

    private static Map<Pattern, String> phrases() {
        Map<Pattern, String> all = new LinkedHashMap<>();
        BiConsumer<String, String> add = (written, plain) ->
                all.put(Pattern.compile("(?i)(?<![\\p{L}\\d])(?:" + written + ")(?!\\p{L})"), plain);
        all.put(Pattern.compile("[\\s\\p{Z}]+"), " ");
        all.put(Pattern.compile("^ ?\\d+(?:\\.\\d+)+ "), "");
        all.put(Pattern.compile("[▲↑⬆]"), " up ");
        all.put(Pattern.compile("[▼↓⬇]"), " down ");
        all.put(Pattern.compile("->|[→➔⇒]"), " → ");
        addTimes(add);
        add.accept("as well as|together with|along with|alongside|coupled with|combined with", "and");
        add.accept("(?:made up|consist(?:s|ed|ing)|comprised|composed) of|split between|broken down as", "including");
        add.accept("(?:made|makes?|making) up|account(?:s|ed|ing)? for", "represented");
        add.accept("attributable to|(?:as )?(?:a|the) result of|on the back of|explained by|reflect(?:s|ed)", "due to");
        add.accept("for the first time|as (?:expected|planned|anticipated|forecast|a result)|on the other hand", "");
        add.accept("(?:an? )?(?:new |record |all[ -]time )+(?:high|low|record|peak)(?: of)?|a total of", "");
        add.accept("(?:thanks to|helped by) you(?:r support)?|of course|after all|in (?:absolute|dollar) terms", "");
        add.accept("cash (?:in the bank|at bank(?: and in hand)?|[oi]n hand)", "cash");
        add.accept("full[ -]time[ -]equivalents?(?: employees| staff)?|team members", "employees");
        add.accept("(?:just |a little |slightly )?(?:shy|short) of(?= $)", "under");
        add.accept("north of|upwards of|in excess of|(?:past|passed|crossed|surpassed)(?= $)", "over");
        add.accept("(?:only|a further|an additional|the (?:other|remaining|balance of))(?= $)|the other way", "");
        add.accept("(?:\\w+ )?will (?:recall|remember|see|note|know|be aware)(?: that)?", "");
        add.accept("than (?:(?:we|was|were|had|been|originally) )+(budgeted|planned|forecast)", "than $1");
        add.accept("number of (?:employees|staff|people)|(?:employee|staff) (?:numbers|count)", "workforce");
        add.accept("net (?=movement|change|increase|decrease|rise|fall|reduction)(\\w+)", "$1");
        add.accept(
                "(?:more than |nearly |almost |about |less than )?(?:double|twice|triple|\\w+ times|half) the(?= $)",
                "versus");
        add.accept(
                "((?:over|under)-?spend|variance|shortfall) (?:against|to|versus|vs\\.?) (?:the )?(budget|plan|forecast) of",
                "$2 $1 of");
        add.accept(
                "(?:arose|arises|came|comes|lay|lies) (?:mainly|mostly|largely|primarily|principally|chiefly) (?:in|from)|arose (?:in|from)",
                "due to");
        add.accept("(?:turned into|became) an? (?=(?:\\w+ )?(?:profit|loss) of)(\\w+)", "but now a $1");
        add.accept("took in", "had revenue of");
        add.accept("paid out", "spent");

        return all;
    }

    private static void addTimes(BiConsumer<String, String> add) {
        add.accept("(period|year|quarter)s(?= end)|(?<=year |corresponding |same |comparable )(period)s", "$1$2");
        add.accept("(" + ORDINAL + ") and (" + ORDINAL + ") (quarter|hal)(?:s|ves|f)?", "$1 $3_ and $2 $3_");
        add.accept("hal_", "half");
        add.accept("quarter_|(?<=first |second |third |fourth )quarters", "quarter");
        add.accept(
                "three[ -]and[ -](six|nine)[ -]months?(?: period)? (ended " + DAY + " 20\\d\\d)",
                "three months $2 and $1 months $2");
        add.accept(
                "((?:(?:\\w+ months|quarter|year) ended )?" + DAY + "|[QH]\\d|" + ORDINAL
                        + " (?:quarter|half) of) (20\\d\\d),? and (20\\d\\d)",
                "$1 $2 and $1 $3");

        add.accept("first (?:six|6) months(?! of (?:fiscal |fy ?)?\\d)", "first half");

        add.accept(
                "(" + ORDINAL + " (?:quarter|half)|[QH]\\d) of (?=(?:the )?(?:last|prior|previous))(\\w+)",
                "$1" + APART + "$2");
        add.accept("between (" + MONTH + "|Q\\d) and (" + MONTH + "|Q\\d)", "from $1 to $2");
        add.accept("(" + ORDINAL + " quarter) of (?:the|this) year", "$1");
        add.accept("last (" + MONTH + ")(?<=ry|ch|il|ay|ne|ly|st|er)", "in $1" + APART + "last year");
        add.accept("(since|through|until|before|after)(?= )", "$1" + APART);
        add.accept("(the (?:quarter|month|period)) before", "prior $1");
        add.accept("prior the", "prior");
        add.accept("today|at present", "now");
        add.accept("\\w+ months in(?:to the year|(?=,))|^after \\w+ months(?: of the year)?(?=,)", "year to date");
        add.accept("(?:trailing|rolling|last)[ -](?:twelve|12)[ -]month", "LTM");
        add.accept("(?:a|per|each) (month|quarter)(?! (?:ago|earlier|before|of|in which))", "per$1");
    }

    /** The tokens of words that stand between two figures. */
    public List<Token> tokens(String words) {
        if (tokenizer.isName(words.strip())) {
            return tokenizer.of(words);
        }
        String text = words;
        for (Map.Entry<Pattern, String> phrase : PHRASES.entrySet()) {
            text = phrase.getKey().matcher(text).replaceAll(phrase.getValue());
        }
        for (Map.Entry<Pattern, String> name : LONG_NAMES.entrySet()) {
            text = name.getKey()
                    .matcher(text)
                    .replaceAll(found -> tokenizer.isName(name.getValue()) && !tokenizer.isName(found.group())
                            ? name.getValue()
                            : found.group());
        }
        return Stream.of(text.split(APART))
                .flatMap(part -> tokenizer.of(part).stream())
                .toList();
    }

    /** A sentence's tokens, with what only the words around them can tell. */
    public List<Token> inSentence(List<Token> tokens) {
        List<Token> read = new ArrayList<>();
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            Token next = index + 1 < tokens.size() ? tokens.get(index + 1) : Token.of("");
            if (token.is(Token.FIGURE) && next.is("→")) {
                read.add(Token.of("from"));
            }
            if (token.is("/") && index > 0 && tokens.get(index - 1).is(Token.METRIC) && next.is(Token.METRIC)) {
                read.addAll(List.of(Token.of("percent"), Token.of("of")));
                continue;
            }
            read.add(
                    token.is("→")
                            ? Token.of("to")
                            : counted(tokens, index)
                                    .or(() -> ordinal(token, next, read))
                                    .or(() -> otherName(token))
                                    .orElse(token));
        }
        return read;
    }

    /** "Sales" may be the revenue or a department. This is the sentence with the other meaning, if it has such a word. */
    public Optional<List<Token>> withOtherMeaning(List<Token> tokens) {
        List<Token> other = tokens.stream().map(this::otherMeaning).toList();
        return other.equals(tokens) ? Optional.empty() : Optional.of(other);
    }

    private Token otherMeaning(Token token) {
        if (token.is(Token.METRIC) && !token.named().values().isEmpty()) {
            return token.as(Token.VALUE);
        }
        return token.is(Token.VALUE) && token.typed().equalsIgnoreCase("sales")
                ? name("revenue").orElse(token)
                : token;
    }

    /** In "$5m in the first half and $6m in the second", the second is a half too. */
    private Optional<Token> ordinal(Token token, Token next, List<Token> earlier) {
        boolean alone = next.word().matches("|[,;)]|and|but|to|from|while|at|FIGURE") || ProseWords.isVerb(next);
        if (!token.word().matches(ORDINAL) || !alone) {
            return Optional.empty();
        }
        return earlier.stream()
                .filter(Token::isTime)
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

    private Optional<Token> name(String words) {
        return tokenizer.isName(words) ? Optional.of(tokenizer.of(words).get(0)) : Optional.empty();
    }

    /** "75 people" and "a team of 75" are the metric that is counted in employees, even where People is an account. */
    private Optional<Token> counted(List<Token> tokens, int index) {
        String noun = tokens.get(index).typed().toLowerCase(Locale.ROOT);
        boolean follows = tokens.subList(0, index).stream()
                .filter(token -> !token.word().matches("full|time|more|fewer"))
                .reduce((farther, nearer) -> nearer)
                .filter(Idioms::isCount)
                .isPresent();
        boolean team = noun.equals("team")
                && tokens.subList(index, tokens.size()).stream()
                        .filter(token -> token.is(Token.FIGURE))
                        .limit(1)
                        .anyMatch(Idioms::isCount);
        if (tokens.get(index).is(Token.METRIC) || !(follows || team)) {
            return Optional.empty();
        }
        List<String> names = metrics.stream()
                .filter(metric -> metric.unit() != null && metric.currency().isEmpty())
                .filter(metric -> Words.singular(noun).equalsIgnoreCase(Words.singular(String.valueOf(metric.unit())))
                        || ((team || PEOPLE.contains(noun)) && PEOPLE.contains(metric.unit())))
                .map(Metric::name)
                .toList();
        Mention mention = new Mention(noun, names, List.of(), Map.of(), List.of(), List.of(), false);
        return names.isEmpty() ? Optional.empty() : Optional.of(Token.of(mention));
    }

    private static boolean isCount(Token token) {
        Printed figure = token.figure();
        return figure != null && figure.unit().isEmpty();
    }
}
