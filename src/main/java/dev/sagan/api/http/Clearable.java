package dev.sagan.api.http;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/** A field of a PATCH in which {@code null} clears the value. If the request leaves the field out, this itself is null. */
@JsonDeserialize(using = Clearable.Reader.class)
public record Clearable<T>(@Nullable T value) {
    public static <T> @Nullable T apply(@Nullable Clearable<T> change, @Nullable T old) {
        return change == null ? old : change.value();
    }

    static final class Reader extends ValueDeserializer<Clearable<?>> {
        private @Nullable JavaType valueType;

        @Override
        public ValueDeserializer<?> createContextual(DeserializationContext context, BeanProperty property) {
            Reader reader = new Reader();
            reader.valueType = property.getType().containedType(0);
            return reader;
        }

        @Override
        public Clearable<?> deserialize(JsonParser json, DeserializationContext context) {
            return new Clearable<Object>(context.readValue(json, valueType));
        }

        @Override
        public Object getNullValue(DeserializationContext context) {
            return new Clearable<Object>(null);
        }

        @Override
        public @Nullable Object getAbsentValue(DeserializationContext context) {
            return null;
        }
    }
}
