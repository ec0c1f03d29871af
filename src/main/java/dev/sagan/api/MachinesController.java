package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.compute.Hardware;
import dev.sagan.compute.JobPlacing;
import dev.sagan.compute.Jobs;
import dev.sagan.compute.RentalAlarms;
import dev.sagan.compute.Rentals;
import dev.sagan.inbox.Extension;
import dev.sagan.inbox.MachineBoard;
import dev.sagan.inbox.MachineLine;
import dev.sagan.inbox.SpendBoard;
import dev.sagan.platform.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.time.Duration;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api")
@Tag(name = "Machines")
class MachinesController {
    private final MachineBoard board;
    private final SpendBoard spend;
    private final Rentals rentals;
    private final RentalAlarms alarms;
    private final Jobs jobs;
    private final JobPlacing placing;

    MachinesController(
            MachineBoard board, SpendBoard spend, Rentals rentals, RentalAlarms alarms, Jobs jobs, JobPlacing placing) {
        this.board = board;
        this.spend = spend;
        this.rentals = rentals;
        this.alarms = alarms;
        this.jobs = jobs;
        this.placing = placing;
    }

    @GetMapping("/machines")
    @Operation(summary = "The machines that may bill, the other unfinished jobs, the alarms, and what has been spent")
    MachineJson.MachineList listMachines() {
        return new MachineJson.MachineList(
                board.open().stream().map(MachineJson.MachineView::of).toList(),
                board.otherJobs().stream().map(MachineJson.OtherJob::of).toList(),
                alarms.all(),
                spend.spending());
    }

    @PostMapping("/machines/{id}/stop")
    @Operation(summary = "Stop its job, collect what that wrote, then stop the machine and keep its disk")
    Ok stopMachine(@PathVariable UUID id) {
        rentals.stop(id);
        return Ok.DONE;
    }

    @DeleteMapping("/machines/{id}")
    @Operation(
            summary =
                    "Delete a machine and its disk; with unverified=true, even if its outputs are not verified. Needs the approve scope")
    Ok deleteMachine(
            @AuthenticationPrincipal Caller caller,
            @PathVariable UUID id,
            @RequestParam(defaultValue = "false") boolean unverified) {
        caller.requireApproveScope();
        MachineLine machine = board.get(id);
        if (machine.mayBeDeleted() && !machine.owesNothing() && !unverified) {
            throw Refusal.conflict(
                    "outputs_unverified", machine.atStake() + " To delete it all the same, send unverified=true.");
        }
        rentals.delete(id);
        return Ok.DONE;
    }

    @PostMapping("/jobs/{id}/extend")
    @Operation(summary = "Move a running job's deadline. Needs the approve scope")
    MachineJson.Extended extendJob(
            @AuthenticationPrincipal Caller caller,
            @PathVariable UUID id,
            @Valid @RequestBody MachineJson.MoreTime more) {
        caller.requireApproveScope();
        Extension offer = board.extensionOf(jobs.get(id));
        Duration time = more.minutes() == null ? offer.time() : Duration.ofMinutes(more.minutes());
        placing.extend(offer.job(), time);
        return new MachineJson.Extended(
                true, JobJson.JobView.of(jobs.get(id)), time.toMinutes(), Hardware.cost(offer.usdPerHour(), time));
    }
}
