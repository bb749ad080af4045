package dev.tieout.internal.gate;

import dev.tieout.UnreachableException;
import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.check.grain.GrainCheck;
import dev.tieout.internal.check.period.PeriodCheck;
import dev.tieout.internal.check.schema.SchemaCheck;
import dev.tieout.internal.check.status.StatusCheck;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.registry.BadInputException;
import java.util.Locale;

/** The checks that need no control, in the order that they are reported. */
public enum StaticCheck {
    SCHEMA,
    GRAIN,
    STATUS,
    PERIOD;

    public String checkName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A check that cannot finish says so, and one that crashes fails. Neither is ever a pass. */
    public Judgement judge(CheckInput input) {
        try {
            return switch (this) {
                case SCHEMA -> SchemaCheck.judge(input);
                case GRAIN -> GrainCheck.judge(input);
                case STATUS -> StatusCheck.judge(input);
                case PERIOD -> PeriodCheck.judge(input);
            };
        } catch (FaultException e) {
            return Judgement.undecided(
                    checkName(),
                    "The " + checkName() + " check could not be finished ("
                            + e.fault().code() + ").");
        } catch (BadInputException | UnreachableException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError e) {
            return crashed(checkName(), e);
        }
    }

    public static Judgement crashed(String check, Throwable cause) {
        System.getLogger("dev.tieout").log(System.Logger.Level.DEBUG, "The " + check + " check crashed.", cause);
        return Judgement.fail(new Fault(
                FaultCode.crashOf(check),
                "The " + check + " check broke down on this query ("
                        + cause.getClass().getSimpleName() + ").",
                "Write it more simply. This is a fault in Tieout, so please report it with the query.",
                null));
    }
}
