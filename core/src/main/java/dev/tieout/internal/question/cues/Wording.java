package dev.tieout.internal.question.cues;

import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What a question's words say about the things that it counts, averages over and compares. */
public record Wording(Words words) {
    private static final int LONGEST_PHRASE = 5;
    private static final Set<String> COUNTS_OF =
            Set.of("number", "count", "percentage", "percent", "share", "fraction", "proportion", "%");
    private static final Set<String> ENDS_A_PHRASE = Set.of(
            "", "in", "on", "for", "from", "by", "with", "and", "or", "during", "last", "this", "over", "across", "at",
            "of", "to", "per", "that", "was", "were", "is", "are", "did", "do", "does", "had", "have", "has", "each");
    private static final Set<String> SIZES = Set.of("value", "size", "total", "amount", "worth", "spend");
    private static final Pattern PART_OF_PERIOD = Pattern.compile(
            "\\b(?:week(?:end|day)s?|(?:mon|tues|wednes|thurs|fri|satur|sun|holi|work)days?"
                    + "|(?:business|working|trading) days?|mornings?|afternoons?|evenings?|at night|overnight|(?:business|office|working|opening|peak|after|lunch) hours?|noon|midnight|\\d+ ?[ap]m"
                    + "|(?:first|last|second|final) (?:\\w+ )?(?:days?|weeks?|half) (?:of|in)|(?:start|end|beginning|close) of|(?:month|quarter|year) end)\\b");
    private static final Pattern OTHER_TIME = Pattern.compile(
            "\\b(?:gr[eo]w\\w*|chang\\w+|increas\\w+|decreas\\w+|versus|vs|compar\\w+"
                    + "|previous|prior|before|since|after|until|earlier|later|ever|lifetime|all time|cumulative|to date|ytd|yoy|mom|(?:month|year|quarter|week) (?:over|on) \\w+"
                    + "|retention|retained|churn\\w*|annual|(?:the|that|whole|full) (?:year|quarter)|as of|outstanding|balance)\\b");
    private static final Pattern RELATIVE =
            Pattern.compile("\\b(?:last|this|past|previous|current|today|yesterday|ytd|to date)\\b");
    private static final Pattern DERIVED = Pattern.compile(
            "%|\\b(?:average|avg|typical\\w*|mean|median|per|daily|weekly|share|percent\\w*|ratio|rate|fraction|proportion"
                    + "|includ\\w+|plus|minus|less|net of|after|before|difference|gap|gr[eo]w\\w*|chang\\w+|thousands?|millions?|cents|annuali[sz]ed|if|would|convert\\w*)\\b");

    private static final String MONTH =
            "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|q[1-4])";
    private static final Pattern DATE = Pattern.compile("\\b(?:" + MONTH + " (?:\\d\\d? )?20\\d\\d"
            + "|(?:since|before|after|until|in|during) (?:\\d\\d? )?" + MONTH
            + "|(?:since|before|after|until|in|during) 20\\d\\d(?= \\d\\d \\d\\d|$))\\b");
    private static final Pattern SHARE = Pattern.compile("%|\\b(?:share|percent\\w*|fraction|proportion|rate)\\b");
    private static final Pattern BY_THE_DAY =
            Pattern.compile("\\b(?:daily|weekly|monthly|(?:per|a) (?:day|week|month))\\b");
    private static final Set<String> BEFORE_ONE = Set.of("of", "in", "on", "does", "did");
    private static final Pattern PAST_OR_NUMBER = Pattern.compile(".*ed|\\d.*");
    private static final Set<String> COUNT_WORDS = Set.of("count", "cnt", "number", "num", "n", "total", "of");

    public static Wording of(String question) {
        return new Wording(Words.of(question));
    }

