package dev.sagan.api.http;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sagan.platform.Json;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/**
 * What a refused request gets.
 *
 * @param error a code that never changes
 * @param message the cause and the fix, for a person
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ErrorBody(
        String error, String message, @Nullable Detail detail) {
    /** What is wrong with the input as a whole, and with each of its fields. */
    public record Detail(List<String> errors, Map<String, FieldErrors> properties) {}

    public record FieldErrors(List<String> errors) {}

    public ErrorBody(String error, String message) {
        this(error, message, null);
    }

    public static ErrorBody ofInput(String error, String message) {
        return new ErrorBody(error, message, new Detail(List.of(message), Map.of()));
    }

    public static ErrorBody ofFields(String error, Map<String, List<String>> problems) {
        Map<String, FieldErrors> properties = new TreeMap<>();
        problems.forEach((field, messages) -> properties.put(field, new FieldErrors(messages)));
        String message = properties.entrySet().stream()
                .map(field -> field.getKey() + ": "
                        + String.join(", ", field.getValue().errors()))
                .collect(joining("; ", "", "."));
        return new ErrorBody(error, message, new Detail(List.of(), properties));
    }

    public ErrorBody withCode(String code) {
        return new ErrorBody(code, message, detail);
    }

    /** Names the type itself, or a client that asked for a stream or an image would get no body. */
    public ResponseEntity<ErrorBody> reply(HttpStatusCode status) {
        return ResponseEntity.status(status)
                .contentType(MediaType.APPLICATION_JSON)
                .body(this);
    }

    /** For filters, which answer before any controller is chosen. */
    void send(HttpStatus status, HttpServletResponse response) throws IOException {
        response.setStatus(status.value());
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.getOutputStream().write(Json.MAPPER.writeValueAsBytes(this));
    }
}
