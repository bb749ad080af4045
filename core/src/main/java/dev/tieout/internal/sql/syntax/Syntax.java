package dev.tieout.internal.sql.syntax;

import dev.tieout.Span;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import net.sf.jsqlparser.parser.ASTNodeAccess;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.Node;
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
            Span place = e.currentToken == null || e.currentToken.next == null
                    ? null
                    : tokens.at(skeleton.indexAt(e.currentToken.next.beginColumn))
                            .span();
            throw unsupported(place);
        } catch (TokenMgrException | IllegalArgumentException e) {
            throw unsupported(null);
        } catch (StackOverflowError e) {
            throw ReadOnlyGuard.tooDeep(null);
        } finally {
            overran.complete(false);
        }
    }

    /** The refusal of SQL that the gate cannot read, and so will not run. */
    public static FaultException unsupported(@Nullable Span span) {
        return new FaultException(
                FaultCode.SCHEMA_UNSUPPORTED,
                "The gate cannot read this SQL, so it does not run it.",
                "Say the same with plain SELECT, JOIN, WHERE, GROUP BY and WITH.",
                span);
    }

    /** The index of a subquery's first token, which its leaves do not show. */
    public int firstToken(ASTNodeAccess part) {
        return skeleton.indexAt(node(part).jjtGetFirstToken().beginColumn);
    }

    public int lastToken(ASTNodeAccess part) {
        return skeleton.indexAt(node(part).jjtGetLastToken().beginColumn);
    }

    private static Node node(ASTNodeAccess part) {
        if (part.getASTNode() == null) {
            throw unsupported(null);
        }
        return part.getASTNode();
    }

    /** The token that a name in the tree stands for. */
    public SqlToken token(String mask) {
        return tokens.at(Skeleton.indexOf(mask));
    }
}
