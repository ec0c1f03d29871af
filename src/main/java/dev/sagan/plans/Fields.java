package dev.sagan.plans;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A map whose keys are fixed by the format. Any other key is reported. */
final class Fields {
    private final Value owner;
    private final Map<String, Value> entries;
    private final Set<String> misspelt = new HashSet<>();

    Fields(Value owner, List<String> known) {
        this.owner = owner;
        this.entries = owner.entries(known.getFirst() + ": ...");
        entries.forEach((key, value) -> {
            if (!known.contains(key)) {
                Spelling.nearest(key, known).ifPresent(misspelt::add);
                value.error(unknown(key, known));
            }
        });
    }

    private static String unknown(String key, List<String> known) {
        return key.equals("<<")
                ? "YAML 1.2 has no merge key `<<`. Write the keys out, or alias each value."
                : "Unknown key `" + key + "`. " + Spelling.advice(key, known);
    }

    /** A null counts as absent, as programs that write JSON expect. */
    Optional<Value> optional(String key) {
        return Optional.ofNullable(entries.get(key)).filter(value -> !value.isNull());
    }

    /** A key that was misspelt has its error already. */
    Optional<Value> required(String key, String fix) {
        if (optional(key).isEmpty() && !isMisspelt(key)) {
            owner.error("`" + key + "` is missing. " + fix);
        }
        return optional(key);
    }

    boolean isMisspelt(String key) {
        return misspelt.contains(key);
    }

    Optional<String> text(String key) {
        return optional(key).flatMap(Value::text);
    }

    Optional<Integer> wholeNumber(String key, int least) {
        return optional(key).flatMap(value -> value.wholeNumber(least));
    }

    Map<String, Value> entries(String key, String example) {
        return optional(key).map(value -> value.entries(example)).orElse(Map.of());
    }

    void refuse(String key, String reason) {
        optional(key).ifPresent(value -> value.error("`" + key + "` does not apply " + reason));
    }
}
