package dev.sagan.agents.claude;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.Tokens;
import dev.sagan.platform.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class MessagesApiTest {
    @Test
    void tokensThatAreWrittenToTheCacheCountAsInput() {
        JsonNode wholeReply = Json.MAPPER.readTree("""
                {"usage": {"input_tokens": 15, "cache_creation_input_tokens": 5, "cache_read_input_tokens": 80, "output_tokens": 5}}""");

        assertThat(new MessagesApi().usage(wholeReply)).isEqualTo(new Tokens(15, 5, 80, 5));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"tools": [{"name": "web_search"}, {"type": "custom"}], "mcp_servers": []} |
            {"tools": [{"name": "Read"}, {"type": "web_fetch_20250910"}]}              | the vendor's tool web_fetch
            {"mcp_servers": [{"type": "url"}]}                                         | mcp_servers
            """, quoteCharacter = '`')
    void whatTheVendorWouldRunItselfIsNamed(String call, @Nullable String named) {
        assertThat(new MessagesApi().unmetered(Json.MAPPER.readTree(call))).isEqualTo(Optional.ofNullable(named));
    }
}
