package dev.tieout.internal.sql.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CASE or IIF in one form: tests in order, each with its result, and what is left. */
public record Choice(
        List<Expr> tests, List<Expr> results, @Nullable Expr otherwise) {
    public static Optional<Choice> of(Expr expr) {
        if (!expr.is("CASE", "CASE OF", "iif", "if")) {
            return Optional.empty();
        }
        List<Expr> parts = expr.operands();
        List<Expr> tests = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        int index = expr.is("CASE OF") ? 1 : 0;
        for (; index + 1 < parts.size(); index += 2) {
            tests.add(expr.is("CASE OF") ? Rewrite.equal(parts.get(0), parts.get(index)) : parts.get(index));
            results.add(parts.get(index + 1));
        }
        return Optional.of(new Choice(tests, results, index < parts.size() ? parts.get(index) : null));
    }

    /** The values that a CASE can give, or the operands of anything else. */
    public static List<Expr> valuesOrOperands(Expr expr) {
        return of(expr).map(Choice::values).orElse(expr.operands());
    }

    /** Every value that it can give, but for a missing ELSE. */
    public List<Expr> values() {
        return otherwise == null
                ? results
                : Stream.concat(results.stream(), Stream.of(otherwise)).toList();
    }
}
