package dev.sagan.agents.codex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.program.Output;
import dev.sagan.platform.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class CodexStreamTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "42",
                "[]",
                "{\"type\":\"new.kind\"}",
                "{\"type\":{}}",
                "{\"type\":\"item.completed\",\"item\":{\"type\":\"reasoning\"}}"
            })
    void whatIsNotKnownIsPassedOver(String line) {
        assertThat(CodexStream.read(line)).isEmpty();
    }

    @Test
    void aMessageThatIsJsonIsTheAnswerEvenInAFence() {
        assertThat(message("```json\n{\"ready\": true}\n```"))
                .endsWith(new Output.Answer(Json.object().put("ready", true)));
    }

    @Test
    void wordsWithdrawAnEarlierAnswer() {
        assertThat(message("I was wrong.")).containsExactly(Output.said("I was wrong."), new Output.Answer(null));
    }

    @Test
    void aRetryIsLoggedAndFailsNothing() {
        assertThat(CodexStream.read("{\"type\":\"error\",\"message\":\"Reconnecting... 1/5\"}"))
                .containsExactly(Output.log("Reconnecting... 1/5"));
    }

    private static List<Output> message(String text) {
        ObjectNode event = Json.object().put("type", "item.completed");
        event.putObject("item").put("type", "agent_message").put("text", text);
        return CodexStream.read(event.toString());
    }
}
