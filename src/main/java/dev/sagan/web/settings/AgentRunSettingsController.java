package dev.sagan.web.settings;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentControls;
import dev.sagan.agents.KeptClones;
import dev.sagan.platform.Refusal;
import dev.sagan.web.page.Pages;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/settings/runs")
class AgentRunSettingsController {
    private static final String TEMPLATE = "settings/runs";

    private final Pages pages;
    private final AgentControls controls;
    private final KeptClones clones;

    AgentRunSettingsController(Pages pages, AgentControls controls, KeptClones clones) {
        this.pages = pages;
        this.controls = controls;
        this.clones = clones;
    }

    @GetMapping
    ModelAndView form() {
        return pages.show(
                TEMPLATE,
                new AgentRunSettingsPage(String.valueOf(controls.state().maxParallelRuns()), clones.all()));
    }

    @PostMapping
    ModelAndView save(@RequestParam(defaultValue = "") String limit, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        try {
            if (!limit.strip().matches("\\d{1,9}")) {
                throw Refusal.invalid("The limit on parallel runs must be a whole number, such as 20.");
            }
            controls.setMaxParallelRuns(Integer.parseInt(limit.strip()));
            return SettingsTab.RUNS.saved();
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, new AgentRunSettingsPage(limit, clones.all()), refusal);
        }
    }
}
