package dev.sagan.agents;

import static java.util.stream.Collectors.toSet;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.sagan.platform.Json;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Checks an answer against its role's schema. Codex does not, and no program's own check is ours to trust. */
final class AnswerSchema {
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    private AnswerSchema() {}

    static Optional<String> firstMistake(Role role, JsonNode answer) {
        JsonNode schema = Json.MAPPER.readTree(Prompts.answerSchema(role));
        JsonNode given = answer.deepCopy();
        dropOptionalNulls(schema, given);
        return SCHEMAS.getSchema(schema).validate(given).stream()
                .findFirst()
                .map(error -> (error.getInstanceLocation() + " " + error.getMessage()).strip());
    }

    /** A model that is held to a strict schema cannot leave a field out, and writes null instead. */
    private static void dropOptionalNulls(JsonNode schema, JsonNode value) {
        if (value instanceof ObjectNode object) {
            Set<String> required = schema.path("required")
                    .valueStream()
                    .map(JsonNode::asString)
                    .collect(toSet());
            for (Map.Entry<String, JsonNode> property :
                    schema.path("properties").properties()) {
                JsonNode field = object.path(property.getKey());
                if (field.isNull() && !required.contains(property.getKey())) {
                    object.remove(property.getKey());
                }
                dropOptionalNulls(property.getValue(), field);
            }
        } else {
            value.forEach(item -> dropOptionalNulls(schema.path("items"), item));
        }
    }
}
