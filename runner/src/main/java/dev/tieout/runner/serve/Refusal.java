package dev.tieout.runner.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.UnreachableException;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.answer.LiveGate;
import dev.tieout.transcripts.format.Json;
import io.javalin.http.HttpResponseException;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A request that fails for a reason with a status of its own. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final int status;

    Refusal(int status, String message) {
        super(message);
        this.status = status;
    }

    /** The server's disk failed, and not the caller. */
    static Refusal unstored(@Nullable String message) {
        return new Refusal(507, String.valueOf(message));
    }

    static Refusal of(Exception thrown) {
        String message = String.valueOf(thrown.getMessage());
        if (thrown instanceof Refusal refusal) {
            return refusal;
        }
        if (thrown instanceof HttpResponseException http) {
            return new Refusal(http.getStatus(), message);
        }
        if (thrown instanceof LiveGate.UnloadedException) {
            return new Refusal(503, message);
        }
        if (thrown instanceof CancellationException) {
            return new Refusal(503, "This was cancelled, since the server is stopping.");
        }
        if (thrown instanceof BadInputException || thrown instanceof UnreachableException) {
            return new Refusal(thrown instanceof BadInputException ? 400 : 502, message);
        }
        return new Refusal(
                500,
                "A fault in Tieout itself stopped this ("
                        + thrown.toString().lines().findFirst().orElse("") + ").");
    }

    ObjectNode json() {
        return Json.object().put("error", getMessage());
    }
}
