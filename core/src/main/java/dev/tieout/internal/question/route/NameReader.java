package dev.tieout.internal.question.route;

import dev.tieout.internal.question.route.Lexicon.Entry;
import dev.tieout.internal.question.terms.Filter;
import dev.tieout.internal.question.terms.Names;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Tokenizer;
import dev.tieout.internal.question.time.TimingReader;
import dev.tieout.registry.Registry;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tags the names in a question as METRIC, DIM, ADJECTIVE, TABLE_NOUN, STATUS or VALUE. The longest name wins. */
final class NameReader {
    private static final String TIME_WORDS = "day|week|month|quarter|half|year|fiscal|calendar|date";
    private static final Rule TIME_WORD = Rule.of(TIME_WORDS);
    private static final Rule GRAMMAR = Rule.of(TIME_WORDS + "|MONTH|COUNT|ORDINAL|SHORT_YEAR|q|h|fy|cy|last|this|next"
            + "|a|an|the|our|my|in|on|at|of|to|by|per|for|from|and|or|is|are|was|were|be|do|did|we|us|me|i|it|so|as|vs"
            + "|v|all|each|total|overall|what|how|has|had|have|can|will|show|,|/|percent");
    private static final Rule COMMON = Rule.of("plus|minus|less|times|net|gross|other|others|not|no|non|none|only|both"
            + "|any|same|average|mean|median|over|under|up|down|daily|weekly|monthly|quarterly|yearly|annual|annually"
            + "|top|bottom|best|worst|most|least|highest|lowest|current|previous|prior|today|split|count|number|sum"
            + "|report|list|unique|full|opening|closing|balance|share|mix|actual|actuals|" + TimingReader.CHANGE);
    private static final Rule GROUPING_LEAD = Rule.of("by|per|each|every|which|what|top|bottom|best|worst|all|COUNT");
    private static final Rule NO_NAME = Rule.of("other than | (account|accounts) for ($|in|during)");
    private static final Rule ENDS_A_VALUE = Rule.of("ANY ($|,|in|for|on|during|and|or|by|last|this)");

    private record Span(int start, int end, List<Entry> entries) {
        List<Entry> of(Tag tag) {
            return entries.stream().filter(entry -> entry.tag() == tag).toList();
        }
    }

    private final Registry registry;
    private final Parse parse;
    private final List<Term> terms;
    private final List<Span> spans = new ArrayList<>();

    private NameReader(Registry registry, List<Term> terms) {
        this.registry = registry;
        this.parse = new Parse(terms);
        this.terms = terms;
    }

    static Parse read(List<Term> terms, Registry registry, Lexicon lexicon) {
        NameReader reader = new NameReader(registry, terms);
        reader.findSpans(lexicon);
        return reader.tagged();
    }

    private void findSpans(Lexicon lexicon) {
        List<String> stems =
                terms.stream().map(term -> Words.singular(term.word())).toList();
        for (int start = 0; start < terms.size(); start++) {
            List<String> key = new ArrayList<>();
            for (int at = start; at < terms.size() && key.size() < lexicon.longest(); at++) {
                if (!stems.get(at).equals("-")) {
                    key.add(stems.get(at));
                    spans.add(new Span(start, at + 1, lexicon.find(key)));
                } else if (key.isEmpty()) {
                    break;
                }
            }
        }
        spans.removeIf(span -> span.entries().isEmpty());
        // In "the Finance cost centre", the dimension wins over an account called Finance Costs.
        spans.sort(Comparator.<Span>comparingInt(span -> span.start() - span.end())
                .thenComparing(span -> span.of(Tag.DIM).isEmpty()));
    }

    private Parse tagged() {
        BitSet taken = new BitSet();
        Map<Integer, Term> tags = new HashMap<>();
        for (Span span : spans) {
            Term tag = taken.get(span.start(), span.end()).isEmpty() ? tag(span) : null;
            if (tag != null) {
                taken.set(span.start(), span.end());
                tags.put(span.start(), tag);
            }
        }
        return new Parse(IntStream.range(0, terms.size())
                .filter(index -> tags.containsKey(index) || !taken.get(index))
                .mapToObj(index -> tags.getOrDefault(index, terms.get(index)))
                .toList());
    }

    private @Nullable Term tag(Span span) {
        List<Entry> values = closest(span.of(Tag.VALUE), span);
        List<Entry> dimensions = span.of(Tag.DIM);
        boolean afterGroupingLead = GROUPING_LEAD.matches(parse.word(span.start() - 1));
        boolean grammar = words(span).stream().allMatch(NameReader::isGrammar);
        if (parse.hasAt(NO_NAME, span.start()) && !afterGroupingLead && span.end() == span.start() + 1) {
            return null;
        }
        // In "the top 5 expense accounts", the word says which metric ranks them.
        boolean ranks = (afterGroupingLead || parse.word(span.start() - 1).matches("biggest|largest|smallest"))
                && !span.of(Tag.METRIC).isEmpty();
        if (!ranks && isNamedValue(span, values, grammar)) {
            return value(span, values);
        }
        boolean derived =
                span.of(Tag.METRIC).stream().allMatch(entry -> entry.text().isEmpty());
        boolean taken = derived
                ? !dimensions.isEmpty() || values.stream().anyMatch(Entry::isStored)
                : !dimensions.isEmpty() && afterGroupingLead;
        if (!span.of(Tag.METRIC).isEmpty() && !taken) {
            return names(Tag.METRIC, span, metrics(span));
        }
        if (!dimensions.isEmpty()) {
            boolean time = words(span).stream().allMatch(TIME_WORD::matches);
            return time && !afterGroupingLead ? null : names(Tag.DIM, span, dimensions);
        }
        if (!span.of(Tag.STATUS).isEmpty()) {
            boolean alsoAValue = values.stream().anyMatch(value -> !MetricLimits.isStatus(registry, value.target()));
            return alsoAValue
                    ? term(Tag.UNCLEAR, span, null)
                    : term(Tag.STATUS, span, span.of(Tag.STATUS).get(0).text());
        }
        if (!span.of(Tag.PLAN).isEmpty()) {
            return values.isEmpty() ? names(Tag.PLAN, span, span.of(Tag.PLAN)) : term(Tag.UNCLEAR, span, null);
        }
        if (!values.isEmpty()) {
            return grammar ? grammarAsValue(span, values) : value(span, values);
        }
        if (!span.of(Tag.ADJECTIVE).isEmpty()) {
            return names(Tag.ADJECTIVE, span, span.of(Tag.ADJECTIVE));
        }
        return grammar ? null : names(Tag.TABLE_NOUN, span, span.of(Tag.TABLE_NOUN));
    }

