package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Tokenizer;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.registry.TableRules;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names that a question may use: all of the registry's, and the values of some dimensions. */
final class Lexicon {

    /**
     * @param target the name of the metric, statement, dimension or plan; empty for a status
     * @param text the name, alias, value or status as it is written; empty for a wording that is only derived
     * @param values the stored values that the words stand for
     */
    record Entry(Tag tag, String target, String text, List<String> values) {
        Entry(Tag tag, String target, String text) {
            this(tag, target, text, List.of(text));
        }

        /** Whether a value is named as it is stored, and not by the end of its path. */
        boolean isStored() {
            return values.get(0).equals(text);
        }
    }

    /** Words for money spent, which may stand for any cost. */
    static final List<String> SPENDING =
            List.of("spend", "spent", "spending", "cost", "expense", "expenditure", "we pay");

    /** A value of account_number is "account 6210". */
    private static final Pattern CODE = Pattern.compile("(?i)(.+)_(number|no|code)");

    private static final Set<String> TABLE_AFFIXES = Set.of("dim", "dimension", "d", "tbl");
    /** The standard names of one figure. */
    private static final List<List<String>> SYNONYMS = Stream.of(
                    "opex|operating expenses|operating costs|operating expenditure|operating spend",
                    "cogs|cost of sales|cost of goods sold|cost of goods|cost of revenue",
                    "operating profit|operating income|operating result",
                    "net income|net profit",
                    "profit before tax|pre tax profit|pretax profit|pbt|ebt|earnings before tax|income before tax|pre tax income|profit before taxation",
                    "ebit|pbit|earnings before interest and tax|profit before interest and tax",
                    "arr|annual recurring revenue",
                    "mrr|monthly recurring revenue",
                    "accounts receivable|receivables|trade receivables|debtors|trade debtors",
                    "accounts payable|payables|trade payables|trade creditors",
                    "dso|days sales outstanding",
                    "capex|capital expenditure",
                    "headcount|head count",
                    "revenue|turnover|top line",
                    "revenue per head|revenue per employee",
                    "p and l|pnl|profit and loss|income statement")
            .map(names -> List.of(names.split("\\|")))
            .toList();

    /** The standard names of one department or account. */
    private static final List<List<String>> VALUE_SYNONYMS = Stream.of(
                    "r and d|research and development",
                    "s and m|sales and marketing",
                    "g and a|general and administrative|general and admin",
                    "t and e|travel and entertainment",
                    "f and b|food and beverage",
                    "r and m|repairs and maintenance",
                    "admin|administration",
                    "staff costs|people costs|personnel costs|employee costs|employment costs")
            .map(names -> List.of(names.split("\\|")))
            .toList();

    private final Vocabulary vocabulary;
    private final Map<String, Index> valuesByDimension;
    private final List<Index> indexes;

    /** Reads nothing from the warehouse. */
    Lexicon(Registry registry, Vocabulary vocabulary) {
        this(vocabulary, new ConcurrentHashMap<>(), List.of(new Index()));
        Index names = indexes.get(0);
        registry.metrics().forEach(metric -> addMetric(names, metric, registry));
        registry.statements()
                .forEach(statement -> names(statement.name(), statement.aliases())
                        .flatMap(name -> Stream.concat(Stream.of(name), synonyms(name)))
                        .flatMap(name -> Stream.of(name, name + " statement", name + " account", name + " report"))
                        .forEach(name -> names.addName(name, new Entry(Tag.METRIC, statement.name(), name))));
        registry.dimensions().forEach(dimension -> addDimension(names, dimension));
        countedStatuses(registry).forEach(status -> addStatus(names, status));
        addPlans(names, registry);
        addSpending(names, registry);
    }

    private Lexicon(Vocabulary vocabulary, Map<String, Index> valuesByDimension, List<Index> indexes) {
        this.vocabulary = vocabulary;
        this.valuesByDimension = valuesByDimension;
        this.indexes = indexes;
    }

    /** The same with the values of these dimensions, which are read once. */
    Lexicon withValues(List<Dimension> dimensions) {
        return with(dimensions.stream()
                .map(dimension -> valuesByDimension.computeIfAbsent(dimension.name(), name -> values(dimension))));
    }

    /** The same with some values of a dimension that has too many to list. */
    Lexicon withFound(Dimension dimension, List<String> values) {
        Index found = new Index();
        values.forEach(value -> found.add(value, new Entry(Tag.VALUE, dimension.name(), value)));
        return with(Stream.of(found));
    }

    static Stream<String> names(String name, List<String> aliases) {
        return Stream.concat(Stream.of(name), aliases.stream());
    }

    /** The most words in any name. */
    int longest() {
        return indexes.stream().mapToInt(index -> index.longest).max().orElse(0);
    }

    /** Each word of each name, in lower case. */
    Stream<String> words() {
        return indexes.stream().flatMap(index -> index.spellings.stream());
    }

