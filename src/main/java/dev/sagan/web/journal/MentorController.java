package dev.sagan.web.journal;

import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.journal.Days;
import dev.sagan.journal.Update;
import dev.sagan.journal.Updates;
import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.sharing.GuestViews;
import dev.sagan.web.page.GuestPages;
import dev.sagan.web.page.Paged;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** What a guest has been sent, by date. The owner sees all that any guest has. */
@Controller
@RequestMapping("/mentor")
class MentorController {
    private final GuestPages pages;
    private final OwnersCalendar calendar;
    private final Updates updates;
    private final GuestViews views;

    MentorController(GuestPages pages, OwnersCalendar calendar, Updates updates, GuestViews views) {
        this.pages = pages;
        this.calendar = calendar;
        this.updates = updates;
        this.views = views;
    }

    @Allow(Allow.Who.SIGNED_IN)
    @GetMapping("/updates")
    ModelAndView updates(@RequestParam(defaultValue = "1") int page, @AuthenticationPrincipal Caller caller) {
        List<Update> all = updates.seenBy(caller);
        Paged<Update> shown = Paged.read(
                "/mentor/updates",
                page,
                (limit, offset) -> all.stream().skip(offset).limit(limit).toList());
        return pages.show("journal/updates", new UpdatesPage(shown.map(this::card)));
    }

    @Allow(Allow.Who.SIGNED_IN)
    @GetMapping("/daily/{day}")
    ModelAndView day(@PathVariable String day, @AuthenticationPrincipal Caller caller) {
        LocalDate date = calendar.parse(day);
        NavigableMap<LocalDate, List<Update>> byDay = new TreeMap<>(Days.group(updates.seenBy(caller), Update::day));
        List<UpdateCard> cards =
                byDay.getOrDefault(date, List.of()).stream().map(this::card).toList();
        return pages.show(
                "journal/mentorDay", new MentorDayPage(date, cards, byDay.lowerKey(date), byDay.higherKey(date)));
    }

    private UpdateCard card(Update update) {
        return new UpdateCard(update, views.of(update.entity()));
    }
}
