package dev.sagan.web.journal;

import dev.sagan.access.Caller;
import dev.sagan.journal.Digest;
import dev.sagan.journal.Digests;
import dev.sagan.platform.Refusal;
import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.schedules.ScheduledJob;
import dev.sagan.schedules.ScheduledRun;
import dev.sagan.schedules.Schedules;
import dev.sagan.web.discussion.Discussions;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/digests")
class DigestPagesController {
    private static final String FORM = "journal/editDigest";

    private final Pages pages;
    private final JournalReader reader;
    private final Digests digests;
    private final Schedules schedules;
    private final OwnersCalendar calendar;
    private final Discussions discussions;

    DigestPagesController(
            Pages pages,
            JournalReader reader,
            Digests digests,
            Schedules schedules,
            OwnersCalendar calendar,
            Discussions discussions) {
        this.pages = pages;
        this.reader = reader;
        this.digests = digests;
        this.schedules = schedules;
        this.calendar = calendar;
        this.discussions = discussions;
    }

    @GetMapping
    ModelAndView list(@RequestParam(defaultValue = "1") int page) {
        Paged<DigestsPage.Row> rows = Paged.read("/digests", page, digests::latest)
                .map(digest -> new DigestsPage.Row(digest, digests.isOut(digest)));
        return pages.show(
                "journal/digests",
                new DigestsPage(rows, schedules.of(ScheduledJob.Kind.WEEKLY_DIGEST), calendar.today()));
    }

    @PostMapping
    ModelAndView draft(@RequestParam(defaultValue = "") String day) {
        schedules.runNow(ScheduledJob.Kind.WEEKLY_DIGEST, calendar.parse(day));
        return Pages.redirect("/digests");
    }

    @GetMapping("/{id}")
    ModelAndView show(@PathVariable UUID id) {
        Digest digest = digests.get(id);
        return pages.show(
                "journal/digest",
                new DigestPage(
                        digest,
                        digests.isOut(digest),
                        isBeingDrafted(digest),
                        reader.guestsOf(digest.entity()),
                        digests.retractedSince(digest),
                        discussions.read(digest.entity(), digest.href())));
    }

    @GetMapping("/{id}/edit")
    ModelAndView form(@PathVariable UUID id) {
        Digest digest = digests.get(id);
        return pages.show(FORM, new EditDigestPage(digest, digest.bodyMd(), digests.currentFacts(digest)));
    }

    @PostMapping("/{id}/edit")
    ModelAndView save(
            @PathVariable UUID id,
            @RequestParam(defaultValue = "") String text,
            @RequestParam int revision,
            @AuthenticationPrincipal Caller caller) {
        try {
            return Pages.redirect(digests.edit(caller, id, text, revision).href());
        } catch (Refusal refusal) {
            Digest digest = digests.get(id);
            return pages.refuse(FORM, new EditDigestPage(digest, text, digests.currentFacts(digest)), refusal);
        }
    }

    @PostMapping("/{id}/sent")
    ModelAndView mark(@PathVariable UUID id, @RequestParam boolean sent) {
        return Pages.redirect(digests.setSent(id, sent).href());
    }

    private boolean isBeingDrafted(Digest digest) {
        ScheduledRun run = schedules.of(ScheduledJob.Kind.WEEKLY_DIGEST).latest();
        return run != null && run.completedAt() == null && Digest.weekOf(run).equals(digest.weekStart());
    }
}
