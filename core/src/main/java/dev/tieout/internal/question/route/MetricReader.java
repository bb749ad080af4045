package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Names;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.time.Timing;
import dev.tieout.internal.question.time.TimingReader;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads which metrics a question asks for, and the words that fit only some metrics. */
final class MetricReader {
    private static final String MODIFIERS = "(total|unique|distinct|different|more|fewer|of|STATUS|FILTER|BY|PERIOD)*";
    private static final Pattern SELLING = Pattern.compile("\\b(sold|sales?|sell|gmv)\\b");
    private static final Pattern BETTER_LOW = Pattern.compile("\\b(costs?|expenses?|spend|opex|cogs|cac|churn|refunds?"
            + "|returns?|loss|losses|debt|discounts?|cancel\\w*|complaints?|defects?|errors?|late|overdue|delays?|dso"
            + "|days|time|attrition|chargebacks?|fraud|burn|waste|incidents?|tickets?)\\b");
    private static final Pattern NOT_A_SUM = Pattern.compile("(?i)/|\\b(avg|min|max|median|distinct)\\b");

    private static final Rule OF_COUNTED_ROWS =
            Rule.of("(?<= (owner: METRIC)) (from|on|for|of) (status: STATUS) (rows: ANY)");
    private static final Rule COUNTED = Rule.of("(how many|(number|count|no|num|#) of) (?= " + MODIFIERS
            + " (metric: METRIC)) | (?<= (before: METRIC)) (count|counts)");
    private static final Rule FIRST = Rule.of("METRIC");
    private static final Rule JOINED = Rule.of("(?<=METRIC) (, and?|and|as well as|along with|" + TimingReader.VERSUS
            + ") (what (was|were|is|are))?" + " (total|how many|how much|number of)? METRIC");
    private static final Rule REPEATED = Rule.of("(?<=METRIC|VERSUS|VERSUS PERIOD) METRIC");
    private static final Rule REPEATED_BESIDE =
            Rule.of("(?<=(AGAINST|CONTRAST) (actual|PLAN)? PERIOD? FILTER?) METRIC");
    private static final Rule STARTS_A_PATH = Rule.of("(?<=METRIC) (on|for|from) METRIC (?= FILTER)");
    private static final Rule HOW_IT_DID = Rule.of("how did|how (is|are) we");
    private static final Rule AS_A_PERCENTAGE =
            Rule.of("(?<=METRIC) (as a|in)? percent (?! of|" + TimingReader.CHANGE + ")");
    private static final Rule AS_A_VERB = Rule.of("(?<=we|you|they|i) METRIC | (?<=FILTER (in|on|of|for)) METRIC");
    private static final Rule COMPARED = Rule.of("CONTRAST|AGAINST|compare");
    private static final Rule NO_FIGURE =
            Rule.of("what (did|do) METRIC do | (did|do|were|are|have) ALL" + " | (sum|total) of (?= BY)");
    private static final Rule ONE_THING = Rule.of("(metric: METRIC) (?= (next: total|totals|PERIOD)?)");
    private static final Rule VERB = Rule.of("(?<=we) ANY | PARTICIPLE");
    private static final Rule DOES = Rule.of("did|do|does");
    private static final Rule PERCENT_CHANGE = Rule.of("(metric: METRIC) " + TimingReader.CHANGE);

    private static final Rule PERCENT = Rule.of("percent (?= " + TimingReader.CHANGE + ")");
    private static final Rule HOW_MANY_ALONE = Rule.of("how many (?! FILTER)");
    private static final Rule HOW_MUCH =
            Rule.of("how (much|big|large|high) | (amount|value) of (?= METRIC) | (?<=METRIC) amount");
    private static final Rule CHANGES = Rule.of("AGAINST|CONTRAST|much of|" + TimingReader.CHANGE);
    private static final Rule SUM = Rule.of("sum of | sum up | add up | summed");
    private static final Rule ONE_METRIC_ONLY =
            Rule.of("sum of | sum up | add up | summed | total of | combined | together");
    private static final Rule COMBINED = Rule.of("combined | together");
    private static final Rule DISTINCT = Rule.of("(unique|distinct|different) (?= (STATUS|FILTER)? METRIC)");
    private static final Rule SOLD = Rule.of("sell|sold");
    private static final Rule ANY_STATUS = Rule.of("placed | all of? (?= METRIC)");
    private static final Rule RECEIVED = Rule.of("receive|received|(?<=we) (process|handle|serve)");
    private static final Rule ONLY = Rule.of("(only|just) (?= (in|for)? FILTER) | (?<=FILTER) (only|alone)");
    private static final Rule CURRENCY =
            Rule.of("in (us (?= dollars))? (unit: dollars|usd|euros|eur|pounds|gbp|sterling)");
    private static final Rule JUDGED = Rule.of("best|worst|strongest|weakest|better|worse|improve|improved");
    private static final Rule SIZED = Rule.of("(largest|biggest|smallest|greatest|best|worst|top|bottom|leading|maximum"
            + "|minimum|max|min) COUNT? BY? (metric: METRIC)");
    private static final Rule STATUSES = Rule.of("STATUS ((,|and|or) STATUS)*");