    Stream<Entry> entries() {
        return indexes.stream()
                .flatMap(index -> index.entries.values().stream())
                .flatMap(Set::stream);
    }

    List<Entry> find(List<String> stems) {
        List<Entry> found = new ArrayList<>();
        indexes.forEach(index -> found.addAll(index.entries.getOrDefault(stems, Set.of())));
        return found;
    }

    private Lexicon with(Stream<Index> more) {
        return new Lexicon(
                vocabulary,
                valuesByDimension,
                Stream.concat(indexes.stream(), more).distinct().toList());
    }

    /** A node goes by its name, and by each end of its path. */
    private Index values(Dimension dimension) {
        Index index = new Index();
        for (Nodes.Node node : Nodes.of(dimension, vocabulary)) {
            List<String> path = node.path();
            for (int first = 0; first < path.size(); first++) {
                List<String> end = path.subList(first, path.size());
                Entry entry = new Entry(Tag.VALUE, dimension.name(), String.join(":", end), node.values());
                (end.size() == 1 ? Stream.of("") : Stream.of(" ", " > ", " / "))
                        .forEach(separator -> index.add(String.join(separator, end), entry));
                if (end.size() == 2) {
                    // As in "ground transportation".
                    index.add(end.get(1) + " " + end.get(0), entry);
                }
            }
        }
        Matcher code = CODE.matcher(dimension.name());
        if (code.matches()) {
            index.addWhereUnknown(value -> Stream.of(code.group(1) + " " + value));
        } else if (Nodes.isAccount(dimension)) {
            index.addWhereUnknown(ShortNames::ofAnAccount);
        } else if (!TermKinds.isAccountOrUnit(dimension)) {
            // A subsidiary's short name may be the group's.
            index.addWhereUnknown(ShortNames::withoutLegalForm);
        }
        if (TermKinds.isAccountOrUnit(dimension)) {
            VALUE_SYNONYMS.forEach(index::share);
        }
        return index;
    }

    private static void addMetric(Index index, Metric metric, Registry registry) {
        Entry derived = new Entry(Tag.METRIC, metric.name(), "");
        for (String name : names(metric.name(), metric.aliases()).toList()) {
            Entry entry = new Entry(Tag.METRIC, metric.name(), name);
            List<String> words = Tokenizer.words(name);
            String spaced = String.join(" ", words);
            if (namesAPlan(words, metric, registry)) {
                continue;
            }
            index.addName(name, entry);
            synonyms(name).forEach(synonym -> index.add(synonym, derived));
            if (spaced.endsWith(" count")) {
                Stream.of("number of ", "how many ")
                        .forEach(lead -> index.add(lead + spaced.replaceFirst(" count$", ""), derived));
            } else if (words.size() == 2 && words.get(0).equals("active")) {
                index.add(words.get(1) + " were active", entry);
            } else if (spaced.equals("headcount")) {
                Stream.of(
                                "employees",
                                "employee count",
                                "number of people",
                                "how many people",
                                "number of staff",
                                "how many staff")
                        .forEach(wording -> index.add(wording, derived));
            } else if (spaced.equals("billings")) {
                Stream.of("we bill", "we billed", "we invoice", "amount billed", "amount invoiced")
                        .forEach(verb -> index.add(verb, derived));
            } else if (spaced.matches("spend|spending")) {
                SPENDING.subList(0, 3).forEach(form -> index.add(form, new Entry(Tag.METRIC, metric.name(), form)));
            }
        }
    }

    /** "Revenue budget" is read as revenue and its plan, so that "against actual" and follow-ups go with it. */
    private static boolean namesAPlan(List<String> words, Metric holder, Registry registry) {
        return registry.metrics().stream()
                .flatMap(metric -> metric.plans().entrySet().stream()
                        .filter(plan -> plan.getValue().equals(holder.name()))
                        .flatMap(plan -> names(metric.name(), metric.aliases())
                                .flatMap(name -> Stream.of(
                                        name + " " + plan.getKey(),
                                        plan.getKey() + " " + name,
                                        plan.getKey() + "ed " + name))))
                .anyMatch(name -> Tokenizer.words(name).equals(words));
    }

    private static Stream<String> synonyms(String name) {
        String spaced = String.join(" ", Tokenizer.words(name));
        return SYNONYMS.stream().filter(names -> names.contains(spaced)).flatMap(List::stream);
    }

    private static void addDimension(Index index, Dimension dimension) {
        String target = dimension.name();
        names(target, dimension.aliases()).forEach(name -> index.addName(name, new Entry(Tag.DIM, target, name)));
        names(target, dimension.aliases())
                .filter(name -> name.matches(".*(ion|ment)"))
                .forEach(name -> index.add(name + "al", new Entry(Tag.ADJECTIVE, target, name)));
        List<String> noun = Words.ofName(dimension.column().table()).written().stream()
                .filter(word -> !TABLE_AFFIXES.contains(word))
                .toList();
        index.add(String.join(" ", noun), new Entry(Tag.TABLE_NOUN, target, ""));
        index.add(String.join(" ", noun) + " " + target, new Entry(Tag.DIM, target, target));
    }

