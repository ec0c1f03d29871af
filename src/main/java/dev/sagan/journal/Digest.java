package dev.sagan.journal;

import dev.sagan.platform.schema.tables.records.WeeklyDigestsRecord;
import dev.sagan.schedules.ScheduledRun;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The one digest of a week, which runs from Monday to Sunday.
 *
 * @param revision grows with every change of the body
 * @param resultIds the results that its draft was made from
 * @param agentRunId the run that drafted it; null if it was made from the facts alone
 * @param note why no agent's draft was used
 */
public record Digest(
        UUID id,
        LocalDate weekStart,
        String bodyMd,
        int revision,
        List<UUID> resultIds,
        @Nullable UUID agentRunId,
        @Nullable String note,
        @Nullable Instant editedAt,
        @Nullable Instant sentAt,
        Instant createdAt,
        Instant updatedAt) {
    public Entity entity() {
        return new Entity(EntityKind.WEEKLY_DIGEST, id);
    }

    public String title() {
        return "Week of " + Days.brief(weekStart);
    }

    /** Whose words these are. */
    public String origin() {
        if (editedAt != null) {
            return "Edited";
        }
        return agentRunId == null ? "Drafted from the facts" : "Drafted by an agent";
    }

    public String href() {
        return hrefOf(id);
    }

    /** The Monday of the week that a run drafts. One that is scheduled for Monday to Wednesday sums up the week just ended. */
    public static LocalDate weekOf(ScheduledRun run) {
        return run.day().minusDays(run.byHand() ? 0 : 3).with(DayOfWeek.MONDAY);
    }

    public static String hrefOf(UUID id) {
        return "/digests/" + id;
    }

    static Digest of(WeeklyDigestsRecord row) {
        return new Digest(
                row.getId(),
                row.getWeekStart(),
                row.getBodyMd(),
                row.getRevision(),
                List.of(row.getResultIds()),
                row.getAgentRunId(),
                row.getNote(),
                row.getEditedAt(),
                row.getSentAt(),
                row.getCreatedAt(),
                row.getUpdatedAt());
    }
}
