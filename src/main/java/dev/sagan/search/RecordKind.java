package dev.sagan.search;

import dev.sagan.timeline.EntityKind;
import java.util.Locale;

/**
 * A kind of record that can be found. Most are an {@link EntityKind}.
 *
 * @param label such as "Log entry"
 */
public record RecordKind(String code, String label) {
    public static RecordKind of(EntityKind kind, String label) {
        return new RecordKind(kind.code(), label);
    }

    /** What people call it in a filter, such as {@code log_entry}. */
    public String word() {
        return label.toLowerCase(Locale.ROOT).replace(' ', '_');
    }
}
