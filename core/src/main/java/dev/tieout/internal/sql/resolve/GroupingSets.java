package dev.tieout.internal.sql.resolve;

import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.sql.syntax.Skeleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.statement.select.GroupByElement;
import org.jspecify.annotations.Nullable;

/** The keys of a GROUP BY, and the sets of them that its ROLLUP, CUBE and GROUPING SETS stand for. */
final class GroupingSets {
    private static final int MOST_SETS = 64;
    private static final List<List<Integer>> TOTAL = List.of(List.of());

    private final Context context;
    private final List<Expression> keys = new ArrayList<>();
    private List<List<Integer>> sets = TOTAL;
    private boolean subtotals;

    private GroupingSets(Context context) {
        this.context = context;
    }

    static GroupingSets of(Context context, @Nullable GroupByElement groupBy) {
        GroupingSets read = new GroupingSets(context);
        for (Expression item : Context.items(groupBy == null ? null : groupBy.getGroupByExpressionList())) {
            read.sets = product(read.sets, read.setsOf(item));
        }
        return read;
    }

    List<Expression> keys() {
        return keys;
    }

    /** Each set lists positions in {@link #keys}. */
    List<List<Integer>> sets() {
        return sets;
    }

    boolean hasSubtotals() {
        return subtotals;
    }

    private List<List<Integer>> setsOf(Expression item) {
        String form = item instanceof Function call && call.getMultipartName().size() == 1
                ? context.tokens().at(Skeleton.indexOf(call.getName())).key()
                : "";
        if (!Set.of("ROLLUP", "CUBE", "SETS").contains(form) || context.has(Quirk.LOOSE_GRAMMAR)) {
            return List.of(positions(item));
        }
        subtotals = true;
        List<List<Integer>> found = form.equals("SETS") ? List.of() : TOTAL;
        for (Expression part : Context.items(((Function) item).getParameters())) {
            // The set with the most keys stays first.
            found = switch (form) {
                case "ROLLUP" -> concat(List.of(concat(found.get(0), positions(part))), found);
                case "CUBE" -> product(found, List.of(positions(part), List.of()));
                default -> concat(found, setsOf(part));
            };
        }
        return found;
    }

    /** Adds a key, or those of a row in parentheses. */
    private List<Integer> positions(Expression item) {
        List<Integer> positions = new ArrayList<>();
        for (Expression key :
                item instanceof ParenthesedExpressionList<?> row && row.size() != 1 ? row : List.of(item)) {
            positions.add(keys.size());
            keys.add(key);
        }
        subtotals |= positions.isEmpty();
        return positions;
    }

    private static List<List<Integer>> product(List<List<Integer>> first, List<List<Integer>> second) {
        if (first.size() * second.size() > MOST_SETS) {
            throw new FaultException(
                    FaultCode.READ_ONLY_TOO_LARGE,
                    "The GROUP BY stands for over " + MOST_SETS + " groupings.",
                    "Name the subtotals that are needed, with GROUPING SETS.",
                    null);
        }
        return first.stream()
                .flatMap(one -> second.stream().map(other -> concat(one, other)))
                .toList();
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