    private final Registry registry;
    private final Vocabulary vocabulary;
    private final Parse parse;
    private final List<MetricCondition> conditions = new ArrayList<>();

    MetricReader(Registry registry, Vocabulary vocabulary, Parse parse) {
        this.registry = registry;
        this.vocabulary = vocabulary;
        this.parse = parse;
    }

    List<MetricCondition> conditions() {
        return List.copyOf(conditions);
    }

    /** For each metric asked for, those that its words could be. Metrics must be joined as a list. */
    List<List<String>> read(Timing timing) {
        parse.replace(OF_COUNTED_ROWS, this::countedRows);
        parse.find(COUNTED).forEach(this::counted);
        parse.find(FIRST).stream().findFirst().ifPresent(first -> parse.mark(first, true));
        parse.find(JOINED).stream().filter(this::joins).forEach(match -> parse.mark(match, true));
        List<List<String>> metrics = parse.tagged(Tag.METRIC).stream()
                .filter(Term::used)
                .map(Term::names)
                .distinct()
                .toList();
        // With a filter, "Toys GMV in May versus GMV in April" may compare a slice with the whole.
        if (metrics.size() == 1 && parse.tagged(Tag.FILTER).isEmpty()) {
            parse.find(REPEATED).stream()
                    .filter(match -> match.first().names().equals(metrics.get(0)))
                    .forEach(match -> parse.mark(match, true));
        }
        Stream.concat(parse.find(REPEATED_BESIDE).stream(), parse.find(STARTS_A_PATH).stream())
                .filter(match -> List.of(
                                match.terms().get(match.terms().size() - 1).names())
                        .equals(metrics))
                .forEach(match -> parse.mark(match, true));
        refuseOtherSenses();
        readConditions(timing, metrics);
        readOwnVerbs(metrics.stream().flatMap(List::stream).toList());
        parse.refuse(NO_FIGURE);
        if (metrics.size() > 1) {
            parse.refuse(ONE_METRIC_ONLY);
        }
        return metrics;
    }

    /** In "UK revenue and total revenue" or "UK revenue vs opex for Sales", each metric has a slice of its own. */
    private boolean joins(Match match) {
        boolean before = !parse.tagged(Tag.FILTER, 0, match.start()).isEmpty();
        boolean after = !parse.tagged(Tag.FILTER, match.end(), parse.size()).isEmpty();
        boolean same = parse.terms()
                .get(match.start() - 1)
                .meaning(Names.class)
                .equals(parse.terms().get(match.end() - 1).meaning());
        boolean listed = List.of(",", "and").contains(match.first().word());
        return !(same && (before || after || !listed))
                && !(before && (after || match.words().contains("total")));
    }

    private void counted(Match match) {
        Term metric = match.term(match.has("metric") ? "metric" : "before");
        List<String> all = metric.names();
        parse.mark(match, true);
        conditions.add(
                new MetricCondition(match.typed(), asked -> !all.contains(asked.name()) || vocabulary.isCount(asked)));
    }

    /** "GMV from delivered orders" names no second metric. */
    private @Nullable Term countedRows(Match match) {
        String rows = Words.singular(match.term("rows").typed().toLowerCase(Locale.ROOT));
        boolean itsRows = match.term("owner").names().stream()
                .flatMap(name -> MetricKinds.named(registry, List.of(name)))
                .map(Metric::grain)
                .allMatch(grain -> grain != null && Words.ofName(grain).stems().contains(rows));
        return itsRows ? match.as(Tag.STATUS, match.term("status").meaning()) : null;
    }

    private void refuseOtherSenses() {
        parse.find(AS_A_VERB).stream()
                .filter(match -> !isSpending(match.first()) && !parse.has(COMPARED))
                .filter(match ->
                        !MetricKinds.named(registry, match.first().names()).allMatch(MetricKinds::isBalance))
                .forEach(match -> parse.mark(match, false));
        for (Match match : parse.find(ONE_THING)) {
            // "What did the North order?", "the order total" and "order 2024" count nothing.
            boolean identified = match.has("next")
                    && (!match.term("next").is(Tag.PERIOD)
                            || match.term("next").typed().matches("\\d+"));
            boolean singular = match.typed().matches("\\p{L}*[^sS]") && isPluralName(match.term("metric"));
            if (singular && (identified || parse.has(DOES)) && !parse.has(COUNTED) && isCount(match.term("metric"))) {
                parse.mark(match, false);
            }
        }
        for (Match match : parse.find(SIZED)) {
            if (!match.term("metric").typed().matches("(?i).*\\b(number|count|volume)\\b.*")) {
                conditions.add(new MetricCondition(match.typed(), metric -> !vocabulary.isCount(metric)));
            }
        }
        // "Margin % change" is the change of either margin or margin percent.
        parse.find(PERCENT_CHANGE).stream()
                .filter(match -> match.term("metric").typed().matches("(?i).*(%|percent|percentage)"))
                .forEach(match -> parse.mark(match, false));
    }

