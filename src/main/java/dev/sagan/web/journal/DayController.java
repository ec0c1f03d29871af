package dev.sagan.web.journal;

import dev.sagan.access.Caller;
import dev.sagan.journal.DailyLog;
import dev.sagan.journal.Days;
import dev.sagan.journal.LogEntry;
import dev.sagan.journal.Snapshots;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import java.time.LocalDate;
import java.util.Optional;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class DayController {
    private static final String TEMPLATE = "journal/day";

    private final Pages pages;
    private final JournalReader reader;
    private final OwnersCalendar calendar;
    private final DailyLog log;
    private final Snapshots snapshots;

    DayController(Pages pages, JournalReader reader, OwnersCalendar calendar, DailyLog log, Snapshots snapshots) {
        this.pages = pages;
        this.reader = reader;
        this.calendar = calendar;
        this.log = log;
        this.snapshots = snapshots;
    }

    @GetMapping("/today")
    ModelAndView today(@RequestParam(defaultValue = "") String day) {
        return Pages.redirect(Days.href(calendar.parse(day)));
    }

    @GetMapping("/today/{day}")
    ModelAndView show(@PathVariable String day) {
        return pages.show(TEMPLATE, reader.day(calendar.parse(day)));
    }

    @PostMapping("/today/{day}")
    ModelAndView submit(@PathVariable String day, DayPage.Form form, @AuthenticationPrincipal Caller caller) {
        LocalDate date = calendar.parse(day);
        try {
            switch (form.action()) {
                case ADD ->
                    log.add(
                            date,
                            Coded.parse(LogEntry.Kind.class, form.kind()),
                            form.text(),
                            null,
                            Actor.user(caller.userId()));
                case ASK -> snapshots.ask(date);
                case ANSWER -> snapshots.answer(date, form.text());
                case SAVE -> snapshots.save(caller, date, form.text());
                case null -> throw Refusal.invalid("Press one of the form's buttons.");
            }
            return Pages.redirect(Days.href(date) + (form.action() == DayPage.Action.ADD ? "" : "#snapshot"));
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, reader.day(date), refusal).addObject("typed", form);
        }
    }

    @GetMapping({"/log", "/log/{day}"})
    ModelAndView trail(@PathVariable Optional<String> day, @RequestParam(defaultValue = "1") int page) {
        return pages.show(
                "journal/trail",
                reader.trail(
                        day.filter(typed -> !typed.isEmpty())
                                .map(calendar::parse)
                                .orElse(null),
                        page));
    }
}
