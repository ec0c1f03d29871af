package dev.sagan.web.project;

import dev.sagan.access.Caller;
import dev.sagan.access.ShareLink;
import dev.sagan.access.ShareLinks;
import dev.sagan.literature.CitedPapers;
import dev.sagan.narratives.Narrative;
import dev.sagan.narratives.Narratives;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Projects;
import dev.sagan.results.Citations;
import dev.sagan.timeline.Actor;
import dev.sagan.web.discussion.Discussions;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class NarrativePagesController {
    private static final String PAGE = "project/narrative";
    private static final String FORM = "project/narrativeForm";
    private static final String NEW = "/e/project/{projectId}/narratives/new";
    private static final String ONE = "/e/project_narrative/{id}";

    private final Pages pages;
    private final Projects projects;
    private final Narratives narratives;
    private final ShareLinks links;
    private final Discussions discussions;
    private final Citations citations;
    private final CitedPapers cited;

    NarrativePagesController(
            Pages pages,
            Projects projects,
            Narratives narratives,
            ShareLinks links,
            Discussions discussions,
            Citations citations,
            CitedPapers cited) {
        this.pages = pages;
        this.projects = projects;
        this.narratives = narratives;
        this.links = links;
        this.discussions = discussions;
        this.citations = citations;
        this.cited = cited;
    }

    @GetMapping(NEW)
    ModelAndView blankForm(@PathVariable UUID projectId) {
        return pages.show(
                FORM, new NarrativeFormPage(projects.get(projectId), null, new NarrativeFormPage.Form("", "")));
    }

    @PostMapping(NEW)
    ModelAndView create(
            @PathVariable UUID projectId, NarrativeFormPage.Form form, @AuthenticationPrincipal Caller caller) {
        try {
            var text = new Narrative.Text(form.title(), form.text());
            return Pages.redirect(narratives
                    .draft(projectId, text, null, Actor.user(caller.userId()))
                    .href());
        } catch (Refusal refusal) {
            return pages.refuse(FORM, new NarrativeFormPage(projects.get(projectId), null, form), refusal);
        }
    }

    @GetMapping(ONE)
    ModelAndView show(@PathVariable UUID id) {
        return pages.show(PAGE, page(id));
    }

    @GetMapping(ONE + "/edit")
    ModelAndView form(@PathVariable UUID id) {
        Narrative.Text text = narratives.get(id).text();
        return pages.show(FORM, formPage(id, new NarrativeFormPage.Form(text.title(), text.bodyMd())));
    }

    @PostMapping(ONE + "/edit")
    ModelAndView save(
            @PathVariable UUID id,
            NarrativeFormPage.Form form,
            @RequestParam int revision,
            @AuthenticationPrincipal Caller caller) {
        try {
            return Pages.redirect(narratives
                    .change(caller, id, new Narratives.Change(form.title(), form.text(), null, revision))
                    .href());
        } catch (Refusal refusal) {
            return pages.refuse(FORM, formPage(id, form), refusal);
        }
    }

    @PostMapping(ONE + "/status")
    ModelAndView setStatus(
            @PathVariable UUID id,
            @RequestParam Narrative.Status status,
            @RequestParam int revision,
            @AuthenticationPrincipal Caller caller) {
        try {
            return Pages.redirect(narratives
                    .change(caller, id, new Narratives.Change(null, null, status, revision))
                    .href());
        } catch (Refusal refusal) {
            return pages.refuse(PAGE, page(id), refusal);
        }
    }

    @PostMapping(ONE + "/copy")
    ModelAndView copy(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        return Pages.redirect(narratives.copy(id, Actor.user(caller.userId())).href() + "/edit");
    }

    private NarrativePage page(UUID id) {
        Narrative narrative = narratives.get(id);
        UUID projectId = narrative.projectId();
        return new NarrativePage(
                narrative,
                projects.get(projectId),
                links.find(ShareLink.Kind.PROJECT, projectId).isPresent(),
                narratives.ofProject(projectId),
                citations.flagsOn(id),
                cited.in(narrative.text().bodyMd()),
                discussions.read(narrative.entity(), narrative.href()));
    }

    private NarrativeFormPage formPage(UUID id, NarrativeFormPage.Form form) {
        Narrative stored = narratives.get(id);
        return new NarrativeFormPage(projects.get(stored.projectId()), stored, form);
    }
}