    private void readConditions(Timing timing, List<List<String>> metrics) {
        if (metrics.isEmpty()) {
            require(HOW_MANY_ALONE, vocabulary::isCount);
        }
        if (timing.second() == null) {
            List<String> first = metrics.isEmpty() ? List.of() : metrics.get(0);
            boolean changes = parse.has(CHANGES);
            require(
                    HOW_MUCH,
                    metric -> changes
                            || !vocabulary.isCount(metric)
                            || (metrics.size() > 1 && !first.contains(metric.name())));
        }
        // Where some metric is a percentage, "gross margin percent change" may be that metric's change.
        if (timing.second() != null
                && registry.metrics().stream().noneMatch(metric -> "percent".equals(metric.unit()))) {
            parse.use(PERCENT);
        }
        require(
                SUM,
                metric -> !vocabulary.isCount(metric)
                        && !MetricKinds.isRatio(registry, metric)
                        && !NOT_A_SUM.matcher(metric.controlSql()).find());
        parse.use(COMBINED);
        require(DISTINCT, metric -> metric.controlSql().toLowerCase(Locale.ROOT).contains("distinct"));
        require(
                SOLD,
                metric -> !metrics.isEmpty()
                        && SELLING.matcher(MetricKinds.allNames(metric)).find());
        require(ANY_STATUS, metric -> vocabulary.countedStatuses(metric).isEmpty());
        require(
                RECEIVED,
                metric -> vocabulary.isCount(metric) || (metrics.isEmpty() && !MetricKinds.isCost(registry, metric)));
        require(ONLY, metric -> metrics.isEmpty() || !vocabulary.isCount(metric));
        if (!parse.has(HOW_IT_DID)) {
            parse.find(Filler.FLOW_VERBS)
                    .forEach(match -> conditions.add(new MetricCondition(
                            match.typed(),
                            metric -> !MetricKinds.isBalance(metric) && !vocabulary.readsOneDate(metric))));
        }
        // For a balance, or beside another period, "two months ago" may count from a day or from that period.
        parse.tagged(Tag.PERIOD).stream()
                .filter(term -> term.typed().matches("(?i).*(months|quarters) ago.*"))
                .forEach(term -> conditions.add(new MetricCondition(
                        term.typed(), metric -> timing.second() == null && !MetricKinds.isBalance(metric))));
        require(AS_A_PERCENTAGE, metric -> "percent".equals(metric.unit()));
        parse.find(JUDGED).stream()
                .filter(match -> parse.tagged(Tag.AGAINST).isEmpty())
                .forEach(match -> conditions.add(new MetricCondition(
                        match.typed(),
                        metric -> registry.better(metric) == Metric.Better.HIGHER
                                && !BETTER_LOW
                                        .matcher(MetricKinds.allNames(metric))
                                        .find())));
        for (Match match : parse.use(CURRENCY)) {
            String code = Map.of("dollars", "usd", "euros", "eur", "pounds", "gbp", "sterling", "gbp")
                    .getOrDefault(match.word("unit"), match.word("unit"));
            conditions.add(new MetricCondition(match.typed(), metric -> code.equalsIgnoreCase(metric.unit())));
        }
        // One of several counted statuses is a narrower question.
        Set<String> named = parse.tagged(Tag.STATUS).stream()
                .map(term -> term.meaning(String.class))
                .collect(Collectors.toSet());
        require(STATUSES, metric -> named.equals(Set.copyOf(vocabulary.countedStatuses(metric))));
    }

    /** "Did we bill" says nothing more of billable hours. */
    private void readOwnVerbs(List<String> metrics) {
        for (Match verb : parse.find(VERB)) {
            if (!verb.first().used()
                    && MetricKinds.named(registry, metrics).anyMatch(metric -> isNamedFor(metric, verb))) {
                parse.mark(verb, true);
                conditions.add(new MetricCondition(
                        verb.typed(), metric -> isNamedFor(metric, verb) && !MetricKinds.isBalance(metric)));
            }
        }
    }

    private static boolean isNamedFor(Metric metric, Match verb) {
        String stem = verb.first().word().replaceFirst("ed?$", "");
        return stem.length() > 2
                && Stream.of(MetricKinds.allNames(metric).split(" "))
                        .anyMatch(word -> word.matches(Pattern.quote(stem) + "(ed|able|ings?)"));
    }

    private void require(Rule rule, Predicate<Metric> metBy) {
        parse.use(rule).forEach(match -> conditions.add(new MetricCondition(match.typed(), metBy)));
    }

    private boolean isCount(Term term) {
        return MetricKinds.named(registry, term.names()).anyMatch(vocabulary::isCount);
    }

    private boolean isPluralName(Term term) {
        return MetricKinds.named(registry, term.names())
                .flatMap(metric -> Lexicon.names(metric.name(), metric.aliases()))
                .noneMatch(term.typed()::equalsIgnoreCase);
    }

    /** Whether the word is one such as "spend" or "costs", which an account beside it may give another metric. */
    static boolean isSpending(Term term) {
        return Lexicon.SPENDING.contains(String.join(" ", Words.of(term.typed()).stems()));
    }
}
