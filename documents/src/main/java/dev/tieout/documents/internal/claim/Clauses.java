package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts a sentence into clauses. */
final class Clauses {
    private static final Set<String> JOINS = WordLists.words(", ( ) - and or");
    private static final Set<String> STARTS =
            WordLists.words("to from at against versus vs v compared compares up down on by");
    private static final Set<String> BEFORE_A_START = WordLists.words("up down as compared");
    private static final Set<String> PREPOSITIONS = WordLists.words("in for during at on over from across");

    private final List<Token> tokens;
    private final List<Clause> clauses = new ArrayList<>();

    /** Where the clause that is being read starts. */
    private int start;

    private String opener = "";
    private int depth;

    private Clauses(List<Token> tokens) {
        this.tokens = tokens;
    }

    static List<Clause> of(List<Token> sentence) {
        return new Clauses(sentence).read();
    }

    private List<Clause> read() {
        for (int index = 0; index <= tokens.size(); index++) {
            if (index < tokens.size() && !isBreak(index)) {
                continue;
            }
            List<Token> words = tokens.subList(start, index);
            boolean empty = words.stream().allMatch(token -> token.in(WordLists.FILLER) || ProseWords.isAdverb(token));
            if (!empty) {
                add(words);
            }
            String word = at(index).word();
            if (!empty || !(opener.equals("(") || Clause.DETAIL.contains(opener)) || word.equals(")")) {
                opener = word;
            }
            depth = Math.max(0, depth + (word.equals("(") ? 1 : word.equals(")") ? -1 : 0));
            start = index + 1;
        }
        return clauses;
    }

    private Token at(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : Token.of("");
    }

    private boolean isBreak(int index) {
        Token token = tokens.get(index);
        Token before = at(index - 1);
        int following = at(index + 1).is("the") ? index + 2 : index + 1;
        Token next = at(following);
        List<Token> read = tokens.subList(start, index);
        boolean hasFigure = read.stream().anyMatch(other -> other.is(Token.FIGURE));
        boolean listed = before.word().equals(next.word()) && (before.isName() || before.is(Token.PERIOD));
        return switch (token.word()) {
            // In "$2m in the UK and Germany $1m", each has a figure of its own.
            case "and" -> !listed || (hasFigure && hasFigure(wordsAfter(index)));
            case "," ->
                !(listed
                        && before.is(Token.VALUE)
                        && !hasFigure
                        && at(following + 1).is("and"));
            case "on", "as" -> hasFigure && givesCause(index, next);
            case "with" -> !before.word().matches("compared|compares|comparison|line");
            // In "profit after interest was $5m", the verb is still the profit's.
            case "after", "including" ->
                hasFigure
                        || !before.isName()
                        || read.stream().anyMatch(ProseWords::isVerb)
                        || wordsAfter(index).stream()
                                .takeWhile(other -> !other.is(Token.FIGURE))
                                .noneMatch(ProseWords::isVerb);
            case "led" -> next.is("by");
            case "which" -> !(before.is("of") && at(index - 2).is(Token.FIGURE));
            case "so" -> !next.is("far");
            case "/", "|" -> hasFigure && hasFigure(wordsAfter(index));
            // "Q1: $5m" is one clause, and "We had a good quarter: revenue was $5m" is two.
            case ":" ->
                hasFigure
                        || ((read.stream().anyMatch(other -> ProseWords.isVerb(other) || other.is("than"))
                                        || isStatement(read, wordsAfter(index)))
                                && (before.is("period")
                                        || wordsAfter(index).stream().anyMatch(Token::isName)));
            default -> isBreakWord(token) && !(ProseWords.isAdverb(token) && !read.isEmpty());
        };
    }

    /** Whether the words after a colon have a metric and a verb, and those before it a metric of their own. */
    private static boolean isStatement(List<Token> before, List<Token> after) {
        return after.stream().anyMatch(ProseWords::isVerb)
                && Stream.of(before, after).allMatch(words -> words.stream().anyMatch(token -> token.is(Token.METRIC)));
    }

    private static boolean isBreakWord(Token token) {
        return token.in(JOINS)
                || token.in(Clause.NEW_STATEMENT)
                || token.in(Clause.RELATIVE)
                || token.in(Clause.DETAIL);
    }

    private List<Token> wordsAfter(int index) {
        return tokens.subList(index + 1, tokens.size()).stream()
                .takeWhile(token -> token.word().matches("on|as|:") || !isBreakWord(token))
                .toList();
    }

    private static boolean hasFigure(List<Token> words) {
        return words.stream().anyMatch(token -> token.is(Token.FIGURE));
    }

