package dev.tieout.documents.internal.words;

import dev.tieout.registry.Metric;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a word of a sentence stands for, by the words on either side of it. */
record WordsInPlace(List<Metric> metrics) {
    /** In "41% of the annual budget of $5m", both figures need the words for the plan. */
    static List<Token> planAgain(List<Token> before) {
        int start = before.size() - 1;
        while (start > 0
                && (before.get(start - 1).isTime() || before.get(start - 1).in(ProseWords.DETERMINERS))) {
            start--;
        }
        return reads(before, start - 2, Token.FIGURE, "of")
                        && before.get(start - 2).typed().endsWith("%")
                ? Stream.concat(
                                Stream.of(Token.of(","), Token.of("against")),
                                before.stream().skip(start))
                        .toList()
                : List.of();
    }

    /** In "June ended the quarter with" and "June was the best month of the year,", the figures are June's. */
    private static boolean isOnlyBackdrop(List<Token> tokens, int index) {
        return index > 1
                && reads(tokens, index, "QUARTER|HALF|THIS_YEAR", "with|on|,|:|-|;|.*ly")
                && tokens.get(0).is(Token.PERIOD)
                && ProseWords.isVerb(tokens.get(1))
                && tokens.subList(0, index).stream()
                        .noneMatch(token -> token.is(Token.FIGURE) || token.is(Token.METRIC));
    }

    /** "The highest in the group" and "the group's highest" rank a part, and are not about the whole. */
    private static boolean isFieldOfRanking(List<Token> tokens, int index) {
        String best = "(?:high|low|larg|small|bigg|strong|weak|fast|slow|great)est|best|worst|most|least";
        if (!tokens.get(index).in(WordLists.WHOLE)) {
            return false;
        }
        int lead = reads(tokens, index - 1, "the|our") ? index - 2 : index - 1;
        boolean among = reads(tokens, lead, "in|of|across|within")
                && IntStream.range(Math.max(0, lead - 4), lead)
                        .anyMatch(at -> reads(tokens, at, best)
                                && tokens.subList(at, lead).stream()
                                        .noneMatch(token -> token.is(Token.FIGURE) || ProseWords.isVerb(token)));
        // "The highest revenue in the group's history" is the group's own.
        boolean ends = !reads(tokens, index + 1, "s|history|METRIC");
        return (among && ends)
                || reads(tokens, index - 3, "was|is|were|are", "again|still|also", "the", ".+", best)
                || reads(tokens, index - 2, "was|is|were|are", "the", ".+", best);
    }

    /** What a token stands for in its place: empty for nothing, and null for itself. */
    @Nullable
    String plainWord(List<Token> tokens, int index) {
        String lead = "of|was|were|is|to|from|at|:";
        if (reads(tokens, index - 1, lead, "\\(", Token.FIGURE, "\\)")) {
            return "";
        } else if (reads(tokens, index - 3, lead, "\\(", Token.FIGURE, "\\)")) {
            return Idioms.BRACKETED;
        } else if (startsOtherLevel(tokens, index)) {
            return ",";
        } else if (reads(tokens, index - 1, Token.FIGURE, "/", Token.FIGURE, ".+")
                && WordLists.direction(tokens.get(index + 2)) != 0) {
            return "or";
        } else if (reads(tokens, index - 1, "and|it|they|METRIC", "cost", Token.FIGURE)) {
            return "was";
        } else if (reads(tokens, index, "added|gained", Token.FIGURE, Token.METRIC)
                && isCount(tokens.get(index + 1))
                && tokens.get(index + 2).typed().matches("(?i)new .*")
                && !isBalance(tokens.get(index + 2))) {
            return "had";
        } else if (reads(tokens, index - 1, Token.METRIC, "lifted", "FIGURE|by|to")) {
            return "rose";
        } else if (reads(tokens, index - 1, Token.VALUE, "customers|clients", ".+", Token.FIGURE)
                && tokens.get(index + 2).typed().matches("\\p{Sc}.*")) {
            return "";
        } else if (index == 0 && tokens.get(0).is("only") && isSubject(tokens, reads(tokens, 1, "the") ? 2 : 1)) {
            return "";
        } else if (reads(tokens, index - 2, "[,;]|with|and", "the", "latter", ".+")
                && !Actors.isNoun(tokens.get(index + 1))
                && !tokens.get(index + 1).isTime()) {
            return "";
        } else if (isAheadOfEvent(tokens, index)) {
            return "amid";
        } else if (isPluralOfValue(tokens, index)) {
            return tokens.get(index).typed().toLowerCase(Locale.ROOT);
        } else if (isOnlyBackdrop(tokens, index) || isFieldOfRanking(tokens, index)) {
            return "";
        } else if (reads(tokens, index - 2, "[(;]", "PERIOD|PLAN|PRIOR_.*", "-", Token.FIGURE)) {
            return ":";
        } else if (isToDate(tokens, index)) {
            return Relative.YEAR_TO_DATE.name();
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
        } else if (reads(tokens, index - 2, "an?", Token.FIGURE, "saving")
                && tokens.subList(0, index).stream().anyMatch(token -> token.is(Token.PLAN))) {
            return "underspend";
        }
        return tokens.get(index).is("→") ? (leadsToChange(tokens, index) ? "," : "to") : null;
    }

