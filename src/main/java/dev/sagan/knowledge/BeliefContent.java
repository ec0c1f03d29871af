package dev.sagan.knowledge;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.writeups.Confidence;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a belief says at one time. Each version is stored as this.
 *
 * @param parts none of them blank
 * @param isPublic whether its project's public page may show it
 */
public record BeliefContent(
        String title,
        @Nullable UUID projectId,
        @Nullable String topic,
        BeliefStatus status,
        Confidence confidence,
        Map<BeliefPart, String> parts,
        @JsonProperty("isPublic") boolean isPublic) {

    public static final int LONGEST_TITLE = 300;
    public static final int LONGEST_TOPIC = 120;
    public static final int LONGEST_PART = 50_000;

    public BeliefContent {
        title = oneLine(title);
        if (title.isEmpty() || title.length() > LONGEST_TITLE) {
            throw Refusal.invalid("A belief needs a title of 1 to " + LONGEST_TITLE + " characters.");
        }
        topic = topic == null ? null : Texts.blankToNull(oneLine(topic));
        if (topic != null && topic.length() > LONGEST_TOPIC) {
            throw Refusal.invalid("A topic has at most " + LONGEST_TOPIC + " characters.");
        }
        parts = tidy(parts);
    }

    /** A draft of moderate confidence. */
    public static BeliefContent of(String title, @Nullable UUID projectId) {
        return new BeliefContent(title, projectId, null, BeliefStatus.DRAFT, Confidence.MODERATE, Map.of(), false);
    }

    public @Nullable String part(BeliefPart part) {
        return parts.get(part);
    }

    /** A blank text removes the part. */
    public BeliefContent with(BeliefPart part, String text) {
        Map<BeliefPart, String> changed = new HashMap<>(parts);
        changed.put(part, text);
        return new BeliefContent(title, projectId, topic, status, confidence, changed, isPublic);
    }

    public BeliefContent standing(BeliefStatus newStatus, Confidence newConfidence) {
        return new BeliefContent(title, projectId, topic, newStatus, newConfidence, parts, isPublic);
    }

    /** The same words and standing, in the other's project, and as public as that is. */
    public BeliefContent placedAs(BeliefContent other) {
        return new BeliefContent(title, other.projectId, topic, status, confidence, parts, other.isPublic);
    }

    /** "supported, high confidence". */
    public String standing() {
        return status.code() + ", " + confidence.name().toLowerCase(Locale.ROOT) + " confidence";
    }

    /** All of it but its project, as one text. */
    public String markdown() {
        return title + "\n\nStatus: " + standing() + (topic == null ? "" : "\nTopic: " + topic)
                + parts.entrySet().stream()
                        .map(part -> "\n\n## " + part.getKey().heading() + "\n\n" + part.getValue())
                        .collect(Collectors.joining());
    }

    private static String oneLine(String text) {
        return Texts.storable(text).strip().replaceAll("\\s+", " ");
    }

    private static Map<BeliefPart, String> tidy(Map<BeliefPart, String> parts) {
        Map<BeliefPart, String> kept = new EnumMap<>(BeliefPart.class);
        parts.forEach((part, written) -> {
            String text = Texts.storable(written).replace("\r\n", "\n").strip();
            if (text.length() > LONGEST_PART) {
                throw Refusal.invalid(
                        "\"" + part.heading() + "\" has at most " + LONGEST_PART + " characters. Shorten it.");
            }
            if (!text.isEmpty()) {
                kept.put(part, text);
            }
        });
        return Collections.unmodifiableMap(kept);
    }
}
