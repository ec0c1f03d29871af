package dev.sagan.schedules;

import dev.sagan.platform.tasks.Next;
import dev.sagan.platform.tasks.TaskHandler;
import dev.sagan.platform.tasks.Tasks;
import java.time.Duration;
import java.time.Instant;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Looks at the calendar every minute, so that neither sleep nor a change of time zone leaves a stale alarm. */
@Component
class ScheduleClock implements TaskHandler<StartDueJobs> {
    private final Schedules schedules;
    private final Tasks tasks;

    ScheduleClock(Schedules schedules, Tasks tasks) {
        this.schedules = schedules;
        this.tasks = tasks;
    }

    @EventListener(ApplicationReadyEvent.class)
    void begin() {
        tasks.enqueue(new StartDueJobs());
    }

    @Override
    public Class<StartDueJobs> type() {
        return StartDueJobs.class;
    }

    @Override
    public Next run(StartDueJobs task) {
        schedules.startDue(Instant.now());
        return new Next.AgainAfter(Duration.ofMinutes(1));
    }

    @Override
    public void giveUp(StartDueJobs task, Throwable cause) {
        throw new IllegalStateException("No scheduled job can be started", cause);
    }
}
