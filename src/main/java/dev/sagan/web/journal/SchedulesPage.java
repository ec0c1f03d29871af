package dev.sagan.web.journal;

import dev.sagan.schedules.Schedule;
import dev.sagan.schedules.ScheduledRun;
import dev.sagan.web.page.Formats;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.State;
import java.time.ZoneId;
import java.util.List;

/** {@code zoneName} and {@code cap} are what the form shows. */
public record SchedulesPage(
        List<Schedule> jobs, Paged<ScheduledRun> history, ZoneId zone, String zoneName, String cap) {
    public static State state(ScheduledRun run) {
        String word = Formats.words(run.status().code());
        return switch (run.status()) {
            case QUEUED, SKIPPED -> State.plain(Icon.ABSENT, word);
            case RUNNING -> State.plain(Icon.RUN, word);
            case COMPLETED -> State.plain(Icon.OK, word);
            case FAILED -> State.notice(Icon.NO, word);
        };
    }
}
