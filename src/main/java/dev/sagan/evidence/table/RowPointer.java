package dev.sagan.evidence.table;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A JSON pointer (RFC 6901) to a document's rows, in which a step such as <code>{model}</code> takes every key and captures it. */
public record RowPointer(String key, List<String> steps) {
    /** The pointer in a prediction's {@code rows}. */
    public static RowPointer of(@Nullable String text) {
        return of("rows", text);
    }

    /** The pointer under any {@code key} of a plan, which messages then name. */
    public static RowPointer of(String key, @Nullable String text) {
        if (text == null || text.isEmpty() || text.equals("/")) {
            return new RowPointer(key, List.of());
        }
        return new RowPointer(
                key,
                Arrays.stream(text.replaceFirst("^/", "").split("/"))
                        .map(step -> step.replace("~1", "/").replace("~0", "~"))
                        .toList());
    }

    public List<String> captureNames() {
        return steps.stream().flatMap(step -> captureName(step).stream()).toList();
    }

    static Optional<String> captureName(String step) {
        return step.startsWith("{") && step.endsWith("}")
                ? Optional.of(step.substring(1, step.length() - 1))
                : Optional.empty();
    }
}
