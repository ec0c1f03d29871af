package dev.sagan.mcp;

import static java.util.Objects.requireNonNull;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.RunToolServer;
import dev.sagan.platform.Refusal;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import jakarta.validation.Validator;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** Serves Sagan's own agents, whose messages come through the gateway. None of the owner's tools is here. */
@Lazy
@Component
class RunEndpoint implements RunToolServer {
    private final Transport transport = new Transport();

    RunEndpoint(List<RunTool.Source> sources, JsonMapper mapper, Validator validator) {
        new ToolRunner(mapper, validator)
                .serve(
                        transport,
                        "The records of the project that you work for.",
                        AgentRun.class,
                        sources.stream()
                                .flatMap(source -> source.tools().stream())
                                .toList());
    }

    @Override
    public Optional<String> answer(AgentRun run, String message) {
        try {
            if (!(McpSchema.deserializeJsonRpcMessage(McpJsonDefaults.getMapper(), message)
                    instanceof McpSchema.JSONRPCRequest request)) {
                return Optional.empty();
            }
            McpSchema.JSONRPCResponse reply = requireNonNull(transport.handler)
                    .handleRequest(ToolRunner.contextOf(run), request)
                    .block();
            return Optional.of(McpJsonDefaults.getMapper().writeValueAsString(reply));
        } catch (IOException | IllegalArgumentException e) {
            throw Refusal.invalid("That is not a JSON-RPC message.");
        }
    }

    /** The SDK hands its server to a transport, and this one only keeps it. */
    private static final class Transport implements McpStatelessServerTransport {
        private @Nullable McpStatelessServerHandler handler;

        @Override
        public void setMcpHandler(McpStatelessServerHandler server) {
            handler = server;
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }
}
