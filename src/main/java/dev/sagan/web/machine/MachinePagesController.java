package dev.sagan.web.machine;

import dev.sagan.access.Caller;
import dev.sagan.access.LocalPath;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobPlacing;
import dev.sagan.compute.Jobs;
import dev.sagan.compute.RentalAlarms;
import dev.sagan.compute.Rentals;
import dev.sagan.inbox.Extension;
import dev.sagan.inbox.MachineBoard;
import dev.sagan.inbox.MachineLine;
import dev.sagan.inbox.SpendBoard;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.web.page.Pages;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class MachinePagesController {
    private static final String PATH = "/machines";
    private static final int MOST_JOBS = 100;

    private final Pages pages;
    private final Transactions transactions;
    private final MachineBoard board;
    private final SpendBoard spend;
    private final Rentals rentals;
    private final RentalAlarms alarms;
    private final Jobs jobs;
    private final JobPlacing placing;

    MachinePagesController(
            Pages pages,
            Transactions transactions,
            MachineBoard board,
            SpendBoard spend,
            Rentals rentals,
            RentalAlarms alarms,
            Jobs jobs,
            JobPlacing placing) {
        this.pages = pages;
        this.transactions = transactions;
        this.board = board;
        this.spend = spend;
        this.rentals = rentals;
        this.alarms = alarms;
        this.jobs = jobs;
        this.placing = placing;
    }

    @GetMapping(PATH)
    ModelAndView show() {
        List<MachineBoard.JobLine> others = board.otherJobs();
        return pages.show(
                "machine/list",
                new MachinesPage(
                        alarms.all(),
                        board.open(),
                        others.stream().limit(MOST_JOBS).toList(),
                        others.size(),
                        spend.spending()));
    }

    @GetMapping("/runpods")
    ModelAndView showPods() {
        return Pages.redirect(PATH);
    }

    @GetMapping(PATH + "/{id}/stop")
    ModelAndView confirmStop(@PathVariable UUID id) {
        MachineLine machine = board.get(id);
        return machine.mayBeStopped() ? pages.show("machine/stop", new StopPage(machine)) : Pages.redirect(PATH);
    }

    @PostMapping(PATH + "/{id}/stop")
    ModelAndView stop(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        rentals.stop(id);
        return Pages.redirect(PATH);
    }

    /** Asks about one machine, or all of an experiment's. */
    @GetMapping(PATH + "/delete")
    ModelAndView confirmDelete(@RequestParam UUID of) {
        DeletePage page = deletable(of);
        return page.machines().isEmpty() ? Pages.redirect(PATH) : pages.show("machine/delete", page);
    }

    @PostMapping(PATH + "/delete")
    ModelAndView delete(
            @RequestParam UUID of,
            @RequestParam(defaultValue = "") List<UUID> ticked,
            @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        try {
            if (ticked.isEmpty()) {
                throw Refusal.invalid("Nothing was deleted. Tick each disk that may go.");
            }
            transactions.run(() -> ticked.forEach(rentals::delete));
            return Pages.redirect(PATH);
        } catch (Refusal refusal) {
            return pages.refuse("machine/delete", deletable(of), refusal);
        }
    }

    /** Each job comes with the extra time that the form saw, so that a second tap or an old tab adds nothing. */
    @PostMapping(PATH + "/extend")
    ModelAndView extend(
            @RequestParam List<UUID> job,
            @RequestParam List<Long> seen,
            @RequestParam(defaultValue = PATH) String next,
            @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        List<Job> running = IntStream.range(0, Math.min(job.size(), seen.size()))
                .mapToObj(index -> jobs.get(job.get(index)))
                .filter(each -> Extension.timeLeft(each) != null)
                .toList();
        if (running.isEmpty()) {
            throw Refusal.conflict("not_running", "Nothing was extended: the job has ended, or is being stopped.");
        }
        running.stream()
                .filter(each -> each.placing().extraSeconds() == seen.get(job.indexOf(each.id())))
                .forEach(each -> placing.extend(each, board.extensionOf(each).time()));
        return Pages.redirect(LocalPath.isLocal(next) ? next : PATH);
    }

    private DeletePage deletable(UUID of) {
        return new DeletePage(board.open().stream()
                .filter(machine -> of.equals(machine.rental().id())
                        || of.equals(machine.rental().scopeId()))
                .filter(MachineLine::mayBeDeleted)
                .toList());
    }
}
