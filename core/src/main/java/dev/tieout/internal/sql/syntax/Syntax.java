package dev.tieout.internal.sql.syntax;

import dev.tieout.Span;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import org.jspecify.annotations.Nullable;

/** A query's syntax tree, with the tokens that its numbers stand for. */
public record Syntax(Select tree, Tokens tokens, Skeleton skeleton) {
    public static Syntax parse(Tokens tokens, Dialect dialect) {
        Skeleton skeleton = new Skeleton(tokens, dialect);
        return new Syntax(SelectParser.parse(new Cursor(tokens, skeleton)), tokens, skeleton);
    }

    /** The refusal of SQL that the gate cannot read, and so will not run. */
    public static FaultException unsupported(@Nullable Span span) {
        return new FaultException(
                FaultCode.SCHEMA_UNSUPPORTED,
                "The gate cannot read this SQL, so it does not run it.",
                "Say the same with plain SELECT, JOIN, WHERE, GROUP BY and WITH.",
                span);
    }
}
