package dev.tieout.internal.question.route;

import dev.tieout.Mention;
import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Tokenizer;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.internal.question.time.CalendarView;
import dev.tieout.internal.question.time.PeriodReader;
import dev.tieout.internal.question.time.Today;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the names and periods in a document's label or sentence. How they go together is left to the caller. */
public final class LabelReader {
    private final Registry registry;
    private final Lexicon lexicon;
    private final CalendarView calendar;
    private final Optional<Period> data;

    public LabelReader(Registry registry, Vocabulary vocabulary, Today today) {
        this.registry = registry;
        this.lexicon = new Lexicon(registry, vocabulary).withValues(registry.dimensions());
        this.calendar = new CalendarView(registry.calendar(), () -> today);
        this.data = vocabulary.span(null);
    }

    public List<Mention> read(String text) {
        Parse parse = NameReader.read(Tokenizer.terms(text), registry, lexicon);
        new PeriodReader(calendar, () -> data).read(parse);
        return parse.terms().stream()
                .flatMap(term -> isCode(term, text) ? Stream.of(name(term)) : mentions(term))
                .toList();
    }

    /** Those of metrics and values. A statement's name has a metric's tag, and is left out. */
    public List<String> names() {
        List<String> metrics = registry.metrics().stream().map(Metric::name).toList();
        return lexicon.entries()
                .filter(entry ->
                        entry.tag() == Tag.VALUE || (entry.tag() == Tag.METRIC && metrics.contains(entry.target())))
                .map(Lexicon.Entry::text)
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }

    /** A label is often all capitals. "IT" is a name there, known or not, but the "IN" of "SALES IN MAY" is none. */
    private boolean isCode(Term term, String text) {
        String typed = term.typed();
        if (!typed.matches("\\p{Lu}{2,3}") || term.is(Tag.PERIOD)) {
            return false;
        }
        return typed.matches("IT|US")
                || (term.is(Tag.UNCLEAR)
                        && !text.matches("(?s).*\\b" + typed + "(?:\\s+[\\p{L}\\d].*|\\s+)")
                        && !name(term).values().isEmpty());
    }

    private Stream<Mention> mentions(Term term) {
        if (term.is(Tag.PERIOD)
                && term.period().step() == null
                && !term.period().fromToday()) {
            return Stream.of(period(term));
        }
        // A bare "costs" names no metric.
        boolean anyCost = Request.spending(new Parse(List.of(term)), registry) == Request.Spending.ANY_COST;
        if (!anyCost && Stream.of(Tag.METRIC, Tag.DIM, Tag.ADJECTIVE, Tag.VALUE).anyMatch(term::is)) {
            return Stream.of(name(term));
        }
        boolean tagged = Stream.of(Tag.values()).anyMatch(term::is);
        return (tagged ? Tokenizer.words(term.typed()).stream() : Stream.of(term.word()))
                .map(word -> new Mention(word, List.of(), List.of(), Map.of(), List.of(), List.of(), false));
    }

    /** "Sales" may be both a metric and a department. Only the table around it can tell. */
    private Mention name(Term term) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        if (term.is(Tag.VALUE)) {
            term.filter()
                    .options()
                    .forEach(option -> values.computeIfAbsent(option.dimension(), any -> new ArrayList<>())
                            .addAll(option.values()));
        } else {
            lexicon
                    .find(Tokenizer.words(term.typed()).stream()
                            .map(Words::singular)
                            .toList())
                    .stream()
                    .filter(entry -> entry.tag() == Tag.VALUE)
                    .forEach(entry -> values.computeIfAbsent(entry.target(), any -> new ArrayList<>())
                            .addAll(entry.values()));
        }
        List<String> metrics = registry.metrics().stream()
                .map(Metric::name)
                .filter(name -> term.is(Tag.METRIC) && term.names().contains(name))
                .toList();
        List<String> dimensions = term.is(Tag.DIM) || term.is(Tag.ADJECTIVE) ? term.names() : List.of();
        return new Mention(term.typed(), metrics, dimensions, values, List.of(), List.of(), false);
    }

    private Mention period(Term term) {
        PeriodPhrase phrase = term.period();
        return new Mention(
                term.typed(),
                List.of(),
                List.of(),
                Map.of(),
                dates(phrase, Basis.CALENDAR),
                dates(phrase, Basis.FISCAL),
                phrase.yearless());
    }

    private List<Period> dates(PeriodPhrase phrase, Basis basis) {
        return phrase.yearless()
                ? phrase.around(data.orElse(Unit.DAY.from(calendar.today())), basis)
                : phrase.on(basis);
    }
}