    /** "Up 5% on strong demand" gives a cause, "on last year" a base, and "spent $5k on travel" an account. */
    private boolean givesCause(int index, Token next) {
        boolean spent = tokens.subList(0, index).stream()
                        .anyMatch(
                                other -> other.typed().matches("(?i)spen[td](ing)?|paid|includ(ed|es|ing)|went|which"))
                || (next.is(Token.VALUE)
                        && tokens.subList(Math.max(start, index - 3), index).stream()
                                .anyMatch(other -> other.word().matches("(over|under)spend")))
                || (next.is(Token.VALUE)
                        && at(index - 1).is(Token.FIGURE)
                        && tokens.subList(start, index).stream()
                                .allMatch(other -> Comparison.of(other) == null && !other.is(Token.METRIC)));
        boolean basis = wordsAfter(index).stream().anyMatch(token -> token.is("basis"));
        // "We are $2m behind budget on revenue" has no other metric for it to be the cause of.
        boolean measures = next.is(Token.METRIC)
                && wordsAfter(index).size() == 1
                && at(index - 1).word().matches("PLAN|better|worse")
                && tokens.subList(0, index).stream()
                        .takeWhile(other -> !other.isName())
                        .anyMatch(other -> other.is("we"))
                && tokens.subList(start, index).stream().noneMatch(Token::isName);
        return !((spent || measures) && at(index).is("on"))
                && !basis
                && !(at(index).is("as")
                        && next.is(Token.METRIC)
                        && wordsAfter(index).size() == 1)
                && !(next.isName() && at(index - 1).word().matches("ahead|behind"))
                && !next.isTime()
                && !next.is(Token.PLAN)
                && !next.in(ProseWords.AVERAGING)
                && !next.word().matches("at|of|a|compared|against|end|FIGURE|same|its");
    }

    private void add(List<Token> words) {
        List<Integer> figures = IntStream.range(0, words.size())
                .filter(index -> words.get(index).is(Token.FIGURE))
                .boxed()
                .toList();
        if (figures.isEmpty() && !joinToLast(words)) {
            clauses.add(new Clause(opener, depth > 0, words, null, List.of()));
        }
        int from = 0;
        for (int number = 0; number < figures.size(); number++) {
            int at = figures.get(number);
            int end = number + 1 < figures.size() ? startOfNext(words, at + 1, figures.get(number + 1)) : words.size();
            clauses.add(new Clause(
                    number == 0 ? opener : "",
                    depth > 0,
                    words.subList(from, at),
                    words.get(at).figure(),
                    words.subList(at + 1, end)));
            from = end;
        }
    }

    /**
     * Words that are cut off from their figure go back to it: "$2m, or 5%, above budget", "$2m (Q1: $1m) in the UK" and
     * "up 4%, excluding Germany".
     */
    private boolean joinToLast(List<Token> words) {
        int last = clauses.size() - 1;
        if (last < 0 || !clauses.get(last).hasFigure() || !opener.matches("[,()]")) {
            return false;
        }
        Token first = words.get(0);
        boolean closes = depth > 0 || opener.equals(")") || !hasFigure(tokens.subList(start, tokens.size()));
        boolean restricts = first.in(ProseWords.EXCLUDING) || UnknownWords.changesBasis(words);
        boolean places = first.in(PREPOSITIONS) || first.in(WordLists.VERSUS) || first.is("as") || first.isTime();
        boolean plain = words.stream().noneMatch(token -> ProseWords.isVerb(token) || token.is(Token.METRIC));
        Clause host = clauses.get(last);
        boolean continues = host.restates() || opener.equals(")");
        boolean compares = Comparison.of(first) != null
                && host.restates()
                && host.isPercent()
                && host.after().isEmpty();
        if (!(restricts && closes) && !(continues && plain && (places || compares))) {
            return false;
        }
        int outer = last;
        while (outer > 0
                && depth == 0
                && (clauses.get(outer).inBrackets() || clauses.get(outer).restates())) {
            outer--;
        }
        if (!clauses.get(outer).hasFigure()) {
            return false;
        }
        clauses.set(outer, clauses.get(outer).followedBy(words));
        if (outer < last && host.restates() && (host.after().isEmpty() || !host.inBrackets())) {
            clauses.set(last, host.followedBy(words));
        }
        return true;
    }

    /** The words between two figures belong to the second from a verb on, or else from the last word such as "to". */
    private static int startOfNext(List<Token> words, int from, int figure) {
        for (int index = from; index < figure; index++) {
            if (ProseWords.isVerb(words.get(index)) && !words.get(index).word().startsWith("end")) {
                return index;
            }
        }
        for (int index = figure - 1; index >= from; index--) {
            boolean dates = index + 1 < figure && words.get(index + 1).isTime();
            boolean follows = words.subList(from, index).stream().anyMatch(token -> token.in(WordLists.VERSUS));
            if (words.get(index).in(STARTS) && !(dates && follows)) {
                return index > from && words.get(index - 1).in(BEFORE_A_START) ? index - 1 : index;
            }
        }
        // In "75 employees in 3 countries", the name is the first figure's.
        int first = from + 1 < figure
                        && words.get(from).isName()
                        && words.get(from + 1).in(PREPOSITIONS)
                ? from + 1
                : from;
        int start = figure;
        while (start > first && leadsToFigure(words.get(start - 1))) {
            start--;
        }
        return start;
    }

    private static boolean leadsToFigure(Token token) {
        return token.isName() || token.in(WordLists.FILLER) || token.is(Token.PLAN);
    }
}
