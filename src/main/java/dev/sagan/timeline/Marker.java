package dev.sagan.timeline;

import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import java.util.Locale;
import tools.jackson.databind.node.ObjectNode;

/** The markers that Sagan itself writes. Clients may post any other name that starts with {@code epm:}. */
public enum Marker {
    CLARIFY,
    CLARIFY_ANSWERS,
    PLAN,
    PLAN_VERIFY,
    CONSISTENCY,
    CODE_REVIEW,
    INTERP_CRITIQUE,
    USER_FEEDBACK,
    EXPERIMENT_IMPLEMENTATION,
    TEST_VERDICT,
    APPROVAL,
    BUDGET,
    LAUNCH,
    GATE,
    MACHINE,
    PROGRESS,
    RESULTS,
    UPLOAD_VERIFICATION,

    FOLLOW_UPS,
    CLEAN_RESULT,
    CLEAN_RESULT_CRITIQUE,
    PROMOTED,
    RETRACTION,
    FAILURE;

    public static final String PREFIX = "epm:";

    /** The key of an event's metadata that holds its marker. */
    public static final String METADATA_KEY = "marker_type";

    public String code() {
        return PREFIX + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public ObjectNode metadata() {
        return Json.object().put(METADATA_KEY, code());
    }

    /** For a name that a client posts. */
    public static String checkedName(String name) {
        if (!name.startsWith(PREFIX) || name.substring(PREFIX.length()).isBlank()) {
            throw Refusal.invalid(
                    "unknown_marker_type", "A marker's name starts with " + PREFIX + ", as in epm:progress.");
        }
        return name;
    }
}
