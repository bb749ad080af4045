package dev.tieout.documents.internal.words;

import dev.tieout.Gate;
import dev.tieout.Mention;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts a label or a sentence into tokens. The router finds the names and dates, and the rest is a report's own words. */
public final class Tokenizer {
    private static final String MONTH = WordLists.MONTH;
    private static final String MONTH_END = "(?:apr|jun|sep|nov)[a-z]* 30|(?:jan|mar|may|jul|aug|oct|dec)[a-z]* 31";
    private static final String STATEMENT = "(?:income|cash ?flow|operating) statements?|balance sheets?|p ?& ?l"
            + "|profit (?:and|&|or) loss(?: account| statement)?|statements? of (?:operations|income|activities|financial position|cash ?flows?)"
            + "|income (?:and|&) expenditure";
    private static final int AROUND = 40;
    private static final Map<Pattern, String> SPELLINGS = spellings();
    private static final List<String> KINDS = Stream.concat(
                    Stream.of(Token.STATEMENT, Token.UNITS),
                    Stream.of(Relative.values()).map(Relative::name))
            .toList();
    private static final Pattern OWN_WORDS = Pattern.compile("(?i)(?<!\\p{L})(?:(" + STATEMENT + ")|(" + Units.WRITTEN
            + ")|"
            + Stream.of(Relative.values()).map(each -> "(" + each.wording + ")").collect(Collectors.joining("|"))
            + ")(?![\\p{L}\\d])|[;:()\\[\\]]|[—–](?= )|—");
    private static final Pattern OF_A_PROFIT = Pattern.compile("(?i)\\b(operating|gross|net) (loss(?:es)?|margin)\\b");
    private static final Pattern CODE = Pattern.compile("(\\p{Lu}{2})(?: ?\\(.*\\))?");
    private static final Set<String> RANGE = WordLists.words("to through - until");
    private static final Map<String, Relative> UNITS_OF_TIME = Map.of(
            "quarter", Relative.QUARTER, "month", Relative.MONTH, "half", Relative.HALF, "year", Relative.THIS_YEAR);
    private static final Map<String, String> PLAN_WORDS = Map.of(
            "budget",
            "budget",
            "budgeted",
            "budget",
            "bud",
            "budget",
            "bgt",
            "budget",
            "plan",
            "plan",
            "planned",
            "plan",
            "forecast",
            "forecast",
            "fcst",
            "forecast",
            "target",
            "target");

    /** Usual names of a statement's lines. They count where the registry knows only the plain one. */
    private static final Map<Pattern, List<String>> OTHER_NAMES = Map.of(
            Pattern.compile("\\bG[MP](?= ?\\(?%)|\\bGP margin|(?i:\\bgross profit margin)|\\bGM\\b"),
            List.of("gross margin"),
            Pattern.compile("\\bGP\\b(?! ?\\(?%| margin)"),
            List.of("gross profit"),
            Pattern.compile("\\bC[Oo]S\\b"),
            List.of("cost of sales"),
            Pattern.compile(
                    "(?i)\\bcash (?:(?:and|&) (?:cash )?equivalents|position|(?:on|in) hand|(?:in|at) (?:the )?bank(?: and in hand)?)\\b|^bank balances?\\b"),
            List.of("cash"),
            Pattern.compile(
                    "(?i)(?<=(?:%|percentage) (?:of )?(?:total )?)(?:income|(?:net )?sales)\\b|\\brevs?\\b\\.?"),
            List.of("revenue"),
            Pattern.compile("^(?:Total )?[Hh]eads$|^Team size$|\\bHC\\b"),
            List.of("headcount"),
            Pattern.compile("(?i)(?<=^total |^)expenditures?$"),
            List.of("expenses"),
            Pattern.compile(
                    "(?i)\\b(?:(?:income|profit|earnings) from operations|net (?:operating|ordinary) (?:income|profit)|operating result|trading profit)\\b"),
            List.of("operating profit", "operating income"));

    private final Names names;
    private final LabelMap map;
    private final LabelSpellings shorthand;
    private final Glosses glosses;
    private final Set<String> plans;
    private final Map<String, List<Token>> read = new HashMap<>();

