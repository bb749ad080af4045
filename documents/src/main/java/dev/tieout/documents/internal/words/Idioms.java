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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the idioms and the ellipses of running text into the plain words that the rules for clauses know. */
public final class Idioms {
    /** The word for "a month" and "per month". */
    public static final String PER_MONTH = "permonth";

    public static final String PER_QUARTER = "perquarter";

    /** Follows a figure whose brackets are its sign: "a result of ($5k)". */
    public static final String BRACKETED = "bracketed";

    /** Parts words that the router would take as one phrase. */
    private static final String APART = "\u001f";

    private static final Pattern ENDS_WITH_MARK = Pattern.compile("(.*)([(,;])\\s*");

    private static final String MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
    private static final String DAY = "(?:" + MONTH + " \\d{1,2},?|\\d{1,2} " + MONTH + ")";
    private static final String ORDINAL = "(?:first|second|third|fourth)";
    private static final String IMPERATIVE = "increase|grow|raise|lift|reduce|cut|hold|keep|take|get|bring|improve";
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
        all.put(Pattern.compile("[▲↑⬆🔺]"), " up ");
        all.put(Pattern.compile("[▼↓⬇🔻]"), " down ");
        all.put(Pattern.compile("->|[→➔⇒]"), " → ");
        all.put(Pattern.compile("[\\p{So}\\x{FE0F}\\x{200D}]"), " ");
        all.put(Pattern.compile("^ (?:F|\\(F\\))(?=[.,;)]| ?$| to | vs?\\b| against )"), " favourable");
        all.put(Pattern.compile("^ (?:[AU]|\\([AU]\\))(?=[.,;)]| ?$| to | vs?\\b| against )"), " adverse");
        addTimes(add);
        add.accept("other than|not (?:including|counting)|exclusive of", "excluding");
        add.accept("(?<=^|, )((?:\\p{L}+ ){1,2})(?:aside|apart|excluded|excepted)(?=,)", "excluding $1");
        add.accept("(we (?:still )?)owed", "$1owe");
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
        add.accept("north of|upwards of|in excess of|(?:past|passed|crossed|surpassed|broke)(?: the)?(?= $)", "over");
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
                "(?:arose|arises|came|comes|lay|lies) (?:mainly|mostly|largely|primarily|principally|chiefly) (?:in|from)|arose from",
                "due to");
        add.accept("(?:turned into|became) an? (?=(?:\\w+ )?(?:profit|loss) of)(\\w+)", "but now a $1");
        add.accept("took in|turned over", "had revenue of");
        add.accept("(?:came|comes?|coming) in(?= (?:$|\\p{L}+ at ))", "was");
        add.accept("a (?:shade|touch|whisker|fraction|tad|hair|notch)(?! of)", "slightly");
        add.accept("^ ?(?:of|in|from) (higher|lower|increased|reduced)", "$1");
        add.accept("paid out", "spent");
        add.accept("put on", "added");
        add.accept("arose in", "in");
        add.accept("(?:gross profit|GP) percentage", "gross margin");
        add.accept(
                "(?:is|are) (?:set|due|going|scheduled|poised|on course) to(?= (?:be|reach|rise|fall|grow|hit|exceed|\\w+ (?:to|by) $))",
                "will");
        add.accept("(?:is|are) (?:planning|budgeting)", "expect");
        add.accept("can(?! (?:now )?(?:report|confirm|say|announce|see|be seen))", "could");
        add.accept("(?:previously|originally) (?:reported|stated)", "restated");
        add.accept("^ (?:an?|per) (?:year|annum)(?! (?:ago|earlier|before|later|on))", " annualised");
        add.accept("to the good", "favourable");
        add.accept(
                "(?:approved|agreed) (?=budget|plan)(\\w+)|(?<=staff |employees |people )(?:in post|on the payroll)",
                "$1");
        add.accept("(?:little|barely|hardly|scarcely) changed|no change", "unchanged");
        add.accept("market (?:share|growth|average)|share (?:price|of (?:the )?(?:market|wallet|voice))", "industry");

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
        add.accept("last (" + MONTH + ")(?<=ry|ch|il|ay|ne|ly|st|er)", "$1" + APART + "last year");
        add.accept("(since|through|until|before|after)(?= )", "$1" + APART);
        add.accept("(the (?:quarter|month|period)) before", "prior $1");
        add.accept("prior the", "prior");
        add.accept("today|at present", "now");
        add.accept("under review|(?:start|finish|end) to (?:the (?:year|quarter|half)|[QH]\\d)(?: 20\\d\\d)?", "");
        add.accept("turn of the year", "start of the year");
        add.accept("(?:over|in) the past year|over (?:twelve|12) months", "over the last twelve months");
        add.accept(
                "(?:comparative|comparable|corresponding) (?:period|quarter|half|month)(?! (?:of|in|last|an?|one|ended|20))",
                "prior year");
        add.accept("\\w+ months in(?:to the year|(?=,))|^after \\w+ months(?: of the year)?(?=,)", "year to date");
        add.accept("(?:trailing|rolling|last)[ -](?:twelve|12)[ -]month", "LTM");
        add.accept("(?:a|per|each) (month|quarter)(?! (?:ago|earlier|before|of|in which))", "per$1");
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
            String plain = plainWord(tokens, index);
            if (plain == null) {
                read.add(counted(tokens, index)
                        .or(() -> ordinal(token, next, read))
                        .or(() -> otherName(token))
                        .orElse(token));
            } else if (!plain.isEmpty()) {
                read.add(Token.of(plain));
            }
        }
        return read;
    }

    /** What a token stands for in its place: empty for nothing, and null for itself. */
    private @Nullable String plainWord(List<Token> tokens, int index) {
        String lead = "of|was|were|is|to|from|at|:";
        if (reads(tokens, index - 1, lead, "\\(", Token.FIGURE, "\\)")) {
            return "";
        } else if (reads(tokens, index - 3, lead, "\\(", Token.FIGURE, "\\)")) {
            return BRACKETED;
        } else if (reads(tokens, index - 1, "FIGURE|,", "less|minus|plus", "METRIC|VALUE", "of", Token.FIGURE)) {
            return ",";
        } else if (reads(tokens, index - 1, Token.FIGURE, "/", Token.FIGURE, ".+")
                && WordLists.direction(tokens.get(index + 2)) != 0) {
            return "or";
        } else if (index == 0 && reads(tokens, 0, IMPERATIVE, "METRIC|VALUE", "to|by|at|above|below|under|over")) {
            return "will";
        } else if (reads(tokens, index, "the", Token.FIGURE, "mark")) {
            return "";
        } else if (reads(tokens, index, "exit", Token.METRIC) && isBalance(tokens.get(index + 1))) {
            return "";
        } else if (reads(tokens, index, "net", "new", Token.METRIC) && isBalance(tokens.get(index + 2))) {
            return "change";
        } else if (reads(tokens, index - 1, "net", "new", Token.METRIC) && isBalance(tokens.get(index + 1))) {
            return "in";
        } else if (reads(tokens, index, "savings?", "of", Token.FIGURE, "against|vs|v|versus|on|to", Token.PLAN)) {
            return "underspend";
        }
        return tokens.get(index).is("→") ? "to" : null;
    }

    private boolean isBalance(Token token) {
        return metrics.stream()
                .filter(metric -> token.named().metrics().contains(metric.name()))
                .allMatch(metric -> metric.kind() == Metric.Kind.BALANCE);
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
        if (reads(tokens, index, "over", "the", Token.PERIOD)) {
            return Token.of("during");
        }
        return reads(tokens, index - 2, "over", "the", Relative.TRAILING_YEAR.name())
                ? Relative.PRIOR_YEAR.token()
                : tokens.get(index);
    }

    /** Whether the tokens from an index on match these patterns, one each. */
    private static boolean reads(List<Token> tokens, int from, String... words) {
        return from >= 0
                && from + words.length <= tokens.size()
                && IntStream.range(0, words.length)
                        .allMatch(place -> tokens.get(from + place).word().matches(words[place]));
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
