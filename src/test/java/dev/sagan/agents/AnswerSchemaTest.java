package dev.sagan.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswerSchemaTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"summary": "Done."}                            | ready
            {"ready": null, "summary": "Done."}             | ready
            {"ready": "yes", "summary": "Done."}            | ready
            {"ready": true, "summary": "Done.", "extra": 1} | extra
            """)
    void aMistakeNamesItsField(String answer, String field) {
        assertThat(AnswerSchema.firstMistake(Role.IMPLEMENTER, Json.MAPPER.readTree(answer))
                        .orElseThrow())
                .contains(field);
    }

    @Test
    void nullStandsForAnOptionalFieldThatIsLeftOut() {
        assertThat(AnswerSchema.firstMistake(
                        Role.PLANNER, Json.object().put("plan", "A plan.").putNull("questions")))
                .isEmpty();
    }
}
