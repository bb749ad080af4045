package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Text;
import dev.tieout.documents.internal.words.Actors;
import dev.tieout.documents.internal.words.Idioms;
import dev.tieout.documents.internal.words.Notation;
import dev.tieout.documents.internal.words.Phrases;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Tokenizer;
import dev.tieout.registry.Metric;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the figures of running text. A sentence may carry on from the one before. */
final class ProseClaims {
    private static final Pattern SENTENCE_END = Pattern.compile(
            "(?<!\\b(?i:vs|approx|incl|excl|adj|avg|est|dept|mfg|mgmt|cf|resp))"
                    + "(?<!\\b(?:v|c|ca|Op|Dr|Mr|Mrs|Ms|Prof|Rs|No|St|Mt|U\\.S|U\\.K|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Sept|Oct|Nov|Dec|e\\.g|i\\.e))[.!?]+[\"”’)]?\\s+(?=\\P{Ll})|\\n|\\s[|•·]\\s");
    private static final Pattern LOOKING_AT = Pattern.compile("(?i)look(?:ing)?(?: back)? at $");
    private static final Pattern NUMBERED = Pattern.compile("(?i)(?<!the |this )\\bperiod $");
    /** A number that is part of a name or of a span of months: "Phase 2", "9M 2025", "9-month", "four-wall". */
    private static final Pattern IN_A_NAME = Pattern.compile(
            "\\b(?:Highway|Route|Phase|Tier|Stage|Scope|Series|Chapter|Terminal|Pier|Basel) \\d{1,3}\\b(?![.,]\\d| ?%)"
                    + "|(?<![\\p{Sc}\\d.,]|[A-Z]{3} )\\b(?:[3-9]|1[0-2])(?:M(?= ?20\\d\\d\\b| FY|:| "
                    + Phrases.AFTER_MONTHS + ")|-month)"
                    + "|\\b(?i:two|three|four|five|six|seven|eight|nine|ten)-(?!hundred|thousand|million|billion|point|per)\\p{L}");

    private static final int MOST_FIGURES_IN_A_SENTENCE = 40;
    private static final int LONGEST_SENTENCE = 2_000;
    private static final int LONGEST_CONTEXT = 400;

    private final Tokenizer tokenizer;
    private final Candidates candidates;
    private final Notation notation;
    private final Idioms idioms;
    private final BareFigures bare;
    private final LeadIns leadIns;
    private final PassedOver passedOver;
    private Sentence.Context last = Sentence.Context.NONE;
    private @Nullable Token lastTime;
    /** The tokens of each item that has others under it. */
    private final Map<Text, List<Token>> parents = new HashMap<>();

    ProseClaims(Tokenizer tokenizer, Candidates candidates, Notation notation) {
        this.tokenizer = tokenizer;
        this.candidates = candidates;
        this.notation = notation;
        this.bare = new BareFigures(notation.mark());
        this.passedOver = new PassedOver(candidates.periods());
        this.leadIns = new LeadIns(tokenizer, candidates.periods());
        this.idioms = new Idioms(tokenizer, candidates.registry().metrics());
    }

    /** Nothing carries over a heading or a table. */
    void forget() {
        lastTime = null;
        parents.clear();
        passedOver.forget();
        last = Sentence.Context.NONE;
    }

    List<Printed> figuresIn(Text text) {
        return outsideNames(Printed.in(text, notation), text)
                .filter(figure -> !tokenizer.isInAName(figure))
                .filter(figure -> !figure.words().matches("20\\d\\d|\\d|1[0-2]")
                        || !(figure.words().length() > 2 ? LOOKING_AT : NUMBERED)
                                .matcher(text.words())
                                .region(Math.max(0, figure.start() - 20), figure.start())
                                .find())
                .filter(figure -> !figure.words().matches("\\d+")
                        || !tokenizer.isName(text.words()
                                .substring(Math.max(0, figure.start() - 30), figure.end())
                                .replaceFirst("(?s).*?(\\S+ \\d+)$", "$1")))
                .toList();
    }

    private static Stream<Printed> outsideNames(List<Printed> figures, Text text) {
        BitSet named = new BitSet();
        IN_A_NAME
                .matcher(figures.isEmpty() ? "" : text.words())
                .results()
                .forEach(found -> named.set(found.start(), found.end()));
        return figures.stream().filter(figure -> !named.get(figure.start()));
    }