    public Tokenizer(Gate gate, LabelMap map, NearNames near) {
        this.names = new Names(Mention.reader(gate), near);
        this.map = map;
        this.shorthand = new LabelSpellings(gate.registry().calendar(), this::isName);
        this.glosses = new Glosses(gate.registry(), this::of);
        this.plans = gate.registry().metrics().stream()
                .flatMap(metric -> metric.plans().keySet().stream())
                .collect(Collectors.toSet());
    }

    private static Map<Pattern, String> spellings() {
        Map<Pattern, String> all = new LinkedHashMap<>();
        BiConsumer<String, String> add = (written, plain) -> all.put(Pattern.compile(written), plain);
        add.accept("[\\s\\p{Z}]+", " ");
        add.accept(Units.TIMES_A_THOUSAND, "$1 thousands $2");
        add.accept("(?i)(?<=\\bper )(10{0,2})[,. ]000\\b", "$1000");
        add.accept("\\((\\p{L}+)\\) ?/ ?(\\p{L}+)", "$2/($1)");
        add.accept("(?i)\\b(?:b/f(?:wd)?|brought forward)\\b", "opening");
        add.accept("(?i)\\b(?:c/f(?:wd)?|carried forward)\\b", "closing");
        add.accept("(?i)\\(note \\w{1,3}\\)|[¹²³*†‡]|\\(\\d\\)$|\\[\\^?\\d{1,2}]| ?/? ?\\((?:loss|deficit)\\)", "");
        // "On December 15" is a day. From 20 on, the number may be the pack's year.
        add.accept("(?i)\\b(on|at|as of) ((?:" + MONTH + ")[a-z]{0,6}) (1?\\d)\\b(?![-,.:/] ?\\d| \\d|%)", "$1 $3 $2");
        // "Jun 26" is a month of 2026, but "June 30" is the month's last day.
        add.accept(
                "(?i)(?<![\\d/-])(?<!\\d )\\b(?!" + MONTH_END + ")((?:" + MONTH
                        + ")[a-z]{0,6})(?:[-'’]| ['’]| (?=[23]\\d(?:$| [a-z])))(\\d\\d)\\b(?![-,] ?\\d)",
                "$1 20$2");
        add.accept("\\b([QH]\\d) F((?:20)?\\d\\d)\\b", "$1 FY$2");
        add.accept("\\b((?:20|FY ?)\\d\\d|FY ?20\\d\\d) ?A\\b(?! ?/)", "$1 actual");
        add.accept("\\b((?:20|FY ?)\\d\\d|FY ?20\\d\\d) ?B\\b(?! ?/)", "$1 budget");
        add.accept("\\b((?:20|FY ?)\\d\\d|FY ?20\\d\\d) ?[FE]\\b(?! ?/)", "$1 forecast");
        add.accept("(?<!\\d)(?<!\\d[ -]|\\d\\w\\w |of )\\b(May|MAY)\\b(?![ '’-]{0,2}\\d)", "month of May");
        add.accept("(?i)\\b(\\d{1,2})M[ /-]?(20\\d\\d|FY ?\\d\\d)", "first $1 months of $2");
        add.accept("(?i)\\b(three|six|nine|twelve|[369]|12)[ -]month period\\b", "$1 months");
        add.accept("(?i)\\bhalf[ -]year (ended|ending|to)\\b", "six months $1");
        add.accept("(?i)\\b(quarter|year|month) to (?=\\d|" + MONTH + ")", "$1 ended ");
        add.accept("(?i)\\b(?:fiscal|financial) (year|quarter) (ended|ending)", "$1 $2");
        add.accept(
                "(?i)(?<!second |first )\\b(?:half|mid)[ -]year (review|report|results|update),? (20\\d\\d)$",
                "H1 $2 $1");
        add.accept("(?i)\\b(?<!last |prior |previous )(?:fiscal|financial) year[ -]end\\b", "year end");
        add.accept("(?i)\\b(?:the |last )?balance date\\b", "the year end");
        add.accept("(?i)\\bhalf[ -]year\\b", "half");
        add.accept("(?i)\\bannual (?=budget|bud\\b|plan|forecast|fcst)", "full year ");
        add.accept(
                "(?i)\\b(?:same|corresponding|comparable|equivalent) (?:period|quarter|month|half) (?:of|in)(?= 20)",
                "");
        add.accept("(?i)\\b(?:year[ -](?:on|over)[ -]year|yoy|y/y)\\b", "vs prior year");
        add.accept("(?i)\\b(?:quarter[ -](?:on|over)[ -]quarter|qoq|q/q)\\b", "vs prior quarter");
        add.accept("(?i)\\b(?:month[ -](?:on|over)[ -]month|mom|m/m)\\b", "vs prior month");
        add.accept("(?i)\\bsequential(?:ly)?\\b", "vs prior period");
        add.accept("(?i)\\bF ?/ ?\\(?[UA]\\b\\)?|\\bB ?/ ?\\(?W\\b\\)?", "favourable");
        add.accept("(?i)\\b(?:per|each|every) (quarter|month|year)\\b", "by $1");
        add.accept("(?i)\\b(over|under)-?spen[dt]\\b", "$1spend vs budget");
        add.accept("\\+ ?/ ?[-−–]", "change");
        // Those who report on the whole business are not the Finance department.
        add.accept(
                "(?i)\\bfinance (?:(?:and|&) \\w+ )?(?:director|manager|officer|controller|committee)|\\b(?:head|director|VP|president),? (?:of )?finance\\b",
                "CFO");
        add.accept("(?i)\\b(?:company|group)[ -]wide\\b|\\bas a whole\\b", "overall");
        return all;
    }