    /** The index of each thing that is counted: the plural after "how many", "number of", "the most" and the like. */
    public List<Integer> counted() {
        List<Integer> heads = new ArrayList<>();
        for (int index = 0; index < words.size(); index++) {
            String word = words.at(index);
            if (word.equals("many")
                    || word.equals("most")
                    || word.equals("fewest")
                    || (word.equals("count") && index == 0)
                    || (word.equals("of") && COUNTS_OF.contains(words.at(index - 1)))) {
                pluralsFrom(index + 1, heads);
            } else if (index > 0 && (word.equals("count") || word.equals("counts"))) {
                heads.add(index - 1);
            }
        }
        return heads;
    }

    /** Those of the counted things that a column is named for, as {@code order_count} is for orders. */
    public List<Integer> countedIn(String column) {
        List<String> stems = Words.ofName(column).stems().stream()
                .filter(stem -> !COUNT_WORDS.contains(stem))
                .toList();
        return counted().stream()
                .filter(head -> stems.equals(List.of(words.stems().get(head))))
                .toList();
    }

    private void pluralsFrom(int start, List<Integer> heads) {
        for (int index = start; index < start + LONGEST_PHRASE && !ENDS_A_PHRASE.contains(words.at(index)); index++) {
            if (words.isPlural(index)) {
                // In "sales orders" the second plural is the thing, but in "the number of orders rises" it is a verb.
                int next = index + 1;
                boolean goesOn = !ENDS_A_PHRASE.contains(words.at(next)) && words.isPlural(next);
                if (goesOn && words.at(start - 1).equals("many")) {
                    continue;
                }
                heads.addAll(goesOn ? List.of(index, next) : List.of(index));
                if (words.at(index + 1).equals("and")) {
                    pluralsFrom(index + 2, heads);
                }
                return;
            }
        }
    }

    /** The index of each thing that is averaged over: "per order", "average order value", "of an order". */
    public List<Integer> averagedOver() {
        List<Integer> heads = new ArrayList<>();
        for (int index = 0; index < words.size(); index++) {
            String word = words.at(index);
            boolean average = word.equals("average") || word.equals("mean") || word.equals("typical");
            boolean each = word.equals("per")
                    || ((word.equals("a") || word.equals("an")) && BEFORE_ONE.contains(words.at(index - 1)));
            if (!average && !each) {
                continue;
            }
            int head = index + 1;
            while (!ENDS_A_PHRASE.contains(words.at(head + 1))
                    && !SIZES.contains(words.at(head + 1))
                    && !PAST_OR_NUMBER.matcher(words.at(head + 1)).matches()) {
                head++;
            }
            if (head < words.size() && head - index <= 2) {
                heads.add(head);
            }
        }
        return heads;
    }

    /** Whether one of the words is the last of a name such as {@code order_line}. */
    public boolean names(List<Integer> heads, String name) {
        List<String> stems = heads.isEmpty() ? List.of() : Words.ofName(name).stems();
        return !stems.isEmpty()
                && heads.stream().anyMatch(head -> words.stems().get(head).equals(stems.get(stems.size() - 1)));
    }

    /** Such as weekends, or the last day, so that a filter may rightly leave holes in the period. */
    public boolean asksForPartOfPeriod() {
        return words.holds(PART_OF_PERIOD);
    }

    /** Such as growth, so that a query may rightly read days outside the period. */
    public boolean reachesOutsidePeriod() {
        return words.holds(OTHER_TIME);
    }

    /** Whether it plainly holds a date, even one from which no period can be read. */
    public boolean namesADate() {
        return words.holds(DATE);
    }

    public boolean asksForAShare() {
        return words.holds(SHARE);
    }

    /** Such as "daily" or "per month". */
    public boolean dividesByTime() {
        return words.holds(BY_THE_DAY);
    }

    public boolean countsFromToday() {
        return words.holds(RELATIVE);
    }

    /** Whether it asks for something computed from a measure, such as a share or a figure per buyer. */
    public boolean derivesAFigure() {
        return words.holds(DERIVED);
    }
}
