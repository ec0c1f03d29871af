package dev.sagan.web.experiment;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Texts;
import dev.sagan.timeline.Marker;
import dev.sagan.timeline.WorkflowEvent;
import dev.sagan.web.page.Formats;
import dev.sagan.web.page.Icon;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An entry of the timeline. */
public record Happening(
        UUID id,
        Instant at,
        Icon icon,
        String title,
        @Nullable String note) {
    public static Happening of(WorkflowEvent event) {
        if (event.posted()) {
            String what = event.marker().orElse(event.eventType().code()).replace(Marker.PREFIX, "");
            return new Happening(
                    event.id(),
                    event.createdAt(),
                    Icon.DOT,
                    "Posted: " + Formats.words(what),
                    Texts.blankToNull(event.note()));
        }
        String title = switch (event.eventType()) {
            case CREATED -> "Filed";
            case STATE_CHANGED -> Formats.words(requireNonNullElse(event.toStatus(), "status_changed"));
            case APPROVED -> "Plan approved and sealed";
            case NOTE -> Formats.words(event.marker().orElse("note").replace(Marker.PREFIX, ""));
            case APPROVAL_REQUESTED, DEFERRED, REJECTED, BLOCKED ->
                Formats.words(event.eventType().code());
        };
        Icon icon = switch (event.eventType()) {
            case APPROVED -> Icon.LOCK;
            case BLOCKED -> Icon.BLOCK;
            case REJECTED -> Icon.NO;
            case DEFERRED -> Icon.PAUSE;
            case CREATED, STATE_CHANGED, APPROVAL_REQUESTED, NOTE -> Icon.DOT;
        };
        return new Happening(event.id(), event.createdAt(), icon, title, Texts.blankToNull(event.note()));
    }
}