    private static void addPlans(Index index, Registry registry) {
        List<String> plans = registry.metrics().stream()
                .flatMap(metric -> metric.plans().keySet().stream())
                .distinct()
                .toList();
        for (String plan : plans) {
            Stream<String> others = plan.equals(PlanReader.BUDGET)
                    ? Stream.of("plan", "planned", "target")
                            .filter(word -> !plans.contains(word.replace("planned", "plan")))
                    : Stream.of(plan.equals("plan") ? "planned" : plan);
            Stream.concat(Stream.of(plan, plan + "ed"), others)
                    .forEach(word -> index.addName(word, new Entry(Tag.PLAN, plan, plan)));
        }
    }

    private static void addSpending(Index index, Registry registry) {
        List<Metric> costs = registry.metrics().stream()
                .filter(metric -> MetricKinds.isCost(registry, metric))
                .toList();
        if (costs.stream().anyMatch(MetricKinds::isGeneralCost)
                || registry.dimensions().stream().anyMatch(Nodes::isAccount)) {
            costs.forEach(cost -> SPENDING.forEach(word -> index.add(word, new Entry(Tag.METRIC, cost.name(), ""))));
        }
    }

    private static Stream<String> countedStatuses(Registry registry) {
        return registry.tables().stream()
                .flatMap(table -> Stream.ofNullable(table.status()))
                .map(TableRules.Status::counted)
                .filter(counted -> registry.metrics().stream()
                        .anyMatch(metric -> !Boolean.FALSE.equals(metric.requiresStatusFilter())
                                && counted.stream()
                                        .allMatch(status -> metric.controlSql().contains(Dialect.quoteText(status)))))
                .flatMap(List::stream);
    }

    /** Also as a verb: "did we deliver", "did we complete". */
    private static void addStatus(Index index, String status) {
        Entry entry = new Entry(Tag.STATUS, "", status);
        index.add(status, entry);
        if (status.endsWith("ed")) {
            index.add("we " + status.replaceFirst("d$", ""), entry);
            index.add("we " + status.replaceFirst("ed$", ""), entry);
        }
    }

    private static final class Index {
        private final Map<List<String>, Set<Entry>> entries = new HashMap<>();
        private final Set<String> spellings = new LinkedHashSet<>();
        private int longest;

        /** Also as words where it is in camel case, and with a plural that the stems miss, such as "SKUs". */
        void addName(String name, Entry entry) {
            add(name, entry);
            add(name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " "), entry);
            if (!name.endsWith("s")) {
                add(name + "s", entry);
            }
        }

        /** Where only one of the names is known, the others stand for it. */
        void share(List<String> names) {
            List<Set<Entry>> known = names.stream()
                    .map(this::find)
                    .filter(found -> !found.isEmpty())
                    .toList();
            if (known.size() == 1) {
                List<Entry> own = List.copyOf(known.get(0));
                names.stream()
                        .filter(name -> find(name).isEmpty())
                        .forEach(name -> own.forEach(
                                entry -> add(name, new Entry(entry.tag(), entry.target(), name, entry.values()))));
            }
        }

        /** Further names for each entry, unless they are part of another's name, as "travel" is of "Travel - Hotels". */
        void addWhereUnknown(Function<String, Stream<String>> others) {
            List<Entry> all =
                    entries.values().stream().flatMap(Set::stream).distinct().toList();
            all.stream()
                    .flatMap(entry -> others.apply(entry.text())
                            .filter(name -> find(name).isEmpty())
                            .map(name -> Map.entry(name, entry)))
                    .filter(other -> isOnlyIn(stems(other.getKey()), other.getValue()))
                    .toList()
                    .forEach(other -> add(other.getKey(), other.getValue()));
        }

        private boolean isOnlyIn(List<String> stems, Entry own) {
            return entries.entrySet().stream()
                    .filter(known -> Collections.indexOfSubList(known.getKey(), stems) >= 0)
                    .flatMap(known -> known.getValue().stream())
                    .allMatch(entry ->
                            entry.values().equals(own.values()) || entry.text().contains(own.text() + ":"));
        }

        private static List<String> stems(String name) {
            return Tokenizer.words(name).stream().map(Words::singular).toList();
        }

        private Set<Entry> find(String name) {
            return entries.getOrDefault(stems(name), Set.of());
        }

        void add(String text, Entry entry) {
            List<String> written = Tokenizer.words(text);
            spellings.addAll(written);
            List<String> stems = written.stream().map(Words::singular).toList();
            if (!stems.isEmpty()) {
                entries.computeIfAbsent(stems, key -> new LinkedHashSet<>()).add(entry);
                longest = Math.max(longest, stems.size());
            }
        }
    }
}
