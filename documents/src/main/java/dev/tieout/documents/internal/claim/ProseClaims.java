package dev.tieout.documents.internal.claim;

import dev.tieout.Mention;
import dev.tieout.documents.internal.content.Text;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Tokenizer;
import dev.tieout.documents.internal.words.WordLists;
import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.registry.Metric;
import dev.tieout.text.Prose;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the figures of running text. A sentence may carry on from the one before. */
final class ProseClaims {
    private static final Pattern SENTENCE_END = Pattern.compile(
            "(?<!\\b(?:vs|v|approx|c|ca|incl|excl|No|U\\.S|U\\.K|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Sept|Oct|Nov|Dec|e\\.g|i\\.e))[.!?]+[\"”’)]?\\s+(?=\\P{Ll})|\\n|\\s[|•·]\\s");
    private static final Pattern LEAD_IN = Pattern.compile("\\W{0,4}(\\p{L}[\\p{L} &]{0,40}?)(?:[:.]| [-–—]) ");
    private static final Set<String> PEOPLE = WordLists.words("people employees staff heads fte ftes colleagues");
    private static final int MOST_FIGURES_IN_A_SENTENCE = 40;
    private static final int LONGEST_CONTEXT = 400;

    private final Tokenizer tokenizer;
    private final Candidates candidates;
    private final DecimalMark mark;
    private @Nullable Sentence last;

    ProseClaims(Tokenizer tokenizer, Candidates candidates, DecimalMark mark) {
        this.tokenizer = tokenizer;
        this.candidates = candidates;
        this.mark = mark;
    }

    /** Nothing carries over a heading or a table. */
    void forget() {
        last = null;
    }

    List<Printed> figuresIn(Text text) {
        return Printed.in(text, mark).stream()
                .filter(figure -> !figure.words().matches("\\d+")
                        || !tokenizer.isName(text.words()
                                .substring(Math.max(0, figure.start() - 30), figure.end())
                                .replaceFirst("(?s).*?(\\S+ \\d+)$", "$1")))
                .toList();
    }

    /** The words of a text with a token for each figure. */
    List<Token> tokens(Text text, int start, int end, List<Printed> figures) {
        List<Token> tokens = new ArrayList<>();
        int at = start;
        for (Printed figure : figures) {
            tokens.addAll(tokenizer.of(text.words().substring(at, figure.start())));
            tokens.add(Token.of(figure));
            at = figure.end();
        }
        tokens.addAll(tokenizer.of(text.words().substring(at, end)));
        return tokens;
    }

    List<Claim> read(Text text, String label, Setting around, String scope) {
        Setting setting = underLeadIn(text, around, scope);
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
            } else if (end > start) {
                List<Token> tokens = Option.both(tokenizer.of(label), tokens(text, start, end, figures));
                Sentence sentence =
                        new Sentence(counted(tokens), context, setting, scope + " " + start, last, candidates);
                claims.addAll(sentence.claims());
                last = sentence;
                boolean ofMetric = tokens.stream().anyMatch(token -> token.is(Token.METRIC));
                Printed.inWords(text, start, end, ofMetric)
                        .forEach(figure -> claims.add(
                                Claim.unplaced(figure, context, "It is written in words, which are not read.")));
            }
            start = end;
            first = next;
        }
        claims.sort(Comparator.comparingInt(claim -> claim.figure().start()));
        return claims;
    }

    /** "UK:" at the start of a paragraph is a heading for all of it. */
    private Setting underLeadIn(Text text, Setting setting, String scope) {
        Matcher lead = LEAD_IN.matcher(text.words());
        if (!lead.lookingAt() || !tokenizer.isName(lead.group(1))) {
            return setting;
        }
        Terms name = Terms.ofLabel(tokenizer.of(lead.group(1)));
        return name.values.isEmpty() ? setting : setting.under(name, candidates.periods(), scope);
    }

    /** "75 people" is the metric that is counted in employees, even where People is also an account. */
    private List<Token> counted(List<Token> tokens) {
        List<Token> read = new ArrayList<>(tokens);
        for (int index = 1; index < read.size(); index++) {
            Printed figure = read.get(index - 1).figure();
            String noun = read.get(index).typed().toLowerCase(Locale.ROOT);
            if (figure != null && figure.unit().isEmpty() && !read.get(index).is(Token.METRIC)) {
                List<String> names = candidates.registry().metrics().stream()
                        .filter(metric ->
                                metric.unit() != null && metric.currency().isEmpty())
                        .filter(metric ->
                                Words.singular(noun).equalsIgnoreCase(Words.singular(String.valueOf(metric.unit())))
                                        || (PEOPLE.contains(noun) && PEOPLE.contains(metric.unit())))
                        .map(Metric::name)
                        .toList();
                if (!names.isEmpty()) {
                    read.set(
                            index,
                            new Token(
                                    Token.METRIC,
                                    noun,
                                    new Mention(noun, names, List.of(), Map.of(), List.of(), List.of(), false),
                                    null,
                                    null));
                }
            }
        }
        return read;
    }
}
