package dev.sagan.mcp;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.sagan.platform.Json;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON Schema of a flat record of arguments. A component is required unless it is {@link Nullable}. */
final class ArgumentSchemas {
    private ArgumentSchemas() {}

    static ObjectNode of(Class<? extends Record> arguments) {
        ObjectNode schema = Json.object().put("type", "object").put("additionalProperties", false);
        ObjectNode properties = schema.putObject("properties");
        ArrayNode required = schema.putArray("required");
        for (RecordComponent component : arguments.getRecordComponents()) {
            properties.set(component.getName(), property(component.getAccessor()));
            if (!component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                required.add(component.getName());
            }
        }
        return schema;
    }

    private static ObjectNode property(Method accessor) {
        ObjectNode property = ofType(accessor.getReturnType());
        for (var annotation : accessor.getAnnotations()) {
            switch (annotation) {
                case JsonPropertyDescription description -> property.put("description", description.value());
                case Min least -> property.put("minimum", least.value());
                case Max most -> property.put("maximum", most.value());
                case Size size -> property.put("maxLength", size.max());
                default -> {}
            }
        }
        return property;
    }

    private static ObjectNode ofType(Class<?> type) {
        if (type.isEnum()) {
            return ofType(String.class).set("enum", Json.MAPPER.valueToTree(type.getEnumConstants()));
        }
        return switch (type.getSimpleName()) {
            case "String" -> Json.object().put("type", "string");
            case "int", "Integer" -> Json.object().put("type", "integer");
            case "Boolean" -> Json.object().put("type", "boolean");
            case "List" -> Json.object().put("type", "array").set("items", ofType(String.class));
            default -> throw new IllegalArgumentException("A tool cannot take a " + type.getName());
        };
    }
}
