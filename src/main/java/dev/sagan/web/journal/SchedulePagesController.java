package dev.sagan.web.journal;

import dev.sagan.access.Caller;
import dev.sagan.journal.Days;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.schedules.CappedAgents;
import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.schedules.ScheduledJob;
import dev.sagan.schedules.ScheduledRun;
import dev.sagan.schedules.Schedules;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import java.util.Map;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping(Schedules.PAGE)
class SchedulePagesController {
    private static final String TEMPLATE = "journal/schedules";

    private final Pages pages;
    private final Transactions transactions;
    private final Schedules schedules;
    private final OwnersCalendar calendar;
    private final CappedAgents agents;

    SchedulePagesController(
            Pages pages, Transactions transactions, Schedules schedules, OwnersCalendar calendar, CappedAgents agents) {
        this.pages = pages;
        this.transactions = transactions;
        this.schedules = schedules;
        this.calendar = calendar;
        this.agents = agents;
    }

    @GetMapping
    ModelAndView show(@RequestParam(defaultValue = "1") int page) {
        return pages.show(TEMPLATE, read(page, Map.of()));
    }

    /** Besides the zone and the cap, the form has a time for each job, under the job's code. */
    @PostMapping
    ModelAndView save(@RequestParam Map<String, String> typed, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        SchedulesPage page = read(1, typed);
        try {
            transactions.run(() -> {
                calendar.setZone(page.zoneField());
                agents.setCapUsd(Amounts.require("The cap", page.capField()));
                page.jobs().forEach(job -> schedules.setTime(job.kind(), page.timeField(job)));
            });
            return Pages.redirect(Schedules.PAGE + "#saved");
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page, refusal);
        }
    }

    /** The day's page offers the browser's time zone. */
    @PostMapping("/zone")
    ModelAndView adoptZone(@RequestParam(defaultValue = "") String zone, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        calendar.setZone(zone);
        return Pages.redirect(Days.href(calendar.today()));
    }

    @PostMapping("/{kind}/run")
    ModelAndView run(@PathVariable String kind) {
        schedules.runNow(Coded.parse(ScheduledJob.Kind.class, kind), calendar.today());
        return Pages.redirect(Schedules.PAGE);
    }

    @PostMapping("/{kind}/paused")
    ModelAndView pause(
            @PathVariable String kind, @RequestParam boolean paused, @AuthenticationPrincipal Caller caller) {
        if (!paused) {
            caller.requireApproveScope();
        }
        schedules.setPaused(Coded.parse(ScheduledJob.Kind.class, kind), paused);
        return Pages.redirect(Schedules.PAGE);
    }

    private SchedulesPage read(int page, Map<String, String> typed) {
        Paged<ScheduledRun> history =
                Paged.read(Schedules.PAGE, page, (limit, offset) -> schedules.history(null, null, limit, offset));
        return new SchedulesPage(schedules.all(), history, calendar.zone(), agents.capUsd(), typed);
    }
}
