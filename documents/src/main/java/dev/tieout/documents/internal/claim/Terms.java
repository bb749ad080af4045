package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Units;
import dev.tieout.documents.internal.words.WordLists;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the words of a row, a column, a title or a part of a sentence say of a figure. */
final class Terms {
    private static final Set<String> LEADS_TO_BASE = WordLists.words("to on from over since");
    private static final Set<String> ENDING = WordLists.words("end ended ending");
    private static final Set<String> OPENING = WordLists.words("opening beginning start started began entered");
    private static final Set<String> COST = WordLists.words("cost costs expense expenses spend spending expenditure");
    static final Set<String> AVERAGE = WordLists.words("average mean avg");
    static final Set<String> MONEY = WordLists.words("value values amount");
    static final Set<String> NUMBER = WordLists.words("number numbers count no # unit units");
    private static final Set<String> WRITTEN = WordLists.words("prepared printed issued approved presented published");
    private static final Set<String> GROUP = WordLists.words("group consolidated worldwide overall");

    final List<Token> metrics = new ArrayList<>();
    final List<Token> values = new ArrayList<>();
    final List<Token> excluded = new ArrayList<>();
    final List<String> dimensions = new ArrayList<>();
    final List<Token> time = new ArrayList<>();
    final List<Token> baseTime = new ArrayList<>();
    final List<Token> unknown = new ArrayList<>();
    /** Words that say nothing alone, but may beside a name: "pack" in "Pack sales", and "value" in "Order value". */
    final List<Token> passedOver = new ArrayList<>();

    Units units = Units.NONE;

    @Nullable
    String plan;

    @Nullable
    String basePlan;

    @Nullable
    Comparison comparison;

    /** The metric or the plan that the figure is a percentage of. */
    @Nullable
    Token percentOf;

    boolean actual;

    /** Whether a title is of expectations alone. */
    boolean expected;

    /** Whether a title joins expectations to something else, as "Cash and next steps" does. */
    boolean partlyExpected;

    /** Whether it is the title of a whole document. */
    boolean ofDocument;

    /** Whether a title is of an earlier period alone, as "Prior-year comparatives" is. */
    boolean movesBack;

    boolean percent;
    boolean share;
    boolean margin;
    boolean total;
    boolean whole;
    /** Whether it is the whole of the business, and not only of what its table shows. */
    boolean group;

    boolean average;
    /** 1 for a monthly average, 3 for a quarterly one, and else 0. */
    int monthsOfAverage;

    boolean cumulative;

    /** The statements that it names, in lower case. */
    String statement = "";
    /** 1 for "Debit", -1 for "Credit", and else 0. */
    int debit;

    boolean closing;
    boolean opening;
    boolean loss;
    boolean cost;

    /** Whether a comparison has a word such as "adverse", which is mostly said against a plan. */
    boolean suggestsPlan;

    /** Whether values of one dimension are to be added, as in "UK and Germany". */
    boolean listed;

    /** Whether a word such as "adjusted" stands beside a name. */
    boolean restricted;