    /** Beside its dimension's name, even "2024" or "A" is a value. */
    private boolean isNamedValue(Span span, List<Entry> values, boolean grammar) {
        boolean asStored = values.stream().anyMatch(value -> value.text().equals(typed(span)));
        boolean number = Character.isDigit(parse.word(span.start()).charAt(0));
        for (Span other : spans) {
            boolean itsDimension = other.of(Tag.DIM).stream()
                    .anyMatch(name ->
                            values.stream().anyMatch(value -> value.target().equals(name.target())));
            if (itsDimension && other.start() == span.end() && (!grammar || (asStored && !number))) {
                return true;
            }
            boolean leads = itsDimension && !GROUPING_LEAD.matches(parse.word(other.start() - 1));
            if (leads
                    && leadsList(other, span)
                    && (!grammar || asStored || parse.hasAt(ENDS_A_VALUE, span.end() - 1))) {
                return true;
            }
        }
        return false;
    }

    /** Whether only a list, such as "12 and" in "stores 12 and 14", stands between the dimension and the value. */
    private boolean leadsList(Span dimension, Span value) {
        int at = dimension.end() + (parse.word(dimension.end()).equals("=") ? 1 : 0);
        int first = at;
        while (at < value.start() && List.of(",", "and", "or").contains(parse.word(at + 1))) {
            at += 2;
        }
        boolean yearAfterComma =
                at > first && parse.word(at - 1).equals(",") && parse.word(at).matches("\\d{4}|" + Rule.MONTHS);
        return at == value.start() && !yearAfterComma;
    }

    /** "US" in capitals is the country. "Total" or "April" as stored could be either, so nothing is bound. */
    private @Nullable Term grammarAsValue(Span span, List<Entry> values) {
        String typed = typed(span);
        boolean asStored = values.stream().anyMatch(value -> value.text().equals(typed));
        boolean shouted = terms.stream().noneMatch(term -> term.typed().matches(".*\\p{Ll}.*"));
        boolean code =
                typed.matches("\\p{Lu}{2,3}") && !typed.toLowerCase(Locale.ROOT).matches(Rule.MONTHS + "|[fc]y");
        if (asStored && code) {
            return shouted ? term(Tag.UNCLEAR, span, null) : value(span, values);
        }
        boolean dated = parse.word(span.end()).matches("'?\\d+.*")
                || List.of("in", "during").contains(parse.word(span.start() - 1));
        boolean capitalised = span.start() > 0 && typed.matches("\\p{Lu}\\p{L}*") && !typed.equals("I");
        return asStored && capitalised && !dated ? term(Tag.UNCLEAR, span, null) : null;
    }

    private Term value(Span span, List<Entry> values) {
        List<String> words = words(span);
        List<String> stored = Tokenizer.words(values.get(0).text());
        Filter.Caution caution = Filter.Caution.NONE;
        if (words.size() == 1 && COMMON.matches(words.get(0))) {
            caution = Filter.Caution.COMMON_WORD;
        } else if (stored.size() == 1
                && String.join("", words).length() < stored.get(0).length()) {
            caution = Filter.Caution.SINGULAR;
        }
        List<Filter.Option> options = values.stream()
                .map(value -> new Filter.Option(value.target(), value.values()))
                .distinct()
                .toList();
        return term(Tag.VALUE, span, new Filter(options, caution));
    }

    /** A metric's own name wins over another's alias, and an alias over a wording that is only derived. */
    private List<Entry> metrics(Span span) {
        List<Entry> all = span.of(Tag.METRIC);
        List<Entry> written = closest(prefer(all, entry -> !entry.text().isEmpty()), span);
        return prefer(written, entry -> entry.text().equals(entry.target()));
    }

    private List<Entry> closest(List<Entry> entries, Span span) {
        return prefer(entries, entry -> Tokenizer.words(entry.text()).equals(words(span)));
    }

    private static List<Entry> prefer(List<Entry> entries, Predicate<Entry> better) {
        return entries.stream().anyMatch(better)
                ? entries.stream().filter(better).toList()
                : entries;
    }

    private Term names(Tag tag, Span span, List<Entry> entries) {
        return term(
                tag,
                span,
                new Names(entries.stream().map(Entry::target).distinct().toList()));
    }

    private Term term(Tag tag, Span span, @Nullable Object meaning) {
        return Term.of(tag, typed(span), meaning);
    }

    private String typed(Span span) {
        return Parse.typed(terms.subList(span.start(), span.end()));
    }

    private List<String> words(Span span) {
        return terms.subList(span.start(), span.end()).stream()
                .map(Term::word)
                .filter(word -> !word.equals("-"))
                .toList();
    }

    static boolean isGrammar(String word) {
        return GRAMMAR.matches(word) || word.matches("[\\d./-]+");
    }
}
