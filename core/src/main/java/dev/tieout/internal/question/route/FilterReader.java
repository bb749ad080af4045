package dev.tieout.internal.question.route;

import dev.tieout.Calculation;
import dev.tieout.internal.question.terms.Choices;
import dev.tieout.internal.question.terms.Filter;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Names;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.time.TimingReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads values into FILTER terms, those left out into EXCLUDED, and "all regions" into ALL. */
final class FilterReader {
    private static final String PREPOSITION = "in|for|from|of|on|at|among|across|within|through|via";
    private static final Rule LIST =
            Rule.of("(left: VALUE) (name: DIM)? (, (and|or)?|and / or|and|or) (in|for|from)? (right: VALUE)");
    private static final Rule EITHER = Rule.of("either (value: VALUE)");
    private static final Rule NAME_FIRST =
            Rule.of("(where|with)? (?<!by|per|each) (name: DIM) (=|is|of)? (value: VALUE)");
    private static final Rule NAME_LAST = Rule.of("(value: VALUE) (name: DIM)");
    private static final Rule HELD =
            Rule.of("(?<=" + PREPOSITION + "|did) (value: VALUE) (name: TABLE_NOUN) (?! make|earn|get)" + " | (?<="
                    + PREPOSITION + ") (noun: TABLE_NOUN) (in|from|on) (held: VALUE)");
    private static final Rule HELD_BEFORE_METRIC = Rule.of("(value: VALUE) (name: TABLE_NOUN) (?= METRIC)");
    private static final Rule VALUE = Rule.of("(?<!we|you|they|i) VALUE");
    private static final Rule BEFORE_A_NOUN = Rule.of("VALUE (METRIC|PLAN)");
    private static final Rule SPENT_ON = Rule.of("(?<=METRIC (on|excluding)) VALUE");
    private static final Rule AFTER_A_PREPOSITION =
            Rule.of("(?<=" + PREPOSITION + "|about|excluding|except) VALUE (?! METRIC)");
    private static final Rule ALL = Rule.of("all of? DIM ((,|and|, and) all? DIM)* (combined|together)?"
            + " | (?<=across|for|from) all of? TABLE_NOUN");
    private static final String LEAVING_OUT =
            "((but? (excluding|exclude|excl|ex|except|not including|not counting|without"
                    + "|ignoring|omitting|leaving out)|except for|other than|apart from|aside from|outside of?|exclusive of|but not|non)"
                    + " (in|for|from)?)";
    private static final Rule EXCLUDED =
            Rule.of(LEAVING_OUT + " (value: FILTER) (?! FILTER) | (last: FILTER) excluded");
    private static final Rule BEFORE = Rule.of("before (value: FILTER) (?! FILTER)");
    private static final Rule TO_A_PARTY = Rule.of("(?<=METRIC) to (?= (value: FILTER))");
    private static final Rule ALSO_EXCLUDED =
            Rule.of("(?<=EXCLUDED) (,|and|or|, and) (value: FILTER) (?! FILTER|METRIC)");
    private static final String BESIDE =
            "(METRIC|PERIOD|in|for|on|from|of|that|was|were|is|are|we|do|did|make|have|grow|grew|growing|"
                    + TimingReader.COMPARATIVE + "){0,5}";
    private static final Rule CONTRAST = Rule.of("(left: FILTER) " + BESIDE + " (marker: " + TimingReader.VERSUS
            + "|than|with|to) " + BESIDE + " (right: FILTER)");
    private static final Rule AGAINST_THE_LAST =
            Rule.of("(?<=^ (and|now)?) " + TimingReader.VERSUS + " (?= (value: FILTER) $)");
    private static final Rule COMPARES =
            Rule.of(TimingReader.COMPARE + " of? | (difference|gap) (in (?= METRIC))? | between (?= FILTER)");
    private static final Rule CONTRAST_WORDS = Rule.of(TimingReader.COMPARATIVE + " (or " + TimingReader.COMPARATIVE
            + ")? | by? how much | how (?! many) | CONTRAST");
    private static final Rule FILTER = Rule.of("FILTER|EXCLUDED");
    private static final Rule BROKEN_DOWN = Rule.of("(by|per|across|between|among) DIM");
    private static final Rule ALL_TAG = Rule.of("ALL");