    static Terms ofLabel(List<Token> tokens) {
        Terms terms = new Terms();
        boolean inBase = false;
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            Token before = index == 0 ? Token.of("") : tokens.get(index - 1);
            Token next = index + 1 < tokens.size() ? tokens.get(index + 1) : Token.of("");
            if (token.in(WordLists.VERSUS) || (terms.comparison != null && token.in(LEADS_TO_BASE))) {
                inBase = true;
                terms.comparison = Objects.requireNonNullElse(terms.comparison, Comparison.VARIANCE);
            } else if (token.isTime() && !before.is("of") && inBase && terms.continuesBase(token, before)) {
                terms.baseTime.add(token);
            } else if (token.isTime() && terms.percent && before.is("of") && next.is(Token.PLAN)) {
                terms.baseTime.add(token);
                terms.percentOf = next;
                index++;
            } else if (Relative.isEarlier(token) && terms.percent && before.is("of") && next.is("")) {
                terms.baseTime.add(token);
                terms.percentOf = token;
            } else if (before.is("/") && token.is(Token.METRIC) && terms.isOverRevenue(token)) {
                terms.percent = true;
                terms.percentOf = token;
            } else if (token.is(Token.PLAN) && inBase) {
                terms.basePlan = token.typed();
            } else if ((terms.percent || terms.share)
                    && (token.is(Token.METRIC) || token.is(Token.PLAN))
                    && (before.is("of")
                            || (before.in(WordLists.TOTAL) && terms.share)
                            || (before.is("percent") && next.is("")))) {
                terms.percentOf = token;
            } else if ((terms.percent || terms.share) && (token.in(WordLists.TOTAL) || token.in(WordLists.WHOLE))) {
                terms.share = true;
            } else if (!terms.compare(token, index == 0 && !next.is("/") && !next.is("(")) && !terms.add(token)) {
                terms.addOther(token, before, next);
            }
        }
        IntStream.range(0, tokens.size())
                .filter(index -> tokens.get(index).is(Token.PERIOD) && datesMeeting(tokens, index))
                .forEach(index -> terms.time.remove(tokens.get(index)));
        terms.settleBase();
        terms.settleCost(false);
        return terms;
    }

    /** "The July board meeting" and "prepared in July" are not the period reported on, unless no other can be. */
    private static boolean datesMeeting(List<Token> tokens, int index) {
        boolean hasOther =
                tokens.stream().filter(token -> token.is(Token.PERIOD)).count() > 1;
        return tokens.stream().skip(index + 1L).limit(2).anyMatch(token -> token.is("meeting"))
                ? hasOther || Periods.isYearless(tokens.get(index))
                : hasOther
                        && tokens.subList(Math.max(0, index - 2), index).stream()
                                .anyMatch(token -> token.in(WRITTEN));
    }

    /** "Opex / revenue" is a percentage, and "Revenue / headcount" is not. */
    private boolean isOverRevenue(Token divisor) {
        return (UsualNames.isRevenue(divisor.typed())
                        || divisor.named().metrics().stream().anyMatch(UsualNames::isRevenue))
                && !metrics.isEmpty()
                && divisor.named().metrics().stream().noneMatch(metricNames()::contains);
    }

    /** In "vs budget, YTD June" the base is complete, and the period is the figure's own. */
    private boolean continuesBase(Token time, Token before) {
        if (Relative.isEarlier(time) || before.in(WordLists.VERSUS) || before.is("and")) {
            return true;
        }
        if (baseTime.isEmpty()) {
            return basePlan == null && !actual;
        }
        return this.time.stream().anyMatch(token -> token.is(Token.PERIOD))
                || !before.word().matches("[,;:-]|for|the|at");
    }

    /** The first word of "Over/(under)" says what a positive figure means. */
    private boolean compare(Token token, boolean opens) {
        Comparison named = Comparison.of(token);
        suggestsPlan |= token.in(WordLists.AGAINST_A_PLAN);
        if (token.in(WordLists.VARIANCE) || token.is("growth")) {
            boolean change = token.word().matches("ch.*|movement|growth");
            comparison = Objects.requireNonNullElse(comparison, change ? Comparison.CHANGE : Comparison.VARIANCE);
            return true;
        }
        if (named == null || (opens && token.is("less"))) {
            return false;
        }
        if (comparison == null || comparison == Comparison.VARIANCE || comparison == Comparison.CHANGE) {
            comparison = token.is("increase") ? Comparison.CHANGE : named;
        }
        return true;
    }

    /** Takes a name, a period, a plan or units. False for any other word. */
    boolean add(Token token) {
        if (token.isTime()) {
            time.add(token);
            return true;
        }
        switch (token.word()) {
            case Token.METRIC -> metrics.add(token);
            case Token.VALUE -> values.add(token);
            case Token.DIMENSION -> dimensions.addAll(token.named().dimensions());
            case Token.PLAN -> plan = token.typed();
            case Token.LOSS -> loss = true;
            case Token.UNITS -> {
                Units said = Units.in(token.typed());
                units = new Units(
                        said.currency().isEmpty() ? units.currency() : said.currency(),
                        Math.max(said.power(), units.power()));
            }
            default -> {
                total |= token.in(WordLists.TOTAL);
                whole |= token.in(WordLists.WHOLE);
                group |= token.in(GROUP);
                opening |= token.in(OPENING);
                statement += token.is(Token.STATEMENT) ? token.typed().toLowerCase(Locale.ROOT) : "";
                return token.is(Token.STATEMENT)
                        || token.in(WordLists.TOTAL)
                        || token.in(WordLists.WHOLE)
                        || token.in(OPENING);
            }
        }
        return true;
    }

    private void addOther(Token token, Token before, Token next) {
        if (token.in(MONEY) || token.in(NUMBER) || (next.isName() && isNoun(token))) {
            passedOver.add(token);
        }
        actual |= token.word().matches("act|actuals?");
        closing |= token.is("closing") || token.in(ENDING);
        listed |= (token.is("and") || token.is("+")) && before.isName() && next.isName();
        if (token.is("percent") || token.in(WordLists.SHARE) || token.is("margin")) {
            percent = true;
            share |= token.in(WordLists.SHARE);
            margin |= token.is("margin");
        } else if (token.in(AVERAGE) && before.is("") && next.is("")) {
            average = true;
        } else if (!token.in(WordLists.FILLER)
                && !token.in(WordLists.HEADING)
                && !token.in(ENDING)
                && !(token.word().matches("ftes?") && !metrics.isEmpty() && !before.is("/"))
                && !token.word().matches("pp|pts|points|bps|no|#|\\d{3,}")
                && !(token.is("per") && next.is(Token.DIMENSION))) {
            unknown.add(token);
            restricted |=
                    token.in(WordLists.RESTRICTING) && !token.is("cumulative") && (before.isName() || next.isName());
        }
    }

    private static boolean isNoun(Token token) {
        return token.in(WordLists.HEADING)
                ? !token.word().matches("less|plus|add")
                : token.word().matches("company|business|key|headline|level|record|period|final|quarterly|monthly");
    }

    /** Beside a value, as in "hosting costs", the word only says that the metric is a cost. */
    void settleCost(boolean refersToValue) {
        cost = (refersToValue || !values.isEmpty()) && metrics.isEmpty() && unknown.removeIf(word -> word.in(COST));
    }

    /** "Budget variance" and "PY change" name their base first. */
    private void settleBase() {
        if (comparison != null && basePlan == null && baseTime.isEmpty()) {
            basePlan = plan;
            plan = null;
            if (basePlan == null) {
                time.stream().filter(Relative::isEarlier).forEach(baseTime::add);
                time.removeIf(Relative::isEarlier);
            }
        }
        // In "Sales expenses", the word that may also be a department is one.
        if (metrics.stream().map(token -> token.named().metrics()).distinct().count() > 1) {
            List<Token> either = metrics.stream()
                    .filter(token -> !token.named().values().isEmpty())
                    .toList();
            List<Token> asValues = either.size() == metrics.size() ? either.subList(1, either.size()) : either;
            values.addAll(asValues);
            metrics.removeAll(asValues);
        }
    }

    void takeNames(Terms other) {
        metrics.addAll(other.metrics);
        values.addAll(other.values);
        passedOver.addAll(other.passedOver);
    }

    List<String> metricNames() {
        return metrics.stream()
                .flatMap(token -> token.named().metrics().stream())
                .distinct()
                .toList();
    }

    boolean namesSeveralMetrics() {
        return metrics.stream().map(token -> token.named().metrics()).distinct().count() > 1;
    }

    boolean hasName() {
        return !metrics.isEmpty() || !values.isEmpty();
    }

    boolean hasBase() {
        return basePlan != null || !baseTime.isEmpty();
    }

    /** Whether it is worked out from other figures. */
    boolean isCalculated() {
        return comparison != null || (percent && metrics.isEmpty()) || share || percentOf != null || average;
    }

    /** Whether it is a movement over time, so that those of several periods add up. */
    boolean isChange() {
        return comparison == Comparison.CHANGE && basePlan == null;
    }

    boolean isEarlier() {
        return time.stream().anyMatch(Relative::isEarlier);
    }

    boolean isDated() {
        return time.stream().anyMatch(token -> token.is(Token.PERIOD));
    }

    boolean isBareTotal() {
        return (total || whole) && !hasName() && unknown.isEmpty() && excluded.isEmpty();
    }
}
