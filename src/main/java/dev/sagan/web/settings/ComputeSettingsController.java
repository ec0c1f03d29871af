package dev.sagan.web.settings;

import dev.sagan.access.Caller;
import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.BackendSetup;
import dev.sagan.compute.Backends;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.web.page.Pages;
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
@RequestMapping("/settings/compute")
class ComputeSettingsController {
    private static final String TEMPLATE = "settings/compute";

    private final Pages pages;
    private final Backends backends;
    private final BackendSetup setup;

    ComputeSettingsController(Pages pages, Backends backends, BackendSetup setup) {
        this.pages = pages;
        this.backends = backends;
        this.setup = setup;
    }

    @GetMapping
    ModelAndView localForm() {
        return form(Backends.LOCAL);
    }

    @GetMapping("/new/{kind}")
    ModelAndView blankForm(@PathVariable String kind) {
        return pages.show(TEMPLATE, adding(kindOf(kind), ComputeForm.blank(kindOf(kind))));
    }

    @PostMapping("/new/{kind}")
    ModelAndView add(
            @PathVariable String kind,
            ComputeForm form,
            @RequestParam(defaultValue = "") String key,
            @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        BackendSettings.Kind chosen = kindOf(kind);
        try {
            return saved(setup.add(form.name(), chosen, form.change(chosen, key)));
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, adding(chosen, form), refusal);
        }
    }

    @GetMapping("/backends/{name}")
    ModelAndView form(@PathVariable String name) {
        BackendSettings backend = setup.get(name);
        return pages.show(TEMPLATE, editing(backend, ComputeForm.of(backend), null));
    }

    /** Saves the form; and tries the back end too, if that is the button that was pressed. */
    @PostMapping("/backends/{name}")
    ModelAndView save(
            @PathVariable String name,
            ComputeForm form,
            @RequestParam(defaultValue = "") String key,
            @RequestParam(defaultValue = "false") boolean check,
            @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        BackendSettings before = setup.get(name);
        try {
            BackendSettings after = setup.change(name, form.change(before.kind(), key));
            return check
                    ? pages.show(TEMPLATE, editing(after, ComputeForm.of(after), setup.check(name)))
                    : saved(after);
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, editing(before, form, null), refusal);
        }
    }

    @PostMapping("/backends/{name}/remove")
    ModelAndView remove(@PathVariable String name, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        BackendSettings backend = setup.get(name);
        try {
            setup.remove(name);
            return SettingsTab.COMPUTE.saved();
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, editing(backend, ComputeForm.of(backend), null), refusal);
        }
    }

    private ComputePage adding(BackendSettings.Kind kind, ComputeForm form) {
        return new ComputePage(backends.all(), kind, null, form, null);
    }

    private ComputePage editing(BackendSettings backend, ComputeForm form, BackendSetup.@Nullable Check check) {
        return new ComputePage(backends.all(), backend.kind(), backend, form, check);
    }

    private static ModelAndView saved(BackendSettings backend) {
        return Pages.redirect(ComputePage.href(backend.name()) + "#saved");
    }

    private static BackendSettings.Kind kindOf(String code) {
        return Coded.find(BackendSettings.Kind.class, code)
                .filter(ComputePage.ADDABLE::contains)
                .orElseThrow(() -> Refusal.notFound("No back end of that kind can be added."));
    }
}
