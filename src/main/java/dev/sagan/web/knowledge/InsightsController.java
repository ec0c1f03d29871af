package dev.sagan.web.knowledge;

import dev.sagan.access.Caller;
import dev.sagan.knowledge.Insight;
import dev.sagan.knowledge.Insights;
import dev.sagan.knowledge.LinkType;
import dev.sagan.platform.Refusal;
import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.schedules.ScheduledJob;
import dev.sagan.schedules.Schedules;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping(Insight.PAGE)
class InsightsController {

    private static final String TEMPLATE = "knowledge/insight";

    private final Pages pages;
    private final Insights insights;
    private final InsightPages insightPages;
    private final Schedules schedules;
    private final OwnersCalendar calendar;

    InsightsController(
            Pages pages, Insights insights, InsightPages insightPages, Schedules schedules, OwnersCalendar calendar) {
        this.pages = pages;
        this.insights = insights;
        this.insightPages = insightPages;
        this.schedules = schedules;
        this.calendar = calendar;
    }

    @GetMapping
    ModelAndView list(@RequestParam(defaultValue = "1") int page) {
        Paged<Insight> found = Paged.read(Insight.PAGE, page, (limit, offset) -> insights.list(null, limit, offset));
        return pages.show(
                "knowledge/insights",
                new InsightsPage(
                        found.map(insightPages::of),
                        schedules.of(ScheduledJob.Kind.INSIGHT_SCAN),
                        insights.waiting().size()));
    }

    @PostMapping("/scan")
    ModelAndView scan() {
        schedules.runNow(ScheduledJob.Kind.INSIGHT_SCAN, calendar.today());
        return Pages.redirect(Insight.PAGE);
    }

    @GetMapping("/{id}")
    ModelAndView show(@PathVariable UUID id) {
        return pages.show(TEMPLATE, insightPages.of(insights.get(id)));
    }

    @PostMapping("/{id}")
    ModelAndView decide(
            @PathVariable UUID id,
            @RequestParam boolean accept,
            @RequestParam(required = false) @Nullable LinkType type,
            @AuthenticationPrincipal Caller caller) {
        Actor owner = Actor.user(caller.userId());
        try {
            if (accept) {
                insights.accept(id, type, owner);
            } else {
                insights.dismiss(id, owner);
            }
            return Pages.redirect(Insight.PAGE);
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, insightPages.of(insights.get(id)), refusal);
        }
    }
}
