package dev.sagan.web.project;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.access.ShareLink;
import dev.sagan.access.ShareLinks;
import dev.sagan.narratives.LiteratureReviews;
import dev.sagan.narratives.Narratives;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.projects.Project;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.discussion.Discussions;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
class ProjectPagesController {
    private static final String FORM = "project/form";

    private final Pages pages;
    private final Transactions transactions;
    private final Projects projects;
    private final LiteratureReviews reviews;
    private final ProjectWorkReader work;
    private final Narratives narratives;
    private final ShareLinks links;
    private final Discussions discussions;

    ProjectPagesController(
            Pages pages,
            Transactions transactions,
            Projects projects,
            LiteratureReviews reviews,
            ProjectWorkReader work,
            Narratives narratives,
            ShareLinks links,
            Discussions discussions) {
        this.pages = pages;
        this.transactions = transactions;
        this.projects = projects;
        this.reviews = reviews;
        this.work = work;
        this.narratives = narratives;
        this.links = links;
        this.discussions = discussions;
    }

    @GetMapping("/projects")
    ModelAndView list() {
        return pages.show("project/list", new ProjectsPage(work.rows(projects.all())));
    }

    @GetMapping("/projects/new")
    ModelAndView blankForm() {
        return pages.show(FORM, new ProjectFormPage(null, new ProjectFormPage.Form("", "", null, null)));
    }

    @PostMapping("/projects/new")
    ModelAndView create(ProjectFormPage.Form form, @AuthenticationPrincipal Caller caller) {
        try {
            return Pages.redirect(transactions.call(() -> {
                Project project =
                        projects.create(form.title(), null, Texts.blankToNull(form.summary()), ProjectSettings.NONE);
                if (Boolean.TRUE.equals(form.review())) {
                    reviews.start(project.id(), Actor.user(caller.userId()));
                }
                return project.href();
            }));
        } catch (Refusal refusal) {
            return pages.refuse(FORM, new ProjectFormPage(null, form), refusal);
        }
    }

    @GetMapping("/e/project/{id}")
    ModelAndView home(@PathVariable UUID id) {
        Project project = projects.get(id);
        return pages.show(
                "project/home",
                new ProjectHomePage(
                        project,
                        links.find(ShareLink.Kind.PROJECT, id)
                                .map(ShareLink::path)
                                .orElse(null),
                        narratives.ofProject(id),
                        reviews.latest(id).orElse(null),
                        work.read(id),
                        discussions.read(new Entity(EntityKind.PROJECT, id), project.href())));
    }

    @GetMapping("/e/project/{id}/edit")
    ModelAndView form(@PathVariable UUID id) {
        Project project = projects.get(id);
        var form = new ProjectFormPage.Form(
                project.title(), requireNonNullElse(project.summaryMd(), ""), project.status(), null);
        return pages.show(FORM, new ProjectFormPage(project, form));
    }

    @PostMapping("/e/project/{id}/edit")
    ModelAndView save(@PathVariable UUID id, ProjectFormPage.Form form) {
        Project project = projects.get(id);
        try {
            projects.describe(
                    id,
                    form.title(),
                    Texts.blankToNull(form.summary()),
                    requireNonNullElse(form.status(), project.status()));
            return Pages.redirect(project.href());
        } catch (Refusal refusal) {
            return pages.refuse(FORM, new ProjectFormPage(project, form), refusal);
        }
    }

    @PostMapping("/e/project/{id}/literature-review")
    ModelAndView review(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        reviews.start(id, Actor.user(caller.userId()));
        return Pages.redirect(projects.get(id).href());
    }
}