    /** After a figure, "plus interest of" and "exceed payables of" lead to the level of something else. */
    private static boolean startsOtherLevel(List<Token> tokens, int index) {
        boolean joins = reads(tokens, index - 1, "FIGURE|,", "less|minus|plus|(?:exceed|outweigh|cover)(?:s|ed|ing)?")
                || reads(tokens, index - 1, ",", "before");
        int names =
                (int) tokens.stream().skip(index + 1L).takeWhile(Token::isName).count();
        return joins && names > 0 && reads(tokens, index + 1 + names, "of", Token.FIGURE);
    }

    /** "At $5m ahead of the holidays" gives a level, and then its occasion. */
    private static boolean isAheadOfEvent(List<Token> tokens, int index) {
        return reads(tokens, index - 2, "at|to", Token.FIGURE, "ahead", "of")
                && tokens.stream()
                        .skip(index + 2L)
                        .takeWhile(token -> !token.word().matches("[,;]|and|but"))
                        .noneMatch(token -> token.isTime()
                                || token.is(Token.PLAN)
                                || token.is(Token.FIGURE)
                                || token.in(WordLists.EXPECTING));
    }

    /** "Winds were weak," is about the weather, even where Wind is a segment. */
    private static boolean isPluralOfValue(List<Token> tokens, int index) {
        Token token = tokens.get(index);
        return isSubject(tokens, index)
                && !token.isAccount()
                && token.named().values().values().stream()
                        .flatMap(List::stream)
                        .allMatch(value -> token.typed().equalsIgnoreCase(value + "s"))
                && tokens.stream()
                        .skip(index)
                        .takeWhile(next -> !next.word().matches("[,;]|and|but"))
                        .noneMatch(next -> next.is(Token.FIGURE) || next.is(Token.METRIC));
    }

    private static boolean isSubject(List<Token> tokens, int index) {
        return reads(tokens, index, Token.VALUE, ".+") && ProseWords.isVerb(tokens.get(index + 1));
    }

    /** The arrow of "$5m → $1m above plan" joins no two levels. */
    static boolean leadsToChange(List<Token> tokens, int arrow) {
        return reads(tokens, arrow + 1, Token.FIGURE, "above|below|over|under|ahead|behind|better|worse");
    }

    /** "Through September 30", where it ends no range, and "revenue to the end of May". */
    private static boolean isToDate(List<Token> tokens, int index) {
        return (reads(tokens, index, "through", Token.PERIOD)
                        && (index == 0 || !tokens.get(index - 1).isTime()))
                || reads(tokens, index - 1, "METRIC|VALUE", "to", "end")
                || reads(tokens, index - 1, "METRIC|VALUE", "to", "the", "end");
    }

    private boolean isBalance(Token token) {
        return token.among(metrics).allMatch(metric -> metric.kind() == Metric.Kind.BALANCE);
    }

    /** Whether the tokens from an index on match these patterns, one each. */
    static boolean reads(List<Token> tokens, int from, String... words) {
        return from >= 0
                && from + words.length <= tokens.size()
                && IntStream.range(0, words.length)
                        .allMatch(place -> tokens.get(from + place).word().matches(words[place]));
    }

    static boolean isCount(Token token) {
        Printed figure = token.figure();
        return figure != null && figure.unit().isEmpty();
    }
}