    /** The tokens of a text with no figures in it. */
    public List<Token> of(String text) {
        List<Token> tokens = read.get(text);
        if (tokens == null) {
            tokens = tokenize(text);
            read.put(text, tokens);
        }
        return tokens;
    }

    /** The tokens of a title, a row or a column. The user's map comes before any shorthand. */
    public List<Token> ofLabel(String text) {
        List<Token> tokens = of(isMapped(text) ? text : shorthand.plain(glosses.removedFrom(text)));
        // With its only word dropped, a row "OR" would be read as the total.
        Matcher code = CODE.matcher(text.strip());
        return code.matches()
                        && !isMapped(text)
                        && !tokens.isEmpty()
                        && tokens.get(0).in(WordLists.FILLER)
                ? Stream.concat(
                                Stream.of(Token.code(code.group(1))),
                                tokens.stream().skip(1))
                        .toList()
                : tokens;
    }

    /** The labels that it has read as a name which they only resemble. */
    public List<NearNames.Near> near() {
        return names.near().found();
    }

    public boolean isMapped(String text) {
        return !map.apply(text, this::longNames).equals(text);
    }

    /** Whether the words are one name and no more, as "Store 12" may be. */
    public boolean isName(String words) {
        List<Token> tokens = names(words);
        return tokens.size() == 1 && tokens.get(0).isName();
    }

    /** Whether the digits are part of a name, as in "16-19 funding". */
    public boolean isInAName(Printed figure) {
        if (!figure.words().matches("\\d+")) {
            return figure.words().matches("\\p{L}+\\d+") && isName(figure.words());
        }
        String text = figure.text().words();
        String before = text.substring(Math.max(0, figure.start() - AROUND), figure.start());
        String around = before + text.substring(figure.start(), Math.min(text.length(), figure.end() + AROUND));
        int at = squeezed(before).length();
        return names(around).stream()
                .filter(Token::isName)
                .map(name -> squeezed(name.typed()))
                .filter(name -> !name.matches("\\d*"))
                .anyMatch(name -> squeezed(around).lastIndexOf(name, at) > Math.max(-1, at - name.length()));
    }

