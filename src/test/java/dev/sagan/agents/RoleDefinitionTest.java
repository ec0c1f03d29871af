package dev.sagan.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class RoleDefinitionTest {
    private static final RoleDefinition PLANNER = RoleDefinition.builtIn(Role.PLANNER);

    @ParameterizedTest
    @EnumSource
    void onlyRolesThatWriteOrFetchHaveAShell(Role role) {
        assertThat(RoleDefinition.builtIn(role).tools().contains("Bash"))
                .isEqualTo(
                        Set.of(Role.IMPLEMENTER, Role.ENGINEER, Role.SURVEYOR).contains(role));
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
        RoleDefinition own =
                planner("\uFEFF---\r\nmaxMinutes: 5\r\nmaxUsd: 0.5\r\n---\r\nBe brief.\r\n\r\n---\r\nVery.\r\n");

        assertThat(own.timeLimit()).hasMinutes(5);
        assertThat(own.usdLimit()).isEqualByComparingTo("0.5");
        assertThat(own.instructions()).isEqualTo("Be brief.\n\n---\nVery.");
        assertThat(own)
                .usingRecursiveComparison()
                .ignoringFields("timeLimit", "usdLimit", "instructions")
                .isEqualTo(PLANNER);
    }

    @Test
    void frontMatterAloneKeepsTheInstructions() {
        RoleDefinition own = planner("---\nmodel: opus\n---");

        assertThat(own.model()).isEqualTo("opus");
        assertThat(own).usingRecursiveComparison().ignoringFields("model").isEqualTo(PLANNER);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tools: [Read, Bash] | but not "Bash"
            maxMinutes: soon    | maxMinutes must be a number
            maxTokens: 1,000    | maxTokens must be a number
            maxUsd: $5          | maxUsd must be a number
            maxUsd: .inf        | maxUsd must be a number
            effort: utmost      | effort must be low, medium
            skills:             | skills must be a list
            extends: critic     | cannot have "extends"
            provider: other     | provider must be claude or codex
            minutes: 5          | "minutes" is not one of the keys
            tools: [Read        | is not YAML
            just words          | lines of "key: value"
            """)
    void badFrontMatterNamesTheFileAndTheMistake(String frontMatter, String mistake) {
        assertThatThrownBy(() -> planner("---\n" + frontMatter + "\n---\nPlan."))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll(".sagan/roles/planner.md", mistake);
    }

    private static RoleDefinition planner(String file) {
        return PLANNER.overriddenBy(Role.PLANNER, RoleFile.parse(".sagan/roles/planner.md", file));
    }
}
