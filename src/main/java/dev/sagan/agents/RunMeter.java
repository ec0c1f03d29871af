package dev.sagan.agents;

import dev.sagan.agents.program.ModelApi;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Counts what a run's model calls use, and says when it may make no more. */
@Component
class RunMeter {
    private final RunStore store;

    RunMeter(RunStore store) {
        this.store = store;
    }

    /** Which limit the run has reached, in words for the owner. */
    Optional<String> limitReached(AgentRunsRecord row) {
        AgentRun run = AgentRun.of(row);
        if (run.tokens().total() < row.getTokenLimit()) {
            return Optional.empty();
        }
        return Optional.of(String.format(
                Locale.ROOT,
                "The %s used %,d tokens, and its limit is %,d, so it was stopped. Retry, or first raise maxTokens in %s.",
                run.role().words(),
                run.tokens().total(),
                row.getTokenLimit(),
                RoleDefinition.projectFile(run.role())));
    }

    /** For the events of one reply. */
    Consumer<JsonNode> ofReply(UUID runId, ModelApi api) {
        return new Consumer<>() {
            private Tokens counted = Tokens.NONE;

            @Override
            public void accept(JsonNode event) {
                Tokens more = api.usage(event).beyond(counted);
                if (more.total() > 0) {
                    store.update(runId, row -> add(row, more));
                    counted = counted.plus(more);
                }
            }
        };
    }

    private static void add(AgentRunsRecord locked, Tokens more) {
        Tokens sum = AgentRun.of(locked).tokens().plus(more);
        locked.setInputTokens(sum.input())
                .setCachedInputTokens(sum.cachedInput())
                .setOutputTokens(sum.output());
    }
}
