package dev.tieout.internal.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a query from its skeleton. It knows only the syntax that the checks can follow, and refuses all other. */
final class SelectParser {
    private final Cursor cursor;
    private final TermParser terms;

    private SelectParser(Cursor cursor) {
        this.cursor = cursor;
        this.terms = new TermParser(cursor, this::select);
    }

    static Select parse(Cursor cursor) {
        Select select = new SelectParser(cursor).select();
        cursor.require(Skeleton.END_OF_QUERY);
        return select;
    }

    private Select select() {
        List<Select.CommonTable> with = cursor.takes("WITH") ? cursor.list(this::commonTable) : List.of();
        Select.Body body = setOperation();
        List<Select.SortKey> order = terms.order();
        Term offset = after("OFFSET");
        Term limit = after("LIMIT");
        if (offset == null && limit != null && cursor.takes(",")) {
            offset = limit;
            limit = terms.term();
        } else if (offset == null) {
            offset = after("OFFSET");
        }
        Select select = new Select(with, body, order, limit, offset);
        return with.isEmpty() && !select.isOrderedOrLimited() ? Select.of(body) : select;
    }

    private Select.CommonTable commonTable() {
        int name = name();
        List<Integer> columns = names();
        cursor.require("AS");
        return new Select.CommonTable(name, columns, terms.subquery().select());
    }

    private Select.Body setOperation() {
        Select.Body first = branch();
        List<Select> branches = new ArrayList<>(List.of(Select.of(first)));
        List<String> operators = new ArrayList<>();
        while (cursor.at("UNION") || cursor.at("INTERSECT") || cursor.at("EXCEPT")) {
            String operator = cursor.take();
            operators.add(cursor.at("ALL") || cursor.at("DISTINCT") ? operator + " " + cursor.take() : operator);
            branches.add(Select.of(branch()));
        }
        return operators.isEmpty() ? first : new Select.SetOperation(branches, operators);
    }

    private Select.Body branch() {
        if (cursor.at("(")) {
            return new Select.Nested(terms.subquery().select());
        }
        return cursor.takes("VALUES") ? new Select.Values(cursor.list(this::row)) : plain();
    }

    private List<Term> row() {
        Term row = terms.term();
        return row instanceof Term.Parentheses cells && !cursor.hasSuffix() ? cells.items() : List.of(row);
    }

    private Select.Plain plain() {
        cursor.require("SELECT");
        boolean distinct = cursor.takes("DISTINCT");
        List<Term> distinctOn = distinct && cursor.takes("ON") ? cursor.inParentheses(terms::terms) : List.of();
        return new Select.Plain(
                distinct && distinctOn.isEmpty(),
                distinctOn,
                cursor.list(() -> new Select.Output(terms.term(), excluded(), aliasName())),
                cursor.takes("FROM") ? joins() : List.of(),
                after("WHERE"),
                cursor.takesBy("GROUP") ? terms.keys() : List.of(),
                after("HAVING"),
                after("QUALIFY"));
    }

    private List<Term> excluded() {
        if (!cursor.takes("EXCLUDE")) {
            return List.of();
        }
        return cursor.at("(") ? cursor.inParentheses(terms::terms) : List.of(terms.leafOrCall());
    }

    private List<Select.Join> joins() {
        List<Select.Join> joins = new ArrayList<>(List.of(new Select.Join(List.of(), item(), List.of(), List.of())));
        while (cursor.at(",") || cursor.at("JOIN") || Skeleton.JOIN_WORDS.contains(cursor.part())) {
            joins.add(join());
        }
        return joins;
    }

    private Select.Join join() {
        List<String> words = new ArrayList<>();
        if (cursor.at(",")) {
            words.add(cursor.take());
        } else {
            while (Skeleton.JOIN_WORDS.contains(cursor.part())) {
                words.add(cursor.take());
            }
            cursor.require("JOIN");
        }
        Select.Item item = item();
        List<Term> on = new ArrayList<>();
        while (cursor.takes("ON")) {
            on.add(terms.term());
        }
        boolean using = on.isEmpty() && cursor.takes("USING");
        return new Select.Join(
                words, item, on, using ? cursor.inParentheses(() -> cursor.list(this::name)) : List.of());
    }

    private Select.Item item() {
        if (cursor.at("(") && !cursor.atSubquery()) {
            return new Select.Group(cursor.inParentheses(this::joins), alias());
        }
        return new Select.Single(cursor.at("(") ? terms.subquery() : terms.leafOrCall(), alias());
    }

    private Select.@Nullable Alias alias() {
        Integer name = aliasName();
        return name == null ? null : new Select.Alias(name, names());
    }

    private @Nullable Integer aliasName() {
        return cursor.takes("AS") || cursor.at(Skeleton.LEAF) ? name() : null;
    }

    /** The names of columns, if a list of them comes next. */
    private List<Integer> names() {
        return cursor.at("(") ? cursor.inParentheses(() -> cursor.list(this::name)) : List.of();
    }

    private int name() {
        return cursor.require(Skeleton.LEAF);
    }

    private @Nullable Term after(String keyword) {
        return cursor.takes(keyword) ? terms.term() : null;
    }
}
