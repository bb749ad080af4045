package dev.tieout.internal.sql;

import dev.tieout.Span;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.statement.Statements;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/** A query's syntax tree, with the tokens that its leaves stand for. */
public record Syntax(Select tree, Tokens tokens, Skeleton skeleton) {
    private static final int PARSE_SECONDS = 5;

    public static Syntax parse(Tokens tokens, Dialect dialect) {
        Skeleton skeleton = new Skeleton(tokens, dialect);
        CCJSqlParser parser = new CCJSqlParser(new StringProvider(skeleton.text())).withAllowComplexParsing(true);
        CompletableFuture<Boolean> overran =
                new CompletableFuture<Boolean>().completeOnTimeout(true, PARSE_SECONDS, TimeUnit.SECONDS);
        CompletableFuture<Boolean> stopped = overran.thenApply(late -> parser.interrupted = late);
        try {
            Statements statements = parser.Statements();
            if (!stopped.isDone() && statements.size() == 1 && statements.get(0) instanceof Select select) {
                return new Syntax(select, tokens, skeleton);
            }
            throw unsupported(null);
        } catch (ParseException e) {
            boolean placed = e.currentToken != null && e.currentToken.next != null;
            throw unsupported(
                    placed
                            ? tokens.at(skeleton.indexAt(e.currentToken.next.beginColumn))
                                    .span()
                            : null);
        } catch (TokenMgrException e) {
            throw unsupported(null);
        } finally {
            overran.complete(false);
        }
    }

    /** The refusal of SQL that the gate cannot read, and so will not run. */
    public static FaultException unsupported(@Nullable Span span) {
        return new FaultException(
                "schema/unsupported",
                "The gate cannot read this SQL, so it does not run it.",
                "Say the same with plain SELECT, JOIN, WHERE, GROUP BY and WITH.",
                span);
    }

    /** The index of a subquery's first token, which its leaves do not show. */
    public int firstToken(Select select) {
        if (select.getASTNode() == null) {
            throw unsupported(null);
        }
        return skeleton.indexAt(select.getASTNode().jjtGetFirstToken().beginColumn);
    }

    /** The token that a name in the tree stands for. */
    public Token token(String mask) {
        return tokens.at(Skeleton.indexOf(mask));
    }
}
