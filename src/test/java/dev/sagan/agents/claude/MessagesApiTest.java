package dev.sagan.agents.claude;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.Tokens;
import dev.sagan.platform.Json;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class MessagesApiTest {
    @Test
    void tokensThatAreWrittenToTheCacheCountAsInput() {
        JsonNode wholeReply = Json.MAPPER.readTree("""
                {"usage": {"input_tokens": 15, "cache_creation_input_tokens": 5, "cache_read_input_tokens": 80, "output_tokens": 5}}""");

        assertThat(new MessagesApi().usage(wholeReply)).isEqualTo(new Tokens(15, 5, 80, 5));
    }
}
