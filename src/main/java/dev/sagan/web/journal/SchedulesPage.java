package dev.sagan.web.journal;

import dev.sagan.platform.Amounts;
import dev.sagan.schedules.Schedule;
import dev.sagan.schedules.ScheduledRun;
import dev.sagan.web.page.Formats;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.State;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** The form shows what was {@code typed}, by field, and otherwise what is stored. */
public record SchedulesPage(
        List<Schedule> jobs, Paged<ScheduledRun> history, ZoneId zone, BigDecimal capUsd, Map<String, String> typed) {
    public String zoneField() {
        return typed.getOrDefault("zone", zone.getId());
    }

    public String capField() {
        return typed.getOrDefault("cap", Amounts.typed(capUsd));
    }

    public String timeField(Schedule job) {
        return typed.getOrDefault(job.kind().code(), job.cadence());
    }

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
