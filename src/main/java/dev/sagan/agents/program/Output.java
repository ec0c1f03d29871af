package dev.sagan.agents.program;

import dev.sagan.agents.NewRunEvent;
import java.math.BigDecimal;
import tools.jackson.databind.JsonNode;

/** One thing that a program said. It is not redacted yet. */
public sealed interface Output {
    record Event(NewRunEvent event) implements Output {}

    record Answer(JsonNode value) implements Output {}

    record Cost(BigDecimal usd) implements Output {}

    /** The run cannot succeed any more. The message names the cause and the fix. */
    record Failure(String message) implements Output {}
}
