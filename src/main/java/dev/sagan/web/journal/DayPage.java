package dev.sagan.web.journal;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.journal.Days;
import dev.sagan.journal.Snapshot;
import dev.sagan.web.page.Paged;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One day of the log, beside its snapshot and trail.
 *
 * @param zoneChosen false while days follow the server's time zone
 * @param entries newest first
 */
public record DayPage(
        LocalDate day,
        LocalDate today,
        ZoneId zone,
        boolean zoneChosen,
        List<EntryRow> entries,
        List<EntryRow> archived,
        @Nullable Snapshot snapshot,
        Paged<StepRow> trail) {
    private static final int STEPS_SHOWN = 12;

    /** What any of the page's forms may send. */
    public record Form(@Nullable Action action, String kind, String text) {
        public static final Form EMPTY = new Form(null, "", "");

        /** What was typed for this action, if it is the one that was refused. */
        public String textOf(Action wanted, @Nullable String otherwise) {
            return action == wanted ? text : requireNonNullElse(otherwise, "");
        }
    }

    public enum Action {
        ADD,
        ASK,
        ANSWER,
        SAVE
    }

    public List<StepRow> latestSteps() {
        return trail.items().stream().limit(STEPS_SHOWN).toList();
    }

    public String href() {
        return Days.href(day);
    }
}
