package dev.sagan.web.machine;

import dev.sagan.compute.Job;
import dev.sagan.compute.RentalAlarms;
import dev.sagan.inbox.MachineBoard;
import dev.sagan.inbox.MachineLine;
import dev.sagan.inbox.SpendBoard;
import dev.sagan.platform.Texts;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.State;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code jobs} holds the first of {@code jobCount}. */
public record MachinesPage(
        List<RentalAlarms.Alarm> alarms,
        List<MachineLine> machines,
        List<MachineBoard.JobLine> jobs,
        int jobCount,
        SpendBoard.Spending spending) {

    public BigDecimal usdPerHour() {
        return MachineBoard.rate(machines.stream().map(MachineLine::rental).toList());
    }

    public static State state(MachineLine machine) {
        if (machine.rental().isKeptDisk()) {
            return State.yourTurn(Icon.PAUSE, machine.phase());
        }
        return State.plain(machine.mayBeStopped() ? Icon.RUN : Icon.STOP, machine.phase());
    }

    /** Why it waits, or why it is being let go. */
    public static @Nullable String remark(MachineLine machine) {
        Job job = machine.job();
        String notice = job != null && machine.isInUse() ? job.placing().notice() : null;
        return notice != null || machine.rental().isKeptDisk()
                ? notice
                : machine.rental().detail();
    }

    public static String time(@Nullable Duration left) {
        return left == null ? "–" : Texts.duration(left);
    }
}
