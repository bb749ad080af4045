package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.yaml.Nearest;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A text that a column with a small closed set of values never holds. It matches nothing, and nothing says so. */
final class UnknownValue {
    private static final int MOST_VALUES = 50;
    private static final double MISSPELLING = 0.34;

    private UnknownValue() {}

    public static Optional<Fault> find(CheckInput input) {
        return input.ownNodes().stream()
                .flatMap(node -> node.is("CASE OF") ? Choice.of(node).orElseThrow().tests().stream() : Stream.of(node))
                .filter(test -> test.is("=", "<>", "IS", "IS NOT", "IN", "NOT IN", "LIKE", "NOT LIKE"))
                .map(test -> judge(test, input.data()))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Optional<Fault> judge(Expr test, DataFacts data) {
        int side = test.operand(0) instanceof Expr.Literal
                        && !test.is("LIKE", "NOT LIKE")
                        && test.operands().size() > 1
                ? 1
                : 0;
        Expr compared = Rewrite.toTable(test.operand(side));
        List<Expr.Column> columns = Walk.columns(compared);
        boolean plain = !Walk.holds(compared, node -> node instanceof Expr.Aggregate || node instanceof Expr.Subquery);
        if (columns.size() != 1 || columns.get(0).source().table() == null || !plain) {
            return Optional.empty();
        }
        Expr.Column column = columns.get(0);
        Table table = column.source().requireTable();
        List<Expr.Literal> texts = test.operands().stream()
                .filter(Expr.Literal.class::isInstance)
                .map(Expr.Literal.class::cast)
                .filter(text -> text.value() instanceof String value && !value.isEmpty())
                .filter(text -> !Walk.holds(
                        compared,
                        node -> node instanceof Expr.Literal fallback
                                && fallback.sql().equals(text.sql())))
                .toList();
        if (texts.isEmpty()
                || data.holdsDates(table, column.index())
                || !(data.sample(table, column.index()).orElse(0) instanceof String)) {
            return Optional.empty();
        }
        List<Object> seen = data.someValues(table, column.index(), MOST_VALUES).orElse(null);
        if (seen == null) {
            return Optional.empty();
        }
        boolean asStored = compared instanceof Expr.Column && !test.is("LIKE", "NOT LIKE");
        List<Expr.Literal> absent = texts.stream()
                .filter(text -> !(asStored && seen.contains(text.value())))
                .filter(text -> !holds(compared, column, test, text, data))
                .toList();
        List<String> real = absent.isEmpty()
                ? List.of()
                : data.values(table, column.index(), MOST_VALUES).orElse(List.of()).stream()
                        .map(DataFacts::text)
                        .toList();
        if (real.isEmpty()) {
            return Optional.empty();
        }
        // The status check judges a list by its effect, so there a spare value beside real ones does no harm.
        boolean spareIsHarmless = column.index() == table.statusColumn() && absent.size() < texts.size();
        Set<String> listed =
                texts.stream().map(text -> String.valueOf(text.value())).collect(Collectors.toSet());
        return absent.stream()
                .filter(text -> !spareIsHarmless
                        || real.stream()
                                .anyMatch(value -> !listed.contains(value)
                                        && Nearest.distance(String.valueOf(text.value()), value) < MISSPELLING))
                .findFirst()
                .map(text -> fault(table, column.index(), text, real));
    }

    private static boolean holds(Expr compared, Expr.Column column, Expr test, Expr.Literal text, DataFacts data) {
        Source scan = DataFacts.scan(column.source().requireTable());
        Expr value =
                Rewrite.inline(List.of(compared), column.source(), scan::column).get(0);
        Expr match =
                Expr.Operation.infix(test.is("LIKE", "NOT LIKE") ? "LIKE" : "=", List.of(value, text), text.span());
        return data.exists("SELECT 1 FROM " + SqlWriter.of(scan) + " WHERE " + SqlWriter.of(match));
    }

    private static Fault fault(Table table, int column, Expr.Literal text, List<String> real) {
        String hint = table.isSensitive(column)
                ? "Check the value. The column is sensitive, so its values are not listed."
                : real.stream()
                        .map(Dialect::quoteText)
                        .collect(Collectors.joining(
                                ", ", "Its values are ", ". To take in all of them, leave the filter out."));
        return new Fault(
                FaultCode.SCHEMA_UNKNOWN_VALUE,
                table.name() + "." + table.nameOf(column) + " never matches " + text.sql() + ".",
                hint,
                text.span());
    }
}
