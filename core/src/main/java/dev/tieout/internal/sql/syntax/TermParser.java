package dev.tieout.internal.sql.syntax;

import dev.tieout.internal.sql.syntax.Term.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Reads an expression from a query's skeleton. */
final class TermParser {
    private static final Set<String> TIGHTER_THAN_NOT = Set.of("=", "NOT", "IN", "BETWEEN", "+", "-", "*", "/", "%");

    private final Cursor cursor;
    private final Supplier<Select> queries;
    private int prefixes;

    TermParser(Cursor cursor, Supplier<Select> queries) {
        this.cursor = cursor;
        this.queries = queries;
    }

    Term term() {
        return run(Level.OR);
    }

    List<Term> terms() {
        return cursor.list(this::term);
    }

    /** As {@link #terms}, where one pair of parentheses around them all changes nothing. */
    List<Term> keys() {
        List<Term> terms = terms();
        return terms.size() == 1 && terms.get(0) instanceof Term.Parentheses all && !cursor.hasSuffix()
                ? all.items()
                : terms;
    }

    /** The keys of any ORDER BY that comes next. */
    List<Select.SortKey> order() {
        return cursor.takesBy("ORDER") ? cursor.list(this::sortKey) : List.of();
    }

    private Select.SortKey sortKey() {
        Term value = term();
        String direction = !cursor.takes("ASC") && cursor.takes("DESC") ? " DESC" : "";
        boolean placesNulls = cursor.at("NULLS FIRST") || cursor.at("NULLS LAST");
        return new Select.SortKey(value, placesNulls ? direction + " " + cursor.take() : direction);
    }

    private Term run(Level level) {
        Term first = operandOf(level);
        if (!atOperator(level)) {
            return first;
        }
        List<Term> operands = new ArrayList<>(List.of(first));
        while (atOperator(level)) {
            cursor.take();
            operands.add(operandOf(level));
        }
        return new Term.Run(level, operands);
    }

    private Term operandOf(Level level) {
        return switch (level) {
            case OR -> run(Level.AND);
            case AND -> comparison();
            case COMPARISON -> run(Level.SUM);
            case SUM -> run(Level.PRODUCT);
            case PRODUCT -> operand();
        };
    }

    private boolean atOperator(Level level) {
        return switch (level) {
            case OR -> cursor.at("OR");
            case AND -> cursor.at("AND");
            case COMPARISON -> cursor.at("=");
            case SUM -> cursor.at("+") || cursor.at("-");
            case PRODUCT -> cursor.at("*") || cursor.at("/") || cursor.at("%");
        };
    }

    /** At most one, since engines group a chain of them differently, and {@link Chains} has settled those it can. */
    private Term comparison() {
        int first = cursor.index();
        if (cursor.at("NOT")) {
            return negation();
        }
        List<Term> operands = new ArrayList<>(List.of(operandOf(Level.COMPARISON)));
        if (atOperator(Level.COMPARISON)) {
            cursor.take();
            operands.add(operandOf(Level.COMPARISON));
            return new Term.Run(Level.COMPARISON, operands);
        }
        String not = cursor.takes("NOT") ? "NOT " : "";
        if (cursor.takes("BETWEEN")) {
            operands.add(operandOf(Level.COMPARISON));
            cursor.require("AND");
            operands.add(operandOf(Level.COMPARISON));
            return new Term.Form(not + "BETWEEN", operands, first, cursor.last());
        } else if (cursor.takes("IN")) {
            operands.addAll(
                    cursor.atSubquery() ? List.of(subquery()) : parentheses().items());
            return new Term.Form(not + "IN", operands, first, cursor.last());
        } else if (!not.isEmpty()) {
            throw cursor.unexpected();
        }
        return operands.get(0);
    }

    private Term operand() {
        return switch (cursor.part()) {
            case "NOT" -> negation();
            case "+", "-", "~" -> prefix("SIGN", this::operand);
            case "EXISTS" -> prefix("EXISTS", this::subquery);
            case "CASE" -> choice();
            case "(" -> cursor.atSubquery() ? subquery() : parentheses();
            default -> leafOrCall();
        };
    }

    /** NOT reaches as far as the next AND or OR, also from within a sum, so no other operator may be left over. */
    private Term negation() {
        Term negation = prefix("NOT", this::comparison);
        if (TIGHTER_THAN_NOT.contains(cursor.part())) {
            throw cursor.unexpected();
        }
        return negation;
    }

    /** Prefixes nest with no parenthesis for the guard to count. */
    private Term prefix(String operator, Supplier<Term> operand) {
        int first = cursor.index();
        if (++prefixes > ReadOnlyGuard.MOST_DEPTH) {
            throw ReadOnlyGuard.tooDeep(cursor.span());
        }
        cursor.take();
        List<Term> operands = List.of(operand.get());
        prefixes--;
        return new Term.Form(operator, operands, first, cursor.last());
    }

    /** The operands are each test and its result, then any ELSE. With a subject, that comes first. */
    private Term choice() {
        int first = cursor.require("CASE");
        boolean hasSubject = !cursor.at("WHEN");
        List<Term> operands = new ArrayList<>(hasSubject ? List.of(term()) : List.of());
        do {
            cursor.require("WHEN");
            operands.add(term());
            cursor.require("THEN");
            operands.add(term());
        } while (cursor.at("WHEN"));
        if (cursor.takes("ELSE")) {
            operands.add(term());
        }
        return new Term.Form(hasSubject ? "CASE OF" : "CASE", operands, first, cursor.require("END"));
    }

    Term.Subquery subquery() {
        int open = cursor.index();
        return new Term.Subquery(cursor.inParentheses(queries), open);
    }

    private Term.Parentheses parentheses() {
        int open = cursor.index();
        return new Term.Parentheses(cursor.inParentheses(this::terms), open);
    }

    Term leafOrCall() {
        int first = cursor.require(Skeleton.LEAF);
        while (cursor.at(".") && cursor.index() == cursor.last() + 1) {
            cursor.take();
            cursor.require(Skeleton.LEAF);
        }
        Term.Leaf leaf = new Term.Leaf(first, cursor.last());
        return cursor.takes("(") ? call(leaf) : leaf;
    }

    private Term call(Term.Leaf name) {
        if (cursor.at("DISTINCT") || cursor.at("ALL")) {
            cursor.take();
        }
        List<Term> arguments = cursor.at(")") ? List.of() : keys();
        List<Term> order = orderedBy();
        cursor.require(")");
        Term filter = cursor.takes("FILTER") ? cursor.inParentheses(this::filter) : null;
        Term.Window window = cursor.takes("OVER") ? cursor.inParentheses(this::window) : null;
        return new Term.Call(name, arguments, order, filter, window, cursor.last());
    }

    private Term filter() {
        cursor.require("WHERE");
        return term();
    }

    private Term.Window window() {
        return new Term.Window(cursor.takesBy("PARTITION") ? keys() : List.of(), orderedBy());
    }

    private List<Term> orderedBy() {
        return cursor.at("ORDER") ? order().stream().map(Select.SortKey::value).toList() : List.of();
    }
}
