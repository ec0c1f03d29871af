package dev.sagan.health;

import dev.sagan.health.HealthCheck.Grade;
import dev.sagan.health.HealthCheck.Section;
import dev.sagan.schedules.Schedule;
import dev.sagan.schedules.ScheduledRun;
import dev.sagan.schedules.Schedules;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
class ScheduleChecks implements HealthChecks {
    private final Schedules schedules;

    ScheduleChecks(Schedules schedules) {
        this.schedules = schedules;
    }

    @Override
    public Section section() {
        return Section.SCHEDULE;
    }

    @Override
    public List<HealthCheck> check(boolean probe) {
        return schedules.all().stream().map(ScheduleChecks::of).toList();
    }

    private static HealthCheck of(Schedule schedule) {
        ScheduledRun last = schedule.latest();
        String name = schedule.kind().label();
        String when = schedule.nextAt() == null ? "Paused. " : schedule.cadence() + ". ";
        if (last == null) {
            return new HealthCheck(Section.SCHEDULE, name, Grade.OK, when + "It has not run yet.", Schedules.PAGE);
        }
        return new HealthCheck(
                Section.SCHEDULE,
                name,
                last.status() == ScheduledRun.Status.FAILED ? Grade.FAILED : Grade.OK,
                when + "Last run: " + last.day() + ", " + last.status().code() + "."
                        + (last.note() == null ? "" : " " + last.note()),
                Schedules.PAGE);
    }
}
