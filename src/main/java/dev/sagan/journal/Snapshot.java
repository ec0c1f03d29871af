package dev.sagan.journal;

import dev.sagan.platform.Coded;
import dev.sagan.platform.schema.tables.records.DailySnapshotsRecord;
import java.time.LocalDate;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One question about a day, the owner's answer, and the short result drafted from it and that day's log.
 *
 * @param note why no agent's text was used
 * @param entryId the log entry that it was saved as
 */
public record Snapshot(
        LocalDate day,
        Status status,
        @Nullable String question,
        @Nullable String answer,
        @Nullable String draftMd,
        @Nullable String note,
        @Nullable UUID entryId) {
    public enum Status implements Coded {
        ASKING,
        ASKED,
        DRAFTING,
        DRAFTED,
        SAVED;

        public boolean isWorking() {
            return this == ASKING || this == DRAFTING;
        }
    }

    static Snapshot of(DailySnapshotsRecord row) {
        return new Snapshot(
                row.getDay(),
                Coded.parse(Status.class, row.getStatus()),
                row.getQuestion(),
                row.getAnswer(),
                row.getDraftMd(),
                row.getNote(),
                row.getEntryId());
    }
}