    /** The words of a text with a token for each figure. */
    List<Token> tokens(Text text, int start, int end, List<Printed> figures) {
        List<Token> tokens = new ArrayList<>();
        String words = Phrases.withDaysFirst(text.words().substring(start, end));
        int at = 0;
        for (Printed figure : figures) {
            tokens.addAll(idioms.tokens(words.substring(at, figure.start() - start)));
            tokens.add(Token.of(figure));
            at = figure.end() - start;
        }
        tokens.addAll(idioms.tokens(words.substring(at)));
        return tokens;
    }

    /** The plan or the period of "(budget $5m)" in a heading does not hold for what stands under it. */
    static List<Token> withoutComparatives(List<Token> heading) {
        int open = heading.indexOf(Token.of("("));
        int close = heading.indexOf(Token.of(")"));
        boolean compares = open > 0
                && close > open
                && heading.subList(open, close).stream().anyMatch(token -> token.is(Token.FIGURE));
        return compares
                ? Option.both(heading.subList(0, open), withoutComparatives(heading.subList(close + 1, heading.size())))
                : heading;
    }

    List<Claim> read(Block.Passage passage, Setting around, String scope) {
        Setting setting = around;
        for (Text parent : passage.under()) {
            setting = leadIns.underItem(parents.computeIfAbsent(parent, this::opening), setting, scope);
            setting = leadIns.underOpening(parent, setting, scope);
        }
        return read(passage.text(), passage.label(), setting, scope);
    }

    private List<Token> opening(Text item) {
        int end = Math.min(item.words().length(), LONGEST_CONTEXT);
        return tokens(
                item,
                0,
                end,
                figuresIn(item).stream().filter(figure -> figure.end() <= end).toList());
    }

    Optional<Terms> turn(Text text, Setting setting) {
        return leadIns.turn(text, setting, () -> !figuresIn(text).isEmpty());
    }

    List<Claim> read(Text text, String label, Setting around, String scope) {
        Setting setting = leadIns.underOpening(text, around, scope);
        passedOver.startParagraph(setting);
        Sentence.Context opening = null;
        List<Printed> all = figuresIn(text);
        List<Claim> claims = new ArrayList<>();
        List<Integer> ends = new ArrayList<>(SENTENCE_END
                .matcher(text.words())
                .results()
                .map(MatchResult::end)
                .toList());
        ends.add(text.words().length());
        int start = 0;
        int first = 0;
        for (int end : ends) {
            int next = first;
            while (next < all.size() && all.get(next).start() < end) {
                next++;
            }
            List<Printed> figures = all.subList(first, next);
            String context = Prose.start((label + " " + text.words().substring(start, end)).strip(), LONGEST_CONTEXT);
            if (figures.size() > MOST_FIGURES_IN_A_SENTENCE) {
                figures.forEach(
                        figure -> claims.add(Claim.unplaced(figure, context, "It is one of a long run of figures.")));
            } else if (end - start > LONGEST_SENTENCE) {
                figures.forEach(
                        figure -> claims.add(Claim.unplaced(figure, context, "Its sentence is too long to read.")));
                last = Sentence.Context.NONE;
            } else if (end > start) {
                List<Token> written =
                        Option.both(idioms.tokens(label), Since.placed(tokens(text, start, end, figures)));
                List<Token> tokens = bare.completed(idioms.inSentence(
                        Actors.marked(withCostMeant(withTimeMeant(written)), context, ownName(setting))));
                passedOver
                        .marked(sentence(tokens, context, setting, scope + " " + start), tokens, all.isEmpty(), setting)
                        .forEach(claim -> claims.add(bare.orScaled(claim, figures, scope + " scale")));
                opening = opening == null ? last : opening;
                boolean ofMetric = tokens.stream().anyMatch(token -> token.is(Token.METRIC));
                outsideNames(Printed.inWords(text, start, end, ofMetric), text)
                        .forEach(figure -> claims.add(
                                Claim.unplaced(figure, context, "It is written in words, which are not read.")));
            }
            start = end;
            first = next;
        }
        last = last.inNextParagraph(opening == null ? last : opening);
        claims.replaceAll(claim -> UnknownPlaces.checked(claim, setting));
        claims.sort(Comparator.comparingInt(claim -> claim.figure().start()));
        return claims;
    }

