package dev.tieout.runner.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tieout.Gate;
import dev.tieout.UnreachableException;
import dev.tieout.registry.BadInputException;
import dev.tieout.results.Failures;
import dev.tieout.runner.answer.LiveGate;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.transcripts.format.Json;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The gate as four tools of the Model Context Protocol. */
public final class GateServer {
    private static final String INSTRUCTIONS = "Put every query whose figure you will report through check_query, with"
            + " the user's question in their own words. Report a figure only if its label is VERIFIED or CHECKED, and"
            + " give the label and the caveats with it. After REJECTED, mend the query as the feedback says."
            + " For a statement, a budget, a growth or a cause, use ask_controls.";
    private static final String NO_ARGUMENTS = """
            {"type": "object", "properties": {}}""";

    private final ObjectMapper jackson = JsonMapper.builder()
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();
    private final McpJsonMapper mapper = new JacksonMcpJsonMapper(jackson);
    private final LiveGate gate;
    private final @Nullable Path transcript;
    private final AskTool asker;
    private final Consumer<RuntimeException> operator;

    /**
     * @param transcript null to record nothing
     * @param operator is told of each failure that the client may not see
     */
    public GateServer(LiveGate gate, @Nullable Path transcript, Consumer<RuntimeException> operator) {
        this.gate = gate;
        this.transcript = transcript;
        this.asker = new AskTool(transcript);
        this.operator = operator;
    }

    /** Answers until the input ends. A registry that does not fit the warehouse is refused before any message is read. */
    public void serve(InputStream in, Screen out) {
        StdioTransport transport = new StdioTransport(jackson, out);
        McpSyncServer server = McpServer.sync(transport)
                .serverInfo("tieout", gate.with(Gate::provenance).product())
                .instructions(INSTRUCTIONS)
                .jsonMapper(mapper)
                .immediateExecution(true)
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .tools(
                        tool(
                                "list_metrics",
                                "Lists the metrics whose figures can be verified, with their definitions, and the dimensions to slice them by.",
                                NO_ARGUMENTS,
                                (client, arguments) -> gate.with(now -> ClientView.metrics(now.registry()))),
                        tool(
                                "describe_schema",
                                "Gives the SQL dialect, and the tables with their columns and row counts.",
                                NO_ARGUMENTS,
                                (client, arguments) -> gate.with(ClientView::schema)),
                        tool(
                                "check_query",
                                CheckTool.DESCRIPTION,
                                CheckTool.ARGUMENTS,
                                (client, arguments) ->
                                        gate.with(now -> new CheckTool(now, transcript).check(client, arguments))),
                        tool(
                                "ask_controls",
                                AskTool.DESCRIPTION,
                                AskTool.ARGUMENTS,
                                (client, arguments) -> gate.with(now -> asker.ask(now, arguments))))
                .build();
        try {
            transport.serve(in);
        } finally {
            server.close();
        }
    }

    private SyncToolSpecification tool(
            String name, String description, String schema, BiFunction<String, JsonNode, JsonNode> work) {
        McpSchema.Tool tool = McpSchema.Tool.builder(name, mapper, schema)
                .description(description)
                .annotations(McpSchema.ToolAnnotations.builder()
                        .readOnlyHint(true)
                        .openWorldHint(false)
                        .build())
                .build();
        return new SyncToolSpecification(tool, (exchange, request) -> {
            McpSchema.Implementation client = exchange.getClientInfo();
            try {
                JsonNode result = work.apply(
                        client == null ? "unnamed" : client.name(), jackson.valueToTree(request.arguments()));
                return McpSchema.CallToolResult.builder()
                        .addTextContent(Json.line(result))
                        .structuredContent(result)
                        .isError(false)
                        .build();
            } catch (RuntimeException failure) {
                return McpSchema.CallToolResult.builder()
                        .addTextContent(explain(failure))
                        .isError(true)
                        .build();
            }
        });
    }

    /** The message of a control that fails may quote its SQL, so the client hears only of its own mistakes. */
    private String explain(RuntimeException failure) {
        if (failure instanceof BadInputException && !Failures.mayQuoteSql(failure)) {
            return String.valueOf(failure.getMessage());
        }
        operator.accept(failure);
        if (failure instanceof LiveGate.UnloadedException) {
            return "The registry no longer loads, so nothing was checked. The cause is in the server's log.";
        }
        return failure instanceof UnreachableException
                ? "The warehouse could not be reached, so nothing was checked. Try again later."
                : "Nothing was checked, through no fault of this request. The cause is in the server's log: ask whoever runs it.";
    }
}
