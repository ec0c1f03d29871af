package dev.sagan.agents.codex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.Json;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StrictSchemaTest {
    @Test
    void optionalFieldsBecomeNullableAndLengthsBecomeWordsAtAnyDepth() {
        JsonNode schema = Json.MAPPER.readTree("""
                {"type": "array", "items": {"type": "object", "required": ["title"], "properties": {
                  "title": {"type": "string", "minLength": 1, "maxLength": 9},
                  "level": {"type": "string", "enum": ["low"]}}}}""");

        assertThat((Object) StrictSchema.of(schema)).isEqualTo(Json.MAPPER.readTree("""
                {"type": "array", "items": {"type": "object", "required": ["title", "level"], "additionalProperties": false, "properties": {
                  "title": {"type": "string", "description": "At most 9 characters."},
                  "level": {"anyOf": [{"type": "string", "enum": ["low"]}, {"type": "null"}]}}}}"""));
    }
}