    private FilterReader() {}

    /**
     * Every way to read the filters together. Two on one dimension, as in "North East", are left over.
     *
     * @param compared whether "compare" already has something to compare: periods or a plan
     */
    static List<Slice> read(Parse parse, boolean compared, ShareReader shares) {
        parse.replace(LIST, FilterReader::list);
        parse.replace(EITHER, match -> match.as(Tag.VALUE, match.term("value").meaning()));
        parse.replace(NAME_FIRST, match -> named(match, "value", "name"));
        parse.replace(NAME_LAST, match -> named(match, "value", "name"));
        parse.replace(HELD, match -> match.has("held") ? named(match, "held", "noun") : named(match, "value", "name"));
        parse.replace(HELD_BEFORE_METRIC, match -> named(match, "value", "name"));
        parse.replace(VALUE, match -> {
            Filter filter = match.first().filter();
            boolean plain = switch (filter.caution()) {
                case NONE -> true;
                case SINGULAR -> parse.hasAt(BEFORE_A_NOUN, match.start()) || parse.hasAt(SPENT_ON, match.start());
                case COMMON_WORD -> parse.hasAt(AFTER_A_PREPOSITION, match.start());
            };
            return plain ? match.as(Tag.FILTER, filter) : null;
        });
        parse.replace(ALL, match -> match.as(Tag.ALL, new Names(dimensions(match.terms()))));
        parse.use(ALL_TAG);
        parse.replace(
                EXCLUDED,
                match -> match.as(
                        Tag.EXCLUDED, match.term(match.either("value", "last")).meaning()));
        parse.replace(
                BEFORE,
                match -> isOf(match, "account")
                        ? match.as(Tag.EXCLUDED, match.term("value").meaning())
                        : null);
        parse.find(TO_A_PARTY).stream()
                .filter(match -> isOf(match, "customer|client|supplier|vendor"))
                .forEach(match -> parse.mark(match, true));
        parse.replace(
                ALSO_EXCLUDED,
                match -> match.as(Tag.EXCLUDED, match.term("value").meaning()));
        shares.takeDivisor();
        List<String> contrasted = contrast(parse, compared);
        List<Slice> readings = new ArrayList<>();
        for (Map<String, List<String>> where : combinations(parse, Tag.FILTER)) {
            if (Collections.disjoint(where.keySet(), unfiltered(parse))) {
                combinations(parse, Tag.EXCLUDED)
                        .forEach(excluding -> readings.add(contrasting(
                                new Slice(List.of(), where, null, excluding, Calculation.NONE), contrasted)));
            }
        }
        if (readings.isEmpty()) {
            return List.of(Slice.WHOLE);
        }
        parse.use(FILTER);
        return readings;
    }

    /** "Before Black Friday" leaves out no campaign, and sales "to Germany" are not those of the German entity. */
    private static boolean isOf(Match match, String dimensions) {
        return match.term("value").filter().options().stream()
                .allMatch(
                        option -> option.dimension().matches("(?i)(?:gl_)?(?:" + dimensions + ")s?(?:_name|_group)?"));
    }

    private static List<Map<String, List<String>>> combinations(Parse parse, Tag tag) {
        List<List<Filter.Option>> filters = parse.tagged(tag).stream()
                .map(term -> term.filter().options())
                .distinct()
                .toList();
        List<Map<String, List<String>>> readings = new ArrayList<>();
        for (List<Filter.Option> options : Choices.combinations(filters)) {
            Map<String, List<String>> values = new LinkedHashMap<>();
            options.forEach(option -> values.put(option.dimension(), option.values()));
            if (values.size() == options.size()) {
                readings.add(values);
            }
        }
        return readings;
    }

