package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.words.WordLists;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a document says of its own signs, as in "adverse variances are in brackets".
 *
 * @param variance what a positive variance is; null where that is not said
 * @param costSign -1 where costs are printed as negatives, and 1 as positives; null where that is not said
 */
record Legend(@Nullable Comparison variance, @Nullable Integer costSign) {
    static final Legend NONE = new Legend(null, null);

    private static final int LONGEST_TEXT = 600;
    private static final Pattern CLAUSE = Pattern.compile("(?:\\( ?\\)|(?! and | while | whereas )[^.,;:()|])+");
    private static final Pattern SUBTRACTION =
            Pattern.compile("(?i).*\\bvar\\w*\\W+(?:(?:is|are|shown|calculated|as) )*(actual|budget|plan|forecast)s?"
                    + " ?(?:less|minus|[-−–]) ?(actual|budget|plan|forecast).*");
    private static final Set<String> POSITIVE = WordLists.words("positive positives +ve +");
    private static final Set<String> NEGATIVE =
            WordLists.words("negative negatives -ve brackets bracketed parentheses minus");
    private static final Set<String> GOOD = WordLists.words("favourable favorable fav better underspend underspends");
    private static final Set<String> BAD =
            WordLists.words("adverse unfavourable unfavorable adv unfav worse overspend overspends");
    private static final Set<String> COSTS = WordLists.words("cost costs expense expenses expenditure");
    private static final Set<String> OTHER_WORDS = WordLists.words("""
            a an the all and while whereas is are as in with of to than = shown presented stated reported printed
            displayed expressed appear denote denotes indicate indicates mean means represent represents variance
            variances figure figures number numbers amount amounts value values sign signs budget plan ones over under
            above below""");

    /**
     * The legend of each block. One holds from the heading above it to the next. One that stands apart from any table,
     * as on a page of notes, holds for all the tables that have none.
     */
    static List<Legend> ofEach(List<Block> blocks, Predicate<Block> hasTable) {
        List<List<Block>> sections = new ArrayList<>();
        for (Block block : blocks) {
            if (sections.isEmpty() || block instanceof Block.Heading) {
                sections.add(new ArrayList<>());
            }
            sections.get(sections.size() - 1).add(block);
        }
        Legend general = agreed(sections.stream()
                .filter(section -> section.stream().noneMatch(hasTable))
                .flatMap(Legend::statedIn));
        List<Legend> legends = new ArrayList<>();
        for (List<Block> section : sections) {
            Legend own = agreed(statedIn(section));
            Legend legend = new Legend(
                    own.variance == null ? general.variance : own.variance,
                    own.costSign == null ? general.costSign : own.costSign);
            section.forEach(block -> legends.add(legend));
        }
        return legends;
    }

    /** A title without its legend, whose words say nothing of which figures stand under it. */
    static String removedFrom(String title) {
        return SUBTRACTION.matcher(title).matches()
                ? title.replaceFirst("(?i)\\bvar\\w*\\W+[^.;)]*", "")
                : CLAUSE.matcher(title)
                        .replaceAll(clause ->
                                ofClause(clause.group()).equals(NONE) ? Matcher.quoteReplacement(clause.group()) : " ");
    }

    private static Stream<Legend> statedIn(List<Block> section) {
        return section.stream()
                .flatMap(Legend::texts)
                .filter(text -> text.length() < LONGEST_TEXT)
                .flatMap(text -> Stream.concat(
                        Stream.of(ofSubtraction(text)),
                        CLAUSE.matcher(text).results().map(clause -> ofClause(clause.group()))));
    }

    private static Stream<String> texts(Block block) {
        if (block instanceof Block.Grid grid) {
            // A row of several cells is one of headings or of figures, and speaks only for itself.
            return grid.rows().stream()
                    .filter(row -> row.size() <= 2)
                    .flatMap(List::stream)
                    .map(Cell::words);
        }
        return Stream.of(
                block instanceof Block.Passage passage
                        ? passage.text().words()
                        : ((Block.Heading) block).text().words());
    }

    private static Legend ofSubtraction(String text) {
        Matcher found = SUBTRACTION.matcher(text);
        if (!found.matches()) {
            return NONE;
        }
        return new Legend(found.group(1).equalsIgnoreCase("actual") ? Comparison.OVER : Comparison.UNDER, null);
    }

    /** Only a clause with no other words is a legend. "A positive trend in costs" is none. */
    private static Legend ofClause(String clause) {
        List<String> words = List.of(clause.toLowerCase(Locale.ROOT)
                .replaceAll("\\( ?\\)", " brackets ")
                .replace("=", " = ")
                .strip()
                .split("\\s+"));
        int sign = side(words, POSITIVE, NEGATIVE);
        boolean otherWords = words.stream()
                .anyMatch(word -> Stream.of(POSITIVE, NEGATIVE, GOOD, BAD, COSTS, OTHER_WORDS)
                        .noneMatch(known -> known.contains(word)));
        if (sign == 0 || otherWords) {
            return NONE;
        }
        int favourable = sign * side(words, GOOD, BAD);
        int over = sign * side(words, Set.of("over", "above"), Set.of("under", "below"));
        boolean ofCosts = words.stream().anyMatch(word -> COSTS.contains(word) || word.contains("spend"));
        if (favourable != 0) {
            return new Legend(
                    favourable > 0 ? Comparison.FAVOURABLE : ofCosts ? Comparison.OVER : Comparison.ADVERSE, null);
        } else if (over != 0) {
            return new Legend(over > 0 ? Comparison.OVER : ofCosts ? Comparison.FAVOURABLE : Comparison.UNDER, null);
        }
        return ofCosts && words.stream().noneMatch(word -> word.startsWith("variance")) ? new Legend(null, sign) : NONE;
    }

    /** 1 or -1 where the words are of only one of the two sets, and else 0. */
    private static int side(List<String> words, Set<String> plus, Set<String> minus) {
        return Boolean.compare(
                words.stream().anyMatch(plus::contains), words.stream().anyMatch(minus::contains));
    }

    /** Legends that contradict each other say nothing. */
    private static Legend agreed(Stream<Legend> stated) {
        List<Legend> all = stated.filter(legend -> !legend.equals(NONE)).toList();
        return new Legend(
                only(all.stream().map(Legend::variance)), only(all.stream().map(Legend::costSign)));
    }

    private static <T> @Nullable T only(Stream<@Nullable T> values) {
        List<T> distinct = values.filter(Objects::nonNull).distinct().toList();
        return distinct.size() == 1 ? distinct.get(0) : null;
    }
}
