package dev.sagan.web.settings;

import dev.sagan.access.Caller;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Policy;
import dev.sagan.projects.Project;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/settings/projects")
class ProjectSettingsController {
    private static final String TEMPLATE = "settings/project";

    private final Pages pages;
    private final Projects projects;

    ProjectSettingsController(Pages pages, Projects projects) {
        this.pages = pages;
        this.projects = projects;
    }

    @GetMapping
    ModelAndView list() {
        return pages.show("settings/projects", new ProjectsPage(projects.all()));
    }

    @GetMapping("/new")
    ModelAndView blankForm() {
        return pages.show(
                TEMPLATE,
                new ProjectPage(null, ProjectPage.Form.of("", ProjectSettings.NONE), PolicyForm.of(Policy.DEFAULT)));
    }

    @PostMapping("/new")
    ModelAndView create(ProjectPage.Form form, PolicyForm policyForm, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        try {
            Policy policy = policyForm.policy();
            projects.setPolicy(
                    projects.create(form.title(), null, null, form.settings()).id(), policy);
            return SettingsTab.PROJECTS.saved();
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, new ProjectPage(null, form, policyForm), refusal);
        }
    }

    @GetMapping("/{id}")
    ModelAndView form(@PathVariable UUID id) {
        Project project = projects.get(id);
        return pages.show(
                TEMPLATE,
                new ProjectPage(
                        id, ProjectPage.Form.of(project.title(), project.settings()), PolicyForm.of(project.policy())));
    }

    @PostMapping("/{id}")
    ModelAndView update(
            @PathVariable UUID id,
            ProjectPage.Form form,
            PolicyForm policyForm,
            @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        Project project = projects.get(id);
        try {
            Policy policy = policyForm.policy();
            projects.update(id, form.title(), project.summaryMd(), project.status(), form.settings());
            projects.setPolicy(id, policy);
            return SettingsTab.PROJECTS.saved();
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, new ProjectPage(id, form, policyForm), refusal);
        }
    }
}
