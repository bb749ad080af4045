package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Tokenizer;
import dev.tieout.internal.question.time.CalendarView;
import dev.tieout.internal.question.time.Certainty;
import dev.tieout.internal.question.time.CertaintyReader;
import dev.tieout.internal.question.time.PeriodReader;
import dev.tieout.internal.question.time.Timing;
import dev.tieout.internal.question.time.TimingReader;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What the words of a question say, before flags, the data or an earlier question have any part. Analyses can build on
 * it too: "why did GMV drop in May" is a request with "why" and "drop" left over.
 *
 * @param metrics for each metric asked for, those that its words could be
 * @param slices each way to read the breakdown, filters and ranking
 * @param unfiltered the dimensions of which it asks for all values
 * @param parse the terms, with those that carry a meaning which was not understood left unused
 */
record Request(
        List<List<String>> metrics,
        List<Slice> slices,
        List<String> unfiltered,
        Timing timing,
        List<MetricCondition> conditions,
        Parse parse) {
    private static final Rule SLICE = Rule.of("FILTER|BY|RANK");
    private static final Rule TIME = Rule.of("PERIOD|OVER");
    private static final Rule CONTRAST =
            Rule.of("not|no|non|never|didnt|werent|wasnt|dont|outside|except|excluding|exclude"
                    + "|ex|without|but|other|besides|apart|minus|less|ignoring|versus|vs|against|compared|than|share|percent"
                    + "|proportion|or|and|−|!=|<|FILTER|VALUE|BY|GROUPING");

    static Request read(String text, Registry registry, Vocabulary vocabulary, Lexicon lexicon, CalendarView calendar) {
        Supplier<Optional<Period>> data = () -> vocabulary.span(null);
        Parse parse = NameReader.read(Tokenizer.terms(text), registry, lexicon);
        new PeriodReader(calendar, data).read(parse);
        Filler.dropArticles(parse);
        Timing timing = new TimingReader(calendar, data).read(parse);
        List<Map<String, List<String>>> filters = FilterReader.read(parse);
        Slice breakdown = BreakdownReader.read(parse, timing);
        Filler.use(parse);
        MetricReader reader = new MetricReader(registry, vocabulary, parse);
        List<List<String>> metrics = reader.read(timing);
        List<Slice> slices = filters.stream().map(breakdown::filtered).toList();
        return new Request(metrics, slices, FilterReader.unfiltered(parse), timing, reader.conditions(), parse);
    }

    static Request empty() {
        return new Request(List.of(), List.of(Slice.WHOLE), List.of(), Timing.NONE, List.of(), new Parse(List.of()));
    }

    boolean isUnderstood() {
        return parse.terms().stream().allMatch(Term::used);
    }

    boolean namesASlice() {
        return !slices.equals(List.of(Slice.WHOLE)) || !unfiltered.isEmpty();
    }

    /** The words that do not fit the metric. */
    List<String> unmetBy(Metric metric) {
        return conditions.stream()
                .filter(condition -> !condition.metBy().test(metric))
                .map(MetricCondition::typed)
                .toList();
    }

    Certainty certainty() {
        return isUnderstood() ? Certainty.SURE : CertaintyReader.read(parse, timing);
    }

    /** Whether the metric is what is asked for, and not only mentioned, as in "shipping on orders". */
    boolean plainlyNamesMetric() {
        List<Term> terms = parse.terms();
        int at = terms.stream().map(Term::word).toList().indexOf(Tag.METRIC.name());
        boolean qualified = at + 1 < terms.size()
                && !terms.get(at + 1).used()
                && !List.of("from", "for", "in", "of", "on", "excluding", "including", "outside", "since")
                        .contains(parse.word(at + 1));
        return at >= 0 && !qualified && terms.subList(0, at + 1).stream().allMatch(Term::used);
    }

    /** Whether the slice holds whatever the words left over mean. It does not in "outside the North". */
    boolean plainlyNamesSlice() {
        List<Term> terms = parse.terms();
        for (int index = 0; index < terms.size(); index++) {
            boolean touches =
                    parse.is(index - 1, Tag.FILTER) || parse.is(index + 1, Tag.FILTER) || parse.is(index + 2, Tag.RANK);
            if (!terms.get(index).used() && (touches || CONTRAST.matches(parse.word(index)))) {
                return false;
            }
        }
        return true;
    }

    /** The runs of words left over, with those of the slice or the period where these are set aside. */
    List<String> leftOver(boolean withSlice, boolean withTime) {
        List<String> runs = new ArrayList<>();
        List<Term> run = new ArrayList<>();
        for (Term term : parse.terms()) {
            if (!term.used() || (withSlice && SLICE.matches(term.word())) || (withTime && TIME.matches(term.word()))) {
                run.add(term);
            } else {
                runs.add(Parse.typed(run));
                run.clear();
            }
        }
        runs.add(Parse.typed(run));
        return runs.stream().filter(words -> !words.isEmpty()).toList();
    }
}
