package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.warehouse.Table;
import java.math.BigDecimal;
import java.util.Optional;

/** Text that is used as a number. Other engines refuse it or do what is meant, and SQLite does neither. */
final class TextAsNumber {
    private static final FaultCode CODE = FaultCode.SCHEMA_TEXT_AS_NUMBER;

    private TextAsNumber() {}

    static Optional<Fault> find(CheckInput input) {
        if (!input.data().engine().has(Quirk.LOOSE_GRAMMAR)) {
            return Optional.empty();
        }
        return input.ownNodes().stream()
                .map(node -> node.is("+", "-") ? arithmetic(node, input.data()) : comparison(node))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Optional<Fault> arithmetic(Expr node, DataFacts data) {
        return node.operands().stream().anyMatch(part -> isDate(Rewrite.expand(part), data))
                ? Optional.of(new Fault(
                        CODE,
                        "The date is text, so arithmetic sees only its year.",
                        "Subtract with julianday(a) - julianday(b), and add with date(a, '+30 days').",
                        node.span()))
                : Optional.empty();
    }

    private static boolean isDate(Expr value, DataFacts data) {
        if (value instanceof Expr.Column column && column.source().isScan()) {
            Table table = column.source().requireTable();
            return !table.fields().get(column.index()).type().matches("(?i).*(?:INT|REAL|DOUB|FLOA|DEC|NUM).*")
                    && data.sample(table, column.index())
                            .filter(cell -> cell instanceof String text && text.matches("\\d{4}-\\d\\d-\\d\\d.*"))
                            .isPresent();
        }
        return value.is("date", "datetime")
                || (value.is("min", "max", "lag", "lead", "coalesce", "ifnull")
                        && !value.operands().isEmpty()
                        && isDate(Rewrite.expand(value.operand(0)), data));
    }

    private static Optional<Fault> comparison(Expr node) {
        return Values.isComparison(node)
                        && !node.is("LIKE", "NOT LIKE", "GLOB")
                        && Rewrite.expand(node.operand(0)).is("strftime", "substr", "substring", "date")
                        && node.operands().stream()
                                .anyMatch(part ->
                                        part instanceof Expr.Literal literal && literal.value() instanceof BigDecimal)
                ? Optional.of(new Fault(
                        CODE,
                        "This compares text with a number, and the outcome is the same for every row.",
                        "Quote the number, as in '06', or CAST the text AS INTEGER.",
                        node.span()))
                : Optional.empty();
    }
}
