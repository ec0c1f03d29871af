package dev.sagan.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.Json;
import dev.sagan.platform.gateway.ModelAccess;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiTroubleTest {
    private static final Instant NOW = Instant.ofEpochSecond(1_800_000_000);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            NO_CREDIT | 429 | {"error":{"type":"rate_limit_error","details":{"error_code":"enforced_spend_limit_reached"}}}
            NO_CREDIT | 400 | {"error":{"message":"You have reached your specified workspace API usage limits."}}
            NO_CREDIT | 429 | {"error":{"type":"insufficient_quota","code":"project_spend_limit_exceeded"}}
            CONTEXT_OVERFLOW | 429 | {"error":{"code":"rate_limit_exceeded","message":"Request too large for m on tokens per min"}}
            RATE_LIMIT | 429 | "Too Many Requests"
            RATE_LIMIT | 200 | {"type":"error","code":"rate_limit_exceeded"}
            BAD_KEY | 403 | {"error":{"type":"permission_error"}}
            OVERLOADED | 502 | "<html>Bad gateway</html>"
            REFUSAL | 200 | {"type":"response.output_item.done","item":{"content":[{"type":"refusal","refusal":"No."}]}}
            REFUSAL | 200 | {"type":"response.incomplete","response":{"error":null,"incomplete_details":{"reason":"content_filter"}}}
            REFUSAL | 400 | {"error":{"code":"cyber_policy"}}
            API_ERROR | 404 | {"error":{"type":"not_found_error","message":"model: opsu"}}
            """)
    void theBodyCountsBeforeTheStatus(FailureKind kind, int status, String body) {
        assertThat(read(status, Map.of(), body).orElseThrow().failure().kind()).isEqualTo(kind);
    }

    @Test
    void aModelThatTalksOfErrorsIsNoTrouble() {
        assertThat(read(200, Map.of(), "{\"type\":\"content_block_delta\",\"delta\":{\"text\":\"rate_limit_error\"}}"))
                .isEmpty();
        assertThat(read(200, Map.of(), "{\"type\":\"response.created\",\"response\":{\"error\":null}}"))
                .isEmpty();
    }

    @Test
    void aResetIsReadFromHeadersOrTheBodyAndIsNeverAbsurd() {
        assertThat(secondsToReset(Map.of("Retry-After", List.of("37")), "{}")).isEqualTo(37);
        assertThat(secondsToReset(Map.of(), "{\"error\":{\"resets_at\":1800000600}}"))
                .isEqualTo(600);
        assertThat(secondsToReset(Map.of(), "{\"error\":{\"message\":\"Please try again in 20ms.\"}}"))
                .isEqualTo(1);
        assertThat(secondsToReset(Map.of("retry-after", List.of("999999999")), "{}"))
                .isEqualTo(8 * 86_400);
        assertThat(read(429, Map.of("retry-after", List.of("soon")), "{\"error\":{\"resets_at\":5}}")
                        .orElseThrow()
                        .resetsAt())
                .isNull();
    }

    @Test
    void aBackOffGrowsToHalfAnHour() {
        assertThat(Stream.of(0, 1, 2, 5, 1000).map(RunRecovery::backOff).map(Duration::toSeconds))
                .containsExactly(5L, 20L, 80L, 1800L, 1800L);
    }

    private static long secondsToReset(Map<String, List<String>> headers, String body) {
        return Duration.between(NOW, read(429, headers, body).orElseThrow().resetsAt())
                .toSeconds();
    }

    private static Optional<ApiTrouble> read(int status, Map<String, List<String>> headers, String body) {
        return ApiTrouble.in(
                new ModelAccess.Reply(
                        "/v1/messages",
                        status,
                        HttpHeaders.of(headers, (name, value) -> true),
                        Json.MAPPER.readTree(body)),
                NOW);
    }
}
