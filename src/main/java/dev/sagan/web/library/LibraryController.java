package dev.sagan.web.library;

import static java.util.stream.Collectors.toMap;

import dev.sagan.access.Caller;
import dev.sagan.literature.Accessions;
import dev.sagan.literature.Intake;
import dev.sagan.literature.Library;
import dev.sagan.literature.LitItem;
import dev.sagan.literature.PaperSources;
import dev.sagan.plans.Plans;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.schedules.ScheduledJob;
import dev.sagan.schedules.Schedules;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.servlet.ModelAndView;

@Controller
class LibraryController {
    private static final String ADD = "library/add";
    private static final int LARGEST_FILE_MIB = 8;
    private static final List<Library.View> TABS =
            List.of(Library.View.SUGGESTED, Library.View.QUEUE, Library.View.KEPT);

    private final Pages pages;
    private final Library library;
    private final Intake intake;
    private final PaperSources sources;
    private final Schedules schedules;

    LibraryController(Pages pages, Library library, Intake intake, PaperSources sources, Schedules schedules) {
        this.pages = pages;
        this.library = library;
        this.intake = intake;
        this.sources = sources;
        this.schedules = schedules;
    }

    /** With no view named, the first that has anything in it. */
    @GetMapping({Library.PAGE, "/literature"})
    ModelAndView list(
            @RequestParam(defaultValue = "") String view,
            @RequestParam(defaultValue = "") String readState,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "1") int page) {
        Map<Library.View, Integer> counts = TABS.stream().collect(toMap(tab -> tab, library::count));
        Library.Query query = new Library.Query(
                Coded.find(Library.View.class, view)
                        .or(() -> TABS.stream()
                                .filter(tab -> counts.getOrDefault(tab, 0) > 0)
                                .findFirst())
                        .orElse(Library.View.KEPT),
                Coded.find(LitItem.ReadState.class, readState).orElse(null),
                q.strip());
        Paged<LitItem> papers = Paged.read(
                Library.PAGE + LibraryPage.parameters(query),
                page,
                (limit, offset) -> library.list(query, limit, offset));
        return pages.show(
                "library/list",
                new LibraryPage(query, papers, counts, sources.all(), schedules.of(ScheduledJob.Kind.LIT_REVIEW)));
    }

    @GetMapping("/library/add")
    ModelAndView form(@RequestParam(defaultValue = "") String reference) {
        return pages.show(ADD, new AddPaperPage(reference, "", "", false, null));
    }

    @PostMapping("/library/add")
    ModelAndView add(
            @RequestParam(defaultValue = "") String reference,
            @RequestParam(defaultValue = "") String title,
            @AuthenticationPrincipal Caller caller) {
        try {
            Accessions.Added added = intake.add(reference, title, Actor.user(caller.userId()));
            return Pages.redirect(added.item().href() + (added.isNew() ? "" : "#known"));
        } catch (Refusal refusal) {
            return pages.refuse(ADD, new AddPaperPage(reference, title, "", false, null), refusal);
        }
    }

    @PostMapping("/library/import")
    ModelAndView importBibtex(
            @RequestParam(required = false) @Nullable MultipartFile file,
            @RequestParam(defaultValue = "") String bibtex,
            @AuthenticationPrincipal Caller caller)
            throws IOException {
        try {
            if (file != null && file.getSize() > LARGEST_FILE_MIB << 20) {
                throw Refusal.invalid(
                        "The file is larger than " + LARGEST_FILE_MIB + " MiB. Export one collection at a time.");
            }
            String text = file == null || file.isEmpty() ? bibtex : Plans.decode(file.getBytes()) + "\n" + bibtex;
            Intake.Imported imported = intake.importBibtex(text, Actor.user(caller.userId()));
            return pages.show(
                    ADD, new AddPaperPage("", "", imported.problems().isEmpty() ? "" : bibtex, true, imported));
        } catch (Refusal refusal) {
            return pages.refuse(ADD, new AddPaperPage("", "", bibtex, true, null), refusal);
        }
    }
}