    /** The unknown words of the document's title, among which is the organisation's name. */
    private static List<Token> ownName(Setting setting) {
        return setting.nearest(title -> title.ofDocument)
                .map(title -> title.unknown)
                .orElse(List.of());
    }

    /** After "Agency staff remain a concern", a bare "spend" or "the cost" is theirs. */
    private List<Token> withCostMeant(List<Token> tokens) {
        int noun = !tokens.isEmpty() && tokens.get(0).is("the") ? 1 : 0;
        boolean bareCost = tokens.size() > noun + 1
                && tokens.get(noun).word().matches("spend(ing)?|costs?")
                && ProseWords.isVerb(tokens.get(noun + 1));
        List<Token> names = last.assertions().stream()
                .flatMap(one -> one.clause.tokens().stream())
                .filter(Token::isName)
                .toList();
        boolean introduced = last.carried().sameParagraph()
                && last.assertions().stream().noneMatch(Assertion::hasFigure)
                && names.size() == 1
                && (names.get(0).isAccount()
                        || names.get(0).named().metrics().stream()
                                .anyMatch(name ->
                                        candidates.registry().better(candidates.metric(name)) == Metric.Better.LOWER));
        return bareCost && introduced ? Option.both(names, tokens.subList(noun + 1, tokens.size())) : tokens;
    }

    /** "That month" and "that year" are those of the time that was last named. */
    private List<Token> withTimeMeant(List<Token> tokens) {
        List<Token> read = new ArrayList<>();
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            String span = index > 0 && tokens.get(index - 1).is("that") ? token.typed() : "";
            if (span.matches("month|quarter|year|period")) {
                read.set(read.size() - 1, lastTime == null ? Token.of("other", "that") : lastTime);
                read.add(span.equals("year") ? Relative.WHOLE_YEAR.token() : token);
            } else {
                read.add(token);
                lastTime = token.is(Token.PERIOD) || Relative.isEarlier(token) ? token : lastTime;
            }
        }
        return read;
    }

    /** Where a word has two meanings, a figure has the readings of both. The likelier one carries on. */
    private List<Claim> sentence(List<Token> tokens, String context, Setting setting, String scope) {
        Optional<List<Token>> other = idioms.withOtherMeaning(tokens);
        if (other.isEmpty()) {
            return inEachPlace(tokens, context, setting, scope);
        }
        boolean asValue = namesValue(tokens, other.get());
        boolean amongValues = tokens.stream().filter(Token::isName).count() > 1
                || !setting.metrics(scope).isEmpty();
        Sentence.Context before = last;
        List<Claim> unlikely =
                inEachPlace(asValue == amongValues ? other.get() : tokens, context, setting, scope + " other");
        last = before;
        List<Claim> likely = inEachPlace(asValue == amongValues ? tokens : other.get(), context, setting, scope);
        return IntStream.range(0, likely.size())
                .mapToObj(index -> likely.get(index).or(unlikely.get(index), scope + " meaning " + index))
                .toList();
    }

    private static boolean namesValue(List<Token> tokens, List<Token> other) {
        return tokens.stream().anyMatch(token -> token.is(Token.VALUE) && !other.contains(token));
    }

    /** The claims in the order of the text. A sentence with parallel lists is read once for each place in them. */
    private List<Claim> inEachPlace(List<Token> tokens, String context, Setting setting, String scope) {
        Map<Printed, Claim> claims = new HashMap<>();
        Sentence.Context before = last;
        List<List<Token>> places = ParallelLists.sentences(tokens);
        for (int place = 0; place < places.size(); place++) {
            Sentence sentence =
                    new Sentence(places.get(place), context, setting, scope + " " + place, before, candidates);
            sentence.claims().forEach(claim -> claims.putIfAbsent(claim.figure(), claim));
            last = place == 0 ? sentence.context() : last.or(sentence.context());
        }
        return tokens.stream()
                .map(Token::figure)
                .filter(Objects::nonNull)
                .map(figure -> claims.getOrDefault(
                        figure, Claim.unplaced(figure, context, "It is not clear which item of a list it goes with.")))
                .toList();
    }
}
