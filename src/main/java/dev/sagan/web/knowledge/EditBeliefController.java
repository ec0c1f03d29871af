package dev.sagan.web.knowledge;

import dev.sagan.access.Caller;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class EditBeliefController {

    private static final String TEMPLATE = "knowledge/edit";

    private final Pages pages;
    private final Beliefs beliefs;
    private final Projects projects;

    EditBeliefController(Pages pages, Beliefs beliefs, Projects projects) {
        this.pages = pages;
        this.beliefs = beliefs;
        this.projects = projects;
    }

    @GetMapping("/beliefs/new")
    ModelAndView blank(@RequestParam(required = false) @Nullable UUID project) {
        List<Project> all = projects.all();
        return pages.show(
                TEMPLATE,
                BeliefForm.blank(
                        project == null && all.size() == 1 ? all.getFirst().id() : project, all));
    }

    @PostMapping("/beliefs/new")
    ModelAndView create(@RequestParam Map<String, String> typed, @AuthenticationPrincipal Caller caller) {
        var form = new BeliefForm(null, typed, projects.all());
        try {
            return Pages.redirect(
                    beliefs.create(form.content(), Actor.user(caller.userId())).href());
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, form, refusal);
        }
    }

    @GetMapping("/e/belief/{id}/edit")
    ModelAndView form(@PathVariable UUID id) {
        return pages.show(TEMPLATE, BeliefForm.of(beliefs.get(id), projects.all()));
    }

    @PostMapping("/e/belief/{id}/edit")
    ModelAndView save(
            @PathVariable UUID id,
            @RequestParam int version,
            @RequestParam Map<String, String> typed,
            @AuthenticationPrincipal Caller caller) {
        var form = new BeliefForm(beliefs.get(id), typed, projects.all());
        try {
            var edit = new Beliefs.Edit(Actor.user(caller.userId()), form.field("reason"), version, null);
            return Pages.redirect(beliefs.edit(id, old -> form.content(), edit).href());
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.CONFLICT) {
                return pages.refuse(TEMPLATE, form, refusal);
            }
            Refusal told = Refusal.conflict(
                    refusal.code(), refusal.getMessage() + " Saving again replaces that version with yours.");
            return pages.refuse(TEMPLATE, form.against(beliefs.get(id)), told);
        }
    }

    @PostMapping("/e/belief/{id}/restore")
    ModelAndView restore(@PathVariable UUID id, @RequestParam int version, @AuthenticationPrincipal Caller caller) {
        return Pages.redirect(
                beliefs.restore(id, version, Actor.user(caller.userId())).href());
    }
}
