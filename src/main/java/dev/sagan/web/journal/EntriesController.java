package dev.sagan.web.journal;

import dev.sagan.access.Caller;
import dev.sagan.journal.DailyLog;
import dev.sagan.journal.Days;
import dev.sagan.journal.LogEntry;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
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
@RequestMapping("/journal")
class EntriesController {
    private static final String LIST = "journal/entries";
    private static final String FORM = "journal/edit";

    private final Pages pages;
    private final JournalReader reader;
    private final DailyLog log;

    EntriesController(Pages pages, JournalReader reader, DailyLog log) {
        this.pages = pages;
        this.reader = reader;
        this.log = log;
    }

    @GetMapping
    ModelAndView all(@RequestParam(defaultValue = "") String q, @RequestParam(defaultValue = "1") int page) {
        return pages.show(LIST, reader.entries(null, q, page));
    }

    @GetMapping("/{kind}")
    ModelAndView ofKind(
            @PathVariable String kind,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "1") int page) {
        return pages.show(LIST, reader.entries(Coded.parse(LogEntry.Kind.class, kind), q, page));
    }

    @GetMapping("/entries/{id}")
    ModelAndView form(@PathVariable UUID id) {
        LogEntry entry = log.get(id);
        return pages.show(FORM, new EntryPage(reader.row(entry), entry.kind().code(), entry.bodyMd()));
    }

    @PostMapping("/entries/{id}")
    ModelAndView save(@PathVariable UUID id, DayPage.Form form, @AuthenticationPrincipal Caller caller) {
        try {
            return Pages.redirect(log.edit(caller, id, Coded.parse(LogEntry.Kind.class, form.kind()), form.text())
                    .href());
        } catch (Refusal refusal) {
            return pages.refuse(FORM, new EntryPage(reader.row(log.get(id)), form.kind(), form.text()), refusal);
        }
    }

    @PostMapping("/entries/{id}/{move:archive|restore}")
    ModelAndView setArchived(@PathVariable UUID id, @PathVariable String move, @AuthenticationPrincipal Caller caller) {
        return Pages.redirect(
                Days.href(log.setArchived(caller, id, move.equals("archive")).day()));
    }
}
