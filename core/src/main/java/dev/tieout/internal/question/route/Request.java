package dev.tieout.internal.question.route;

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
 * @param line the terms, with those that carry a meaning which was not understood left unused
 */
record Request(
        List<List<String>> metrics,
        List<Slice> slices,
        List<String> unfiltered,
        Timing timing,
        List<Demand> demands,
        Line line) {
    private static final Rule SLICE = Rule.of("FILTER|BY|RANK");
    private static final Rule TIME = Rule.of("PERIOD|OVER");
    private static final Rule CONTRAST =
            Rule.of("not|no|non|never|didnt|werent|wasnt|dont|outside|except|excluding|exclude"
                    + "|ex|without|but|other|besides|apart|minus|less|ignoring|versus|vs|against|compared|than|share|percent"
                    + "|proportion|or|and|−|!=|<|FILTER|VALUE|BY|AXIS");

    static Request read(
            String text, Registry registry, Vocabulary vocabulary, Lexicon lexicon, CalendarView calendarView) {
        Supplier<Optional<Period>> data = () -> vocabulary.span(null);
        Line line = NameReader.read(Tokenizer.terms(text), registry, lexicon);
        new MomentReader(calendarView, data).read(line);
        Filler.dropArticles(line);
        Timing timing = new TimingReader(calendarView, data).read(line);
        List<Map<String, List<String>>> filters = FilterReader.read(line);
        Slice shape = ShapeReader.read(line, timing);
        Filler.use(line);
        MetricReader reader = new MetricReader(registry, vocabulary, line);
        List<List<String>> metrics = reader.read(timing);
        List<Slice> slices = filters.stream().map(shape::filtered).toList();
        return new Request(metrics, slices, FilterReader.unfiltered(line), timing, reader.demands(), line);
    }

    static Request empty() {
        return new Request(List.of(), List.of(Slice.WHOLE), List.of(), Timing.NONE, List.of(), new Line(List.of()));
    }

    boolean isUnderstood() {
        return line.terms().stream().allMatch(Term::used);
    }

    boolean namesASlice() {
        return !slices.equals(List.of(Slice.WHOLE)) || !unfiltered.isEmpty();
    }

    /** The words that do not fit the metric. */
    List<String> unmetBy(Metric metric) {
        return demands.stream()
                .filter(demand -> !demand.metBy().test(metric))
                .map(Demand::typed)
                .toList();
    }

    Certainty certainty() {
        return isUnderstood() ? Certainty.SURE : CertaintyReader.read(line, timing);
    }

    /** Whether the metric is what is asked for, and not only mentioned, as in "shipping on orders". */
    boolean plainlyNamesMetric() {
        List<Term> terms = line.terms();
        int at = terms.stream().map(Term::word).toList().indexOf("METRIC");
        boolean qualified = at + 1 < terms.size()
                && !terms.get(at + 1).used()
                && !List.of("from", "for", "in", "of", "on", "excluding", "including", "outside", "since")
                        .contains(line.word(at + 1));
        return at >= 0 && !qualified && terms.subList(0, at + 1).stream().allMatch(Term::used);
    }

    /** Whether the slice holds whatever the words left over mean. It does not in "outside the North". */
    boolean plainlyNamesSlice() {
        List<Term> terms = line.terms();
        for (int index = 0; index < terms.size(); index++) {
            boolean touches = line.word(index - 1).equals("FILTER")
                    || line.word(index + 1).equals("FILTER")
                    || line.word(index + 2).equals("RANK");
            if (!terms.get(index).used() && (touches || CONTRAST.matches(line.word(index)))) {
                return false;
            }
        }
        return true;
    }

    /** The runs of words left over, with those of the slice or the period where these are set aside. */
    List<String> leftOver(boolean withSlice, boolean withTime) {
        List<String> runs = new ArrayList<>();
        List<Term> run = new ArrayList<>();
        for (Term term : line.terms()) {
            if (!term.used() || (withSlice && SLICE.matches(term.word())) || (withTime && TIME.matches(term.word()))) {
                run.add(term);
            } else {
                runs.add(Line.typed(run));
                run.clear();
            }
        }
        runs.add(Line.typed(run));
        return runs.stream().filter(words -> !words.isEmpty()).toList();
    }
}
