package dev.sagan.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class RoleDefinitionTest {
    private static final RoleDefinition PLANNER = RoleDefinition.builtIn(Role.PLANNER);

    @ParameterizedTest
    @EnumSource
    void onlyTheImplementerHasAShell(Role role) {
        assertThat(RoleDefinition.builtIn(role).tools().contains("Bash")).isEqualTo(role == Role.IMPLEMENTER);
    }

    @ParameterizedTest
    @EnumSource
    void theAnswerSchemaHasTheFieldsOfTheAnswerRecord(Role role) {
        JsonNode schema = Json.MAPPER.readTree(Prompts.answerSchema(role));

        assertThat(role.answerType().getRecordComponents())
                .extracting(component -> component.getName())
                .containsExactlyElementsOf(schema.path("properties").propertyNames());
    }

    @Test
    void aFileSavedOnWindowsOverridesOnlyWhatItNames() {
        RoleDefinition own = PLANNER.overriddenBy(
                Role.PLANNER, "\uFEFF---\r\nmaxMinutes: 5\r\n---\r\nBe brief.\r\n\r\n---\r\nVery.\r\n");

        assertThat(own)
                .isEqualTo(new RoleDefinition(
                        PLANNER.tools(), Duration.ofMinutes(5), 50_000_000, null, null, "Be brief.\n\n---\nVery."));
    }

    @Test
    void frontMatterAloneKeepsTheInstructions() {
        RoleDefinition own = PLANNER.overriddenBy(Role.PLANNER, "---\nmodel: opus\n---");

        assertThat(own)
                .isEqualTo(new RoleDefinition(
                        PLANNER.tools(),
                        PLANNER.timeLimit(),
                        PLANNER.tokenLimit(),
                        null,
                        "opus",
                        PLANNER.instructions()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tools: [Read, Bash] | but not "Bash"
            maxMinutes: soon    | maxMinutes must be a number
            maxTokens: 1,000    | maxTokens must be a number
            provider: other     | provider must be claude or codex
            minutes: 5          | "minutes" is not one of the keys
            tools: [Read        | is not YAML
            just words          | lines of "key: value"
            """)
    void badFrontMatterNamesTheFileAndTheMistake(String frontMatter, String mistake) {
        assertThatThrownBy(() -> PLANNER.overriddenBy(Role.PLANNER, "---\n" + frontMatter + "\n---\nPlan."))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll(".sagan/roles/planner.md", mistake);
    }
}
