package dev.tieout.runner.mcp;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.terminal.Screen;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * One message a line, each answered before the next is read. It stands in for the SDK's own transport, so that a bad
 * line gets an error, no reply is lost when the input ends, and the command knows when it is over.
 */
final class StdioTransport implements McpServerTransportProvider {
    private static final int LONGEST_LINE = 4 << 20;

    private final ObjectMapper jackson;
    private final McpJsonMapper mapper;
    private final Screen out;
    private @Nullable McpServerSession session;
    private @Nullable Throwable failure;

    StdioTransport(ObjectMapper jackson, Screen out) {
        this.jackson = jackson;
        this.mapper = new JacksonMcpJsonMapper(jackson);
        this.out = out;
    }

    /** Returns when the client closes its end. */
    void serve(InputStream stream) {
        InputStream in = new BufferedInputStream(stream);
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try {
            for (int next = in.read(); next >= 0; next = in.read()) {
                if (next == '\n') {
                    receive(line);
                    line.reset();
                } else if (line.size() <= LONGEST_LINE) {
                    line.write(next);
                }
            }
        } catch (IOException e) {
            throw new BadInputException("The client's messages could not be read: " + e.getMessage() + ".", e);
        }
        receive(line);
    }

    private void receive(ByteArrayOutputStream line) {
        String text = line.toString(StandardCharsets.UTF_8);
        if (line.size() > LONGEST_LINE) {
            refuse(McpSchema.ErrorCodes.INVALID_REQUEST, "The message is over 4 MB. Send a shorter query.");
        } else if (!text.isBlank()) {
            // Not block(): a request that comes before the handshake has ended waits for a later line.
            parse(text)
                    .ifPresent(message -> Objects.requireNonNull(session)
                            .handle(message)
                            .subscribe(null, thrown -> failure = thrown));
        }
        if (failure instanceof Screen.ClosedException closed) {
            throw closed;
        }
    }

    private Optional<McpSchema.JSONRPCMessage> parse(String text) {
        try {
            return Optional.of(McpSchema.deserializeJsonRpcMessage(mapper, text));
        } catch (IOException | RuntimeException unreadable) {
            refuse(
                    McpSchema.ErrorCodes.PARSE_ERROR,
                    "The line is not a JSON-RPC message. Send one whole message a line.");
            return Optional.empty();
        }
    }

    private void refuse(int code, String message) {
        ObjectNode reply = jackson.createObjectNode()
                .put("jsonrpc", McpSchema.JSONRPC_VERSION)
                .putNull("id");
        reply.putObject("error").put("code", code).put("message", message);
        out.json(reply);
    }

    @Override
    public void setSessionFactory(McpServerSession.Factory factory) {
        session = factory.create(new McpServerTransport() {
            @Override
            public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
                return Mono.fromRunnable(() -> out.json(jackson.valueToTree(message)));
            }

            @Override
            public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
                return mapper.convertValue(data, type);
            }

            @Override
            public Mono<Void> closeGracefully() {
                return Mono.empty();
            }
        });
    }

    @Override
    public Mono<Void> notifyClients(String method, Object parameters) {
        return Objects.requireNonNull(session).sendNotification(method, parameters);
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.empty();
    }
}
