package dev.sagan.agents.codex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.Tokens;
import dev.sagan.platform.Json;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ResponsesApiTest {
    @Test
    void cachedTokensAreCountedOnce() {
        JsonNode completed = Json.MAPPER.readTree("""
                {"response": {"usage": {"input_tokens": 100, "input_tokens_details": {"cached_tokens": 80}, "output_tokens": 5}}}""");

        assertThat(new ResponsesApi().usage(completed)).isEqualTo(new Tokens(20, 0, 80, 5));
    }
}