    /** Joins the values that are set against each other into one filter, and returns the dimensions that they may be of. */
    private static List<String> contrast(Parse parse, boolean compared) {
        boolean compares = !compared && parse.has(COMPARES);
        for (int round = 0; round < Choices.MOST; round++) {
            Optional<Match> next = parse.find(CONTRAST).stream()
                    .filter(match -> compares || !List.of("with", "to").contains(match.word("marker")))
                    .findFirst();
            if (next.isEmpty() || !join(parse, next.get())) {
                break;
            }
        }
        parse.replace(
                AGAINST_THE_LAST,
                match -> match.as(Tag.CONTRAST, dimensionsOf(match.term("value").filter())));
        List<Term> marked = parse.tagged(Tag.CONTRAST);
        List<Filter> lists = parse.tagged(Tag.FILTER).stream()
                .filter(term -> term.typed().matches("(?i).* (and|&) .*"))
                .map(Term::filter)
                .filter(filter -> filter.options().get(0).values().size() > 1)
                .toList();
        if (marked.isEmpty() && !(compares && lists.size() == 1 && !parse.has(BROKEN_DOWN))) {
            return List.of();
        }
        parse.use(COMPARES);
        parse.use(CONTRAST_WORDS);
        return marked.isEmpty()
                ? lists.get(0).options().stream().map(Filter.Option::dimension).toList()
                : marked.get(0).names();
    }

    private static boolean join(Parse parse, Match match) {
        Filter left = match.term("left").filter();
        Filter right = match.term("right").filter();
        boolean single =
                right.options().stream().allMatch(option -> option.values().size() == 1)
                        && (!parse.tagged(Tag.CONTRAST).isEmpty()
                                || left.options().stream()
                                        .allMatch(option -> option.values().size() == 1));
        Filter both = left.or(right).orElse(null);
        if (both == null || !single || left.equals(right)) {
            return false;
        }
        Names dimensions = dimensionsOf(both);
        List<Term> terms = parse.terms();
        for (int index = 0; index < terms.size(); index++) {
            Term term = terms.get(index);
            boolean inside = index >= match.start() && index < match.end();
            if (term.is(Tag.FILTER) && List.of(left, right).contains(term.filter())) {
                parse.set(index, Term.of(Tag.FILTER, term.typed(), both));
            } else if (inside
                    && (match.terms("marker").contains(term) || term.word().equals("that"))) {
                parse.set(index, Term.of(Tag.CONTRAST, term.typed(), dimensions));
            }
        }
        return true;
    }

    private static Names dimensionsOf(Filter filter) {
        return new Names(filter.options().stream().map(Filter.Option::dimension).toList());
    }

    /** Two values are set against each other. More are a breakdown, and one needs the last question. */
    private static Slice contrasting(Slice slice, List<String> dimensions) {
        for (String name : dimensions) {
            int values = slice.where().getOrDefault(name, List.of()).size();
            if (values > 0) {
                return values <= 2
                        ? slice.with(Calculation.NONE.withContrast(name))
                        : slice.withBy(List.of(name), null);
            }
        }
        return slice;
    }

    /** The dimensions of which the question asks for all values. */
    static List<String> unfiltered(Parse parse) {
        return parse.tagged(Tag.ALL).stream()
                .flatMap(term -> term.names().stream())
                .toList();
    }

    private static @Nullable Term list(Match match) {
        Optional<Filter> joined = match.term("left")
                .filter()
                .or(match.term("right").filter())
                .flatMap(both -> match.has("name") ? both.within(dimensions(match.terms("name"))) : Optional.of(both));
        return joined.map(filter -> match.as(Tag.VALUE, filter)).orElse(null);
    }

    private static @Nullable Term named(Match match, String value, String name) {
        return match.term(value)
                .filter()
                .within(match.term(name).names())
                .map(filter -> match.as(Tag.VALUE, filter))
                .orElse(null);
    }

    private static List<String> dimensions(List<Term> terms) {
        return terms.stream()
                .filter(term -> term.is(Tag.DIM))
                .flatMap(term -> term.names().stream())
                .toList();
    }
}
