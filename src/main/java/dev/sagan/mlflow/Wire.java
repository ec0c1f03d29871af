package dev.sagan.mlflow;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.tracking.MetricRun;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;

/** MLflow's conventions, which are those of Protocol Buffers as JSON. */
final class Wire {
    static final String TRACKING = "/api/2.0/mlflow";
    static final String ANY_TRACKING_ROUTE = "/api/*/mlflow/**";
    static final String ANY_ARTIFACT_ROUTE = "/api/2.0/mlflow-artifacts/**";
    static final Map<String, String> EMPTY = Map.of();

    // Not the API's own mapper: here a number may come as text, as NaN always does.
    private static final ObjectReader READER = Json.MAPPER.reader().with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS);

    /** Has its names in snake case, and leaves out what is null. */
    @Retention(RetentionPolicy.RUNTIME)
    @JacksonAnnotationsInside
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    @JsonInclude(JsonInclude.Include.NON_NULL)
    @interface Message {}

    /** A param or a tag. */
    record Pair(@Nullable String key, @Nullable String value) {}

    private Wire() {}

    static <T> T read(byte[] body, Class<T> type) {
        try {
            return required(READER.forType(type).<@Nullable T>readValue(body), "a JSON object");
        } catch (JacksonException e) {
            String field = e.getPath().stream()
                    .map(JacksonException.Reference::getPropertyName)
                    .filter(Objects::nonNull)
                    .collect(joining("."));
            throw Refusal.invalid(
                    field.isEmpty()
                            ? "The body is not one JSON object."
                            : "The value of " + field + " is not one that MLflow takes there.");
        }
    }

    static <T> T required(@Nullable T value, String name) {
        if (value == null) {
            throw missing(name);
        }
        return value;
    }

    static Refusal missing(String name) {
        return Refusal.invalid("The request needs " + name + ".");
    }

    static <T> List<T> each(@Nullable List<@Nullable T> items, String name) {
        return items == null
                ? List.of()
                : items.stream()
                        .<T>map(item -> required(item, "a value for each of " + name))
                        .toList();
    }

    /** Of two with one key, the later counts. */
    static Map<String, String> toMap(@Nullable List<@Nullable Pair> pairs) {
        Map<String, String> map = new HashMap<>();
        each(pairs, "its params and tags")
                .forEach(pair -> map.put(required(pair.key(), "key"), requireNonNullElse(pair.value(), "")));
        return map;
    }

    static List<Pair> toPairs(Map<String, String> map) {
        return map.entrySet().stream()
                .map(entry -> new Pair(entry.getKey(), entry.getValue()))
                .toList();
    }

    static long groupId(@Nullable String experimentId) {
        String id = required(experimentId, "experiment_id");
        if (!id.matches("\\d{1,18}")) {
            throw Refusal.invalid(
                    "\"" + Texts.cut(id, 80) + "\" is not the id of an MLflow experiment, which is a number.");
        }
        return Long.parseLong(id);
    }

    static List<Long> groupIds(@Nullable List<@Nullable String> experimentIds) {
        return Wire.<String>each(experimentIds, "experiment_ids").stream()
                .map(Wire::groupId)
                .toList();
    }

    /** {@code run_uuid} is the older name. */
    static UUID runId(@Nullable String runId, @Nullable String runUuid) {
        return MetricRun.parseId(required(runId == null ? runUuid : runId, "run_id"));
    }

    static String hex(UUID id) {
        return id.toString().replace("-", "");
    }

    static String lifecycleStage(boolean deleted) {
        return deleted ? "deleted" : "active";
    }
}
