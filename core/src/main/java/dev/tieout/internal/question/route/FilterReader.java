package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Choices;
import dev.tieout.internal.question.terms.Filter;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Names;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads values into FILTER terms, and "all regions" into ALL. */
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
    private static final Rule BEFORE_A_NOUN = Rule.of("VALUE METRIC");
    private static final Rule AFTER_A_PREPOSITION = Rule.of("(?<=" + PREPOSITION + "|about) VALUE (?! METRIC)");
    private static final Rule ALL = Rule.of("all of? DIM ((,|and|, and) all? DIM)* (combined|together)?"
            + " | (?<=across|for|from) all of? TABLE_NOUN");
    private static final Rule FILTER = Rule.of("FILTER");
    private static final Rule ALL_TAG = Rule.of("ALL");

    private FilterReader() {}

    /** Every way to read the filters together. Two on one dimension, as in "North East", are left over. */
    static List<Map<String, List<String>>> read(Parse parse) {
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
                case SINGULAR -> parse.hasAt(BEFORE_A_NOUN, match.start());
                case COMMON_WORD -> parse.hasAt(AFTER_A_PREPOSITION, match.start());
            };
            return plain ? match.as(Tag.FILTER, filter) : null;
        });
        parse.replace(ALL, match -> match.as(Tag.ALL, new Names(dimensions(match.terms()))));
        parse.use(ALL_TAG);
        List<List<Filter.Option>> filters = parse.tagged(Tag.FILTER).stream()
                .map(term -> term.filter().options())
                .toList();
        List<Map<String, List<String>>> readings = new ArrayList<>();
        for (List<Filter.Option> options : Choices.combinations(filters)) {
            Map<String, List<String>> where = new LinkedHashMap<>();
            options.forEach(option -> where.put(option.dimension(), option.values()));
            if (where.size() == options.size() && Collections.disjoint(where.keySet(), unfiltered(parse))) {
                readings.add(where);
            }
        }
        if (readings.isEmpty()) {
            return List.of(Map.of());
        }
        parse.use(FILTER);
        return readings;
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
