package dev.sagan.agents.claude;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.NewRunEvent;
import dev.sagan.agents.program.Output;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClaudeStreamTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "42",
                "[]",
                "{\"type\":\"new_kind\"}",
                "{\"type\":{}}",
                "{\"type\":\"user\",\"message\":{\"content\":\"hi\"}}"
            })
    void whatIsNotKnownIsPassedOver(String line) {
        assertThat(ClaudeStream.read(line)).isEmpty();
    }

    @Test
    void aLineThatIsNotJsonIsLogged() {
        assertThat(ClaudeStream.read("Warning: low memory"))
                .containsExactly(new Output.Event(NewRunEvent.log("Warning: low memory")));
    }

    @Test
    void anErrorUnderTheSubtypeSuccessIsAFailure() {
        List<Output> outputs = ClaudeStream.read("""
                {"type":"result","subtype":"success","is_error":true,"terminal_reason":"api_error",
                 "result":"Overloaded","total_cost_usd":0.25,"structured_output":{}}""");

        assertThat(outputs).singleElement().isInstanceOf(Output.Failure.class);
        assertThat(((Output.Failure) outputs.getLast()).failure().evidence()).isEqualTo("Overloaded");
    }
}
