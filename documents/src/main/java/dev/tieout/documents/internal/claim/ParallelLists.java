package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Token;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Reads "A and B were X and Y, respectively" as two sentences: "A was X" and "B was Y". */
final class ParallelLists {
    /** A list that takes up the tokens from start to end. */
    private record Listing(int start, int end, List<List<Token>> items) {}

    private final List<Token> tokens;
    private final boolean respectively;

    private ParallelLists(List<Token> sentence) {
        this.tokens =
                sentence.stream().filter(token -> !token.is("respectively")).toList();
        this.respectively = tokens.size() < sentence.size();
    }

    /** A sentence for each place in the lists. Figures that "respectively" pairs with no list are left out. */
    static List<List<Token>> sentences(List<Token> sentence) {
        return new ParallelLists(sentence).sentences();
    }

    private List<List<Token>> sentences() {
        List<Listing> figures = listings(this::endOfFigure);
        if (figures.isEmpty()) {
            return respectively ? List.of() : List.of(tokens);
        }
        int size = figures.get(0).items().size();
        List<Listing> lists = new ArrayList<>(figures);
        Optional<Listing> subjects = subjectsBefore(figures.get(0));
        List<Listing> names = listings(this::endOfName).stream()
                .filter(list -> list.items().size() == size)
                .filter(list -> figures.stream().noneMatch(other -> overlap(list, other)))
                .toList();
        if (names.isEmpty() && respectively) {
            subjects.ifPresent(lists::add);
        }
        lists.addAll(names);
        if (lists.size() == figures.size()
                || figures.stream().anyMatch(list -> list.items().size() != size)) {
            // The figures before the first list do not depend on it.
            return List.of(respectively ? tokens.subList(0, figures.get(0).start()) : tokens);
        }
        lists.sort(Comparator.comparing(Listing::start));
        return IntStream.range(0, size)
                .mapToObj(place -> sentence(lists, place))
                .toList();
    }

    private static boolean overlap(Listing one, Listing other) {
        return one.start() < other.end() && other.start() < one.end();
    }

    private List<Token> sentence(List<Listing> lists, int place) {
        List<Token> sentence = new ArrayList<>();
        int at = 0;
        for (Listing list : lists) {
            sentence.addAll(tokens.subList(at, list.start()));
            sentence.addAll(list.items().get(place));
            at = list.end();
        }
        sentence.addAll(tokens.subList(at, tokens.size()));
        return sentence;
    }

    /** In "revenue was X and profit Y, up 5% and 7% respectively", the clauses themselves are the other list. */
    private Optional<Listing> subjectsBefore(Listing figures) {
        List<List<Token>> items = new ArrayList<>();
        int first = IntStream.range(0, figures.start())
                .filter(index -> at(index).isName())
                .findFirst()
                .orElse(figures.start());
        int end = first;
        for (int index = first; index < figures.start(); index++) {
            if (at(index).is(Token.FIGURE)) {
                items.add(tokens.subList(afterSeparator(end), index + 1));
                end = index + 1;
            }
        }
        boolean named = items.stream().allMatch(item -> item.stream().anyMatch(Token::isName));
        return named && items.size() == figures.items().size()
                ? Optional.of(new Listing(first, end, items))
                : Optional.empty();
    }

    /** @param endOfItem gives the index after the item that starts at an index, or that index if none does */
    private List<Listing> listings(IntUnaryOperator endOfItem) {
        List<Listing> lists = new ArrayList<>();
        int start = 0;
        while (start < tokens.size()) {
            Optional<Listing> list = listingAt(start, endOfItem);
            list.ifPresent(lists::add);
            start = list.map(Listing::end).orElse(start + 1);
        }
        return lists;
    }

    /** A list has items of one kind, and "and" before its last. */
    private Optional<Listing> listingAt(int start, IntUnaryOperator endOfItem) {
        List<List<Token>> items = new ArrayList<>();
        int from = start;
        boolean last = false;
        while (true) {
            // "$2.9m and 85%, respectively"
            boolean pair = respectively && last && items.size() == 1;
            int end = endOfItem.applyAsInt(from);
            boolean alike = kind(at(from)).equals(kind(at(start))) || (pair && at(from).is(Token.FIGURE));
            if (end == from || !alike) {
                return Optional.empty();
            }
            items.add(tokens.subList(from, end));
            if (last) {
                return Optional.of(new Listing(start, end, items));
            }
            from = afterSeparator(end);
            if (from == end) {
                return Optional.empty();
            }
            last = tokens.subList(end, from).contains(Token.of("and"));
        }
    }

    private int afterSeparator(int index) {
        int next = at(index).is(",") ? index + 1 : index;
        next = at(next).is("and") ? next + 1 : next;
        while (next > index && at(next).word().matches("the|in|for|on|by")) {
            next++;
        }
        return next;
    }

    private static String kind(Token token) {
        Printed figure = token.figure();
        if (figure != null) {
            return figure.isPercent() ? "percent" : "amount";
        }
        return token.isName() ? "name" : "time";
    }

    /** A figure takes its restatement along: "$2m, or 5%," and "$2m (Q1: $1m)". */
    private int endOfFigure(int index) {
        if (!at(index).is(Token.FIGURE)) {
            return index;
        }
        if (at(index + 1).is("(")) {
            int close = tokens.subList(index, tokens.size()).indexOf(Token.of(")"));
            return index + Math.max(close, 0) + 1;
        }
        int or = at(index + 1).is(",") ? index + 2 : index + 1;
        return at(or).is("or") && at(or + 1).is(Token.FIGURE) ? or + 2 : index + 1;
    }

    private int endOfName(int index) {
        return at(index).isName() || at(index).isTime() || at(index).is(Token.PLAN) ? index + 1 : index;
    }

    private Token at(int index) {
        return index < tokens.size() ? tokens.get(index) : Token.of("");
    }
}
