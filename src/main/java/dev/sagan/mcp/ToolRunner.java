package dev.sagan.mcp;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sagan.platform.Refusal;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import jakarta.validation.Validator;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.json.JsonMapper;

/** Offers tools, and runs them. Whatever goes wrong becomes a tool error, which the model gets to read. */
final class ToolRunner {
    private static final Logger LOG = LoggerFactory.getLogger(ToolRunner.class);
    private static final String CALLER = "caller";

    private final JsonMapper mapper;
    private final Validator validator;

    ToolRunner(JsonMapper apiMapper, Validator validator) {
        this.mapper = apiMapper
                .rebuild()
                .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
                .build();
        this.validator = validator;
    }

    /** What a transport passes with each request. */
    static McpTransportContext contextOf(Object caller) {
        return McpTransportContext.create(Map.of(CALLER, caller));
    }

    /** Building the server attaches it to the transport. */
    <C> void serve(
            McpStatelessServerTransport transport,
            String instructions,
            Class<C> caller,
            List<? extends Offer<C, ?>> tools) {
        McpServer.sync(transport)
                .serverInfo(
                        "sagan",
                        requireNonNullElse(ToolRunner.class.getPackage().getImplementationVersion(), "(not packaged)"))
                .instructions(instructions)
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                // Tools block, which the request's own thread can afford.
                .immediateExecution(true)
                .tools(tools.stream().map(tool -> specification(tool, caller)).toList())
                .build();
    }

    private <C> SyncToolSpecification specification(Offer<C, ?> tool, Class<C> caller) {
        String schema = ArgumentSchemas.of(tool.arguments()).toString();
        McpSchema.Tool described = McpSchema.Tool.builder(tool.name(), McpJsonDefaults.getMapper(), schema)
                .description(tool.description())
                .annotations(McpSchema.ToolAnnotations.builder()
                        .readOnlyHint(tool.effect() == Tool.Effect.READS)
                        .destructiveHint(tool.effect() == Tool.Effect.MAY_DISCARD)
                        .build())
                .build();
        return new SyncToolSpecification(
                described,
                (context, request) ->
                        run(tool, caller.cast(context.get(CALLER)), requireNonNullElse(request.arguments(), Map.of())));
    }

    private <C, A extends Record> CallToolResult run(Offer<C, A> tool, C call, Map<String, Object> given) {
        try {
            Record reply = tool.action().apply(call, read(given, tool.arguments()));
            return result(mapper.writeValueAsString(reply), false);
        } catch (Refusal refusal) {
            return result(refusal.getMessage(), true);
        } catch (RuntimeException failure) {
            LOG.error("The MCP tool {} failed", tool.name(), failure);
            return result("Sagan failed. The cause is in logs/sagan.log, in the server's SAGAN_HOME.", true);
        }
    }

    private <A> A read(Map<String, Object> given, Class<A> type) {
        A arguments;
        try {
            arguments = mapper.convertValue(given, type);
        } catch (DatabindException | InputCoercionException unreadable) {
            // The SDK has checked the schema, whose integers include 1.0 and those too large for an int.
            throw Refusal.invalid(
                    "A number must be whole, written with no decimal point, and at most " + Integer.MAX_VALUE + ".");
        }
        String problems = validator.validate(arguments).stream()
                .map(problem -> problem.getPropertyPath() + ": " + problem.getMessage() + ".")
                .sorted()
                .collect(joining(" "));
        if (!problems.isEmpty()) {
            throw Refusal.invalid(problems);
        }
        return arguments;
    }

    private static CallToolResult result(String text, boolean isError) {
        return CallToolResult.builder().addTextContent(text).isError(isError).build();
    }
}
