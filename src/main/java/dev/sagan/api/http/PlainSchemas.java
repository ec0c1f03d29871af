package dev.sagan.api.http;

import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Tells springdoc what it cannot see: that Jackson 3's nodes are free-form JSON, and which fields of a record may be null. */
@SuppressWarnings("rawtypes") // The interface uses the raw Schema.
final class PlainSchemas implements ModelConverter {
    @Override
    public @Nullable Schema resolve(AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Class<?> javaType = Json31.mapper().constructType(type.getType()).getRawClass();
        if (javaType == ObjectNode.class) {
            return ofType("object");
        }
        if (javaType == JsonNode.class) {
            return new JsonSchema().description("Any JSON value");
        }
        Schema resolved = chain.hasNext() ? chain.next().resolve(type, context, chain) : null;
        Schema<?> model = context.getDefinedModels().get(javaType.getSimpleName());
        if (javaType.isRecord() && model != null && model.getProperties() != null) {
            Arrays.stream(javaType.getRecordComponents())
                    .filter(field -> field.getAnnotatedType().isAnnotationPresent(Nullable.class))
                    .forEach(field ->
                            model.getProperties().computeIfPresent(field.getName(), (name, schema) -> orNull(schema)));
        }
        return resolved;
    }

    /** A record is met once for each route that uses it, so its field may have been through here before. */
    private static Schema orNull(Schema schema) {
        return schema.getAnyOf() != null ? schema : new JsonSchema().anyOf(List.of(schema, ofType("null")));
    }

    private static Schema ofType(String name) {
        return new JsonSchema().types(new HashSet<>(Set.of(name)));
    }
}
