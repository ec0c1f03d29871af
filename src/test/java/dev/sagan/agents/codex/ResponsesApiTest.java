package dev.sagan.agents.codex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.Tokens;
import dev.sagan.platform.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ResponsesApiTest {
    @Test
    void cachedTokensAreCountedOnce() {
        JsonNode completed = Json.MAPPER.readTree("""
                {"response": {"usage": {"input_tokens": 100, "input_tokens_details": {"cached_tokens": 80}, "output_tokens": 5}}}""");

        assertThat(new ResponsesApi().usage(completed)).isEqualTo(new Tokens(20, 0, 80, 5));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"tools": [{"type": "function", "name": "shell"}, {"type": "local_shell"}], "background": false} |
            {"tools": [{"type": "web_search_preview"}]} | the vendor's tool web_search
            {"background": true}                        | work in the background
            """, quoteCharacter = '`')
    void whatTheVendorWouldRunItselfIsNamed(String call, @Nullable String named) {
        assertThat(new ResponsesApi().unmetered(Json.MAPPER.readTree(call))).isEqualTo(Optional.ofNullable(named));
    }
}
