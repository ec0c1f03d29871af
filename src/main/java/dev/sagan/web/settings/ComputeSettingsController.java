package dev.sagan.web.settings;

import dev.sagan.access.Caller;
import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.Backends;
import dev.sagan.platform.Refusal;
import dev.sagan.web.page.Pages;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/settings/compute")
class ComputeSettingsController {
    private static final String TEMPLATE = "settings/compute";

    private final Pages pages;
    private final Backends backends;

    ComputeSettingsController(Pages pages, Backends backends) {
        this.pages = pages;
        this.backends = backends;
    }

    @GetMapping
    ModelAndView form() {
        BackendSettings local = backends.all().stream()
                .filter(backend -> backend.name().equals(Backends.LOCAL))
                .findFirst()
                .orElseThrow();
        return pages.show(TEMPLATE, new ComputePage(String.valueOf(local.maxParallelJobs())));
    }

    @PostMapping
    ModelAndView save(ComputePage form, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        try {
            if (!form.limit().strip().matches("\\d{1,9}")) {
                throw Refusal.invalid("The limit on parallel jobs must be a whole number, such as 2.");
            }
            backends.setMaxParallelJobs(
                    Backends.LOCAL, Integer.parseInt(form.limit().strip()));
            return SettingsTab.COMPUTE.saved();
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, form, refusal);
        }
    }
}
