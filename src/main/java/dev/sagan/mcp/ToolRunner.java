package dev.sagan.mcp;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sagan.platform.Refusal;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import jakarta.validation.Validator;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.json.JsonMapper;

/** Runs a tool. Whatever goes wrong becomes a tool error, which the model gets to read. */
final class ToolRunner {
    private static final Logger LOG = LoggerFactory.getLogger(ToolRunner.class);

    private final JsonMapper mapper;
    private final Validator validator;

    ToolRunner(JsonMapper apiMapper, Validator validator) {
        this.mapper = apiMapper
                .rebuild()
                .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
                .build();
        this.validator = validator;
    }

    <A extends Record> CallToolResult run(Tool<A> tool, Call call, Map<String, Object> given) {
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
