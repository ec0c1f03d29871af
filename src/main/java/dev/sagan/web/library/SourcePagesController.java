package dev.sagan.web.library;

import dev.sagan.access.Caller;
import dev.sagan.literature.Catalog;
import dev.sagan.literature.LibrarySettings;
import dev.sagan.literature.PaperSource;
import dev.sagan.literature.PaperSources;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.schedules.ScheduledJob;
import dev.sagan.schedules.Schedules;
import dev.sagan.web.page.Pages;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping(PaperSources.PAGE)
class SourcePagesController {
    private static final String TEMPLATE = "library/sources";

    private final Pages pages;
    private final Transactions transactions;
    private final PaperSources sources;
    private final LibrarySettings settings;
    private final Schedules schedules;
    private final OwnersCalendar calendar;

    SourcePagesController(
            Pages pages,
            Transactions transactions,
            PaperSources sources,
            LibrarySettings settings,
            Schedules schedules,
            OwnersCalendar calendar) {
        this.pages = pages;
        this.transactions = transactions;
        this.sources = sources;
        this.settings = settings;
        this.schedules = schedules;
        this.calendar = calendar;
    }

    @GetMapping
    ModelAndView show() {
        return pages.show(TEMPLATE, read(Map.of()));
    }

    @PostMapping
    ModelAndView add(@RequestParam Map<String, String> typed, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        return attempt(typed, "", () -> {
            String limit = typed.getOrDefault("limit", "").strip();
            if (!limit.matches("\\d{0,9}")) {
                throw Refusal.invalid("The limit is a whole number, such as " + PaperSources.USUAL_LIMIT + ".");
            }
            sources.add(
                    Coded.parse(PaperSource.Kind.class, typed.getOrDefault("kind", "")),
                    typed.getOrDefault("query", ""),
                    limit.isEmpty() ? null : Integer.valueOf(limit));
        });
    }

    @PostMapping("/{id}/enabled")
    ModelAndView turn(@PathVariable UUID id, @RequestParam boolean enabled, @AuthenticationPrincipal Caller caller) {
        if (enabled) {
            caller.requireApproveScope();
        }
        sources.change(id, enabled, null);
        return Pages.redirect(PaperSources.PAGE);
    }

    @PostMapping("/{id}/remove")
    ModelAndView remove(@PathVariable UUID id) {
        sources.remove(id);
        return Pages.redirect(PaperSources.PAGE);
    }

    @PostMapping("/run")
    ModelAndView run() {
        schedules.runNow(ScheduledJob.Kind.LIT_REVIEW, calendar.today());
        return Pages.redirect(PaperSources.PAGE);
    }

    /** Each catalog's address is under its code. */
    @PostMapping("/settings")
    ModelAndView save(@RequestParam Map<String, String> typed, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        return attempt(typed, "#saved", () -> {
            settings.setCheckCited(typed.containsKey("checkCited"));
            settings.setPrivateHosts(
                    List.of(typed.getOrDefault("privateHosts", "").split("[,\\s]+")));
            Stream.of(Catalog.values())
                    .forEach(catalog -> settings.setAddress(catalog, typed.getOrDefault(catalog.code(), "")));
            String key = typed.getOrDefault("key", "");
            if (!key.isBlank() || typed.containsKey("forgetKey")) {
                settings.setSemanticScholarKey(key);
            }
        });
    }

    private ModelAndView attempt(Map<String, String> typed, String anchor, Runnable change) {
        try {
            transactions.run(change);
            return Pages.redirect(PaperSources.PAGE + anchor);
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, read(typed), refusal);
        }
    }

    private SourcesPage read(Map<String, String> typed) {
        return new SourcesPage(sources.all(), schedules.of(ScheduledJob.Kind.LIT_REVIEW), settings.get(), typed);
    }
}
