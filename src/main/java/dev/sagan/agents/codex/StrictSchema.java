package dev.sagan.agents.codex;

import static java.util.stream.Collectors.toSet;

import dev.sagan.platform.Json;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A schema as the Responses API takes it: every field is required, no other is allowed, and a text has no length limits. */
final class StrictSchema {
    private StrictSchema() {}

    /** An optional field may be null instead, and a length limit is told in words. */
    static ObjectNode of(JsonNode schema) {
        ObjectNode strict = (ObjectNode) schema.deepCopy();
        strict.remove(List.of("minLength", "maxLength"));
        if (schema.has("maxLength")) {
            String limit = " At most " + schema.path("maxLength").asInt() + " characters.";
            strict.put("description", (schema.path("description").asString("") + limit).strip());
        }
        if (schema.has("items")) {
            strict.set("items", of(schema.path("items")));
        }
        if (schema.has("properties")) {
            Set<String> required = schema.path("required")
                    .valueStream()
                    .map(JsonNode::asString)
                    .collect(toSet());
            ObjectNode properties = strict.putObject("properties");
            schema.path("properties")
                    .forEachEntry((name, field) ->
                            properties.set(name, required.contains(name) ? of(field) : orNull(of(field))));
            properties.propertyNames().forEach(strict.putArray("required")::add);
            strict.put("additionalProperties", false);
        }
        return strict;
    }

    private static ObjectNode orNull(ObjectNode schema) {
        if (schema.path("type").valueStream().anyMatch(type -> type.asString().equals("null"))) {
            return schema;
        }
        ObjectNode either = Json.object();
        either.putArray("anyOf").add(schema).addObject().put("type", "null");
        return either;
    }
}