    private static String squeezed(String words) {
        return words.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]", "");
    }

    String withMonthsNamed(String text) {
        return shorthand.withMonthsNamed(text);
    }

    LongNames longNames(String text) {
        return new LongNames(
                Stream.concat(names(text).stream().filter(Token::isName).map(Token::typed), map.labelsIn(text))
                        .filter(name -> name.contains(" "))
                        .toList());
    }

    private List<Token> tokenize(String written) {
        String text = map.apply(written, this::longNames).strip();
        if (isName(text)) {
            return names(text);
        }
        LongNames kept = longNames(text);
        for (Map.Entry<Pattern, String> spelling : SPELLINGS.entrySet()) {
            text = kept.replace(text, spelling.getKey(), spelling.getValue());
        }
        for (Map.Entry<Pattern, List<String>> other : OTHER_NAMES.entrySet()) {
            text = other.getKey()
                    .matcher(text)
                    .replaceAll(found -> Stream.concat(Stream.of(found.group()), other.getValue().stream())
                            .filter(name -> isName(name) && names(name).get(0).is(Token.METRIC))
                            .findFirst()
                            .orElse(found.group()));
        }
        List<Token> tokens = new ArrayList<>();
        text = OF_A_PROFIT.matcher(text).replaceAll(this::withProfit);
        int at = 0;
        for (MatchResult own : OWN_WORDS.matcher(text).results().toList()) {
            if (own.group().length() > 1 && kept.areCutBy(own, text)) {
                continue;
            }
            tokens.addAll(names(text.substring(at, own.start())));
            tokens.add(IntStream.range(0, KINDS.size())
                    .filter(kind -> own.group(kind + 1) != null)
                    .mapToObj(kind -> Token.of(KINDS.get(kind), own.group()))
                    .findFirst()
                    .orElse(Token.of(
                            own.group().replace('[', '(').replace(']', ')').replaceAll("[—–]", "-"))));
            at = own.end();
        }
        tokens.addAll(names(text.substring(at)));
        return joined(tokens);
    }

    /** An operating loss and an operating margin are figures of the operating profit, unless they are metrics. */
    private String withProfit(MatchResult found) {
        String kind = found.group(2).equalsIgnoreCase("margin") ? " margin" : " loss";
        return Stream.of(" profit", " income")
                .map(profit -> found.group(1) + profit)
                .filter(name -> !isName(found.group()) && isName(name))
                .map(name -> name + kind)
                .findFirst()
                .orElse(found.group());
    }

    private List<Token> names(String text) {
        return names.in(text);
    }

    private List<Token> joined(List<Token> tokens) {
        List<Token> joined = new ArrayList<>();
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            String before = index == 0 ? "" : tokens.get(index - 1).word();
            if (token.is(Token.PERIOD)
                    && index + 2 < tokens.size()
                    && tokens.get(index + 1).in(RANGE)
                    && tokens.get(index + 2).is(Token.PERIOD)
                    // A dash between a year and a part of one makes no range.
                    && !(token.isYear()
                            && tokens.get(index + 1).is("-")
                            && !tokens.get(index + 2).isYear())) {
                Token last = tokens.get(index + 2);
                // "2024/25 to March" is that year as far as its March.
                boolean toDate = token.isYear() && last.named().yearless();
                String range = token.typed() + " to " + last.typed();
                joined.addAll(
                        toDate
                                ? List.of(token, Relative.YEAR_TO_DATE.token(), last)
                                : List.of(new Token(Token.PERIOD, range, token.mention(), last.mention(), null)));
                index += 2;
            } else if (PLAN_WORDS.containsKey(token.word()) || plans.contains(token.word())) {
                joined.add(Token.of(Token.PLAN, plan(token.word())));
            } else if (token.is("loss") && before.equals(Token.METRIC)) {
                joined.add(token.as(Token.LOSS));
            } else if (UNITS_OF_TIME.containsKey(token.word())) {
                boolean breakdown =
                        List.of("by", "per", "each", "every", "next").contains(before);
                joined.add(
                        breakdown
                                ? token.as("period")
                                : Token.of(
                                        UNITS_OF_TIME.get(token.word()).name(),
                                        (before.equals("the") ? "the " : "") + token.typed()));
            } else {
                joined.add(token);
            }
        }
        return List.copyOf(joined);
    }

    /** Where the registry has one plan, "plan" is that one. Beside a forecast, it is the budget. */
    private String plan(String word) {
        String name = plans.contains(word) ? word : PLAN_WORDS.getOrDefault(word, word);
        if (name.equals("plan") && plans.equals(Set.of("budget", "forecast"))) {
            return "budget";
        }
        return name.equals("plan") && plans.size() == 1 ? plans.iterator().next() : name;
    }
}
