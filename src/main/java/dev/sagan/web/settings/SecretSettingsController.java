package dev.sagan.web.settings;

import dev.sagan.platform.Refusal;
import dev.sagan.projects.NamedSecrets;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.web.page.Pages;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/settings/secrets")
class SecretSettingsController {
    private static final String TEMPLATE = "settings/secrets";

    private final Pages pages;
    private final NamedSecrets secrets;
    private final Projects projects;

    SecretSettingsController(Pages pages, NamedSecrets secrets, Projects projects) {
        this.pages = pages;
        this.secrets = secrets;
        this.projects = projects;
    }

    @GetMapping
    ModelAndView list() {
        return pages.show(TEMPLATE, page(""));
    }

    @PostMapping
    ModelAndView set(@RequestParam String name, @RequestParam String value) {
        try {
            secrets.set(name.strip(), value);
            return SettingsTab.SECRETS.saved();
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page(name), refusal);
        }
    }

    @PostMapping("/{name}/projects")
    ModelAndView chooseProjects(
            @PathVariable String name, @RequestParam(name = "project", defaultValue = "") List<UUID> chosen) {
        for (Project project : projects.all()) {
            if (chosen.contains(project.id())) {
                secrets.allow(name, project.id());
            } else {
                secrets.disallow(name, project.id());
            }
        }
        return SettingsTab.SECRETS.saved();
    }

    @PostMapping("/{name}/remove")
    ModelAndView remove(@PathVariable String name) {
        secrets.remove(name);
        return Pages.redirect(SettingsTab.SECRETS.href());
    }

    private SecretsPage page(String name) {
        return new SecretsPage(secrets.all(), projects.all(), name);
    }
}
