package dev.sagan.spend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestServer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ModelPricesTest {
    private final ModelPrices prices = TestServer.service(ModelPrices.class);

    @Test
    void theLongestEntryWithinANamePricesIt() {
        ModelPrice price = prices.of("us.anthropic.Claude-Opus-5-5-20260901").orElseThrow();

        assertThat(price.model()).isEqualTo("claude-opus-5-5");
        // A million of each kind: 4 + 5 + 0.20 + 20.
        assertThat(price.of(1_000_000, 1_000_000, 1_000_000, 1_000_000)).isEqualByComparingTo("29.20");
        assertThat(prices.of("a-model-of-our-own")).isEmpty();
    }

    @Test
    void theOwnersPriceHoldsUntilItIsRemoved() {
        TestClient.owner()
                .send("PUT", "/api/model-prices", Map.of("model", "GPT-6-Luna", "inputUsd", 7, "outputUsd", 9))
                .ok();
        assertThat(prices.of("gpt-6-luna").orElseThrow().cachedInputUsd()).isEqualByComparingTo("7");

        TestClient.owner()
                .send("DELETE", "/api/model-prices?model=gpt-6-luna", null)
                .ok();

        assertThat(prices.of("gpt-6-luna").orElseThrow().builtIn()).isTrue();
    }
}
