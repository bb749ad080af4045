package dev.tieout.internal.sql.resolve;

import dev.tieout.Span;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.syntax.Desugar;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.sql.syntax.Lexer;
import dev.tieout.internal.sql.syntax.ReadOnlyGuard;
import dev.tieout.internal.sql.syntax.SqlToken;
import dev.tieout.internal.sql.syntax.Syntax;
import dev.tieout.internal.sql.syntax.Tokens;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns SQL into the resolved model. It accepts only the syntax that it knows, so a query that it resolves reads
 * nothing that the checks cannot see.
 */
public final class Resolver {
    private static final int MOST_SOURCES = 2_000;
    private static final int MOST_DEPTH = 200;

    /** A query that may run, as the checks see it and as the engine is given it. */
    public record Resolved(Query query, String runnableSql) {}

    private final Catalog catalog;
    private final Set<String> parameters;
    private final Set<String> functions;
    private int sources;
    private int depth;

    private Resolver(Catalog catalog, Set<String> parameters, Set<String> functions) {
        this.functions = functions;
        this.catalog = catalog;
        this.parameters = parameters;
    }

    /**
     * Guards, parses and resolves a query.
     *
     * @param functions the registry's own functions
     * @param parameters the names that will be bound when it runs
     * @throws FaultException with a read_only or schema fault
     */
    public static Resolved resolve(String sql, Catalog catalog, List<String> functions, Set<String> parameters) {
        Dialect dialect = catalog.warehouse().engine();
        Set<String> allowed =
                functions.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
        Tokens tokens = Desugar.of(ReadOnlyGuard.admit(sql, dialect, allowed), dialect);
        String runnable = Tokens.join(tokens.slice(0, tokens.size()));
        try {
            return new Resolved(new Resolver(catalog, parameters, allowed).statement(tokens, null, null), runnable);
        } catch (FaultException e) {
            throw e.fault().code() == FaultCode.SCHEMA_UNSUPPORTED ? enginesAccount(catalog, runnable, e) : e;
        }
    }

    /** SQL that the engine cannot read either is a plain mistake, and the engine's words say which. */
    private static FaultException enginesAccount(Catalog catalog, String sql, FaultException unsupported) {
        try {
            catalog.warehouse().compile(sql);
            return unsupported;
        } catch (FaultException e) {
            Fault fault = e.fault();
            return new FaultException(
                    FaultCode.SCHEMA_SYNTAX,
                    fault.message(),
                    fault.hint(),
                    unsupported.fault().span());
        }
    }

    private Query statement(Tokens tokens, @Nullable Table view, @Nullable Span viewSpan) {
        Syntax syntax = Syntax.parse(tokens, dialect());
        return new QueryResolver(new Context(this, syntax, view, viewSpan, Map.of()), null)
                .resolve(syntax.tree(), null);
    }

    /** A view's query; null where the gate cannot read it, and so must take the view as a table. */
    @Nullable
    Query view(Table view, Span span) {
        if (view.viewSql() == null) {
            return null;
        }
        try {
            List<SqlToken> definition = Lexer.read(view.viewSql(), dialect()).stream()
                    .dropWhile(token -> !token.is("AS"))
                    .skip(1)
                    .filter(token -> !token.is(";"))
                    .toList();
            Query query = statement(Desugar.of(new Tokens(definition), dialect()), view, span);
            return query.names().size() == view.fields().size() ? query : null;
        } catch (FaultException e) {
            // What it reads is unknown, so it may follow the clock.
            catalog.warehouse().distrust();
            return null;
        }
    }

    void requireHarmless(String function, Span span) {
        ReadOnlyGuard.requireHarmless(function, dialect(), functions, span);
    }

    Catalog catalog() {
        return catalog;
    }

    Dialect dialect() {
        return catalog.warehouse().engine();
    }

    boolean binds(String parameter) {
        return parameter.startsWith(":") && parameters.contains(parameter.substring(1));
    }

    /** CTEs that use each other twice double at each step, so their number is bounded once written out. */
    int nextId() {
        if (++sources > MOST_SOURCES) {
            throw tooLarge();
        }
        return sources;
    }

    <T> T nested(Supplier<T> step) {
        try {
            if (++depth > MOST_DEPTH) {
                throw tooLarge();
            }
            return step.get();
        } finally {
            depth--;
        }
    }

    private static FaultException tooLarge() {
        return new FaultException(
                FaultCode.READ_ONLY_TOO_LARGE,
                "With its views and CTEs written out, the query is too large to check.",
                "Write it with fewer steps.",
                null);
    }
}
