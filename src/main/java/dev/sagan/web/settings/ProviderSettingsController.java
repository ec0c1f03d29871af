package dev.sagan.web.settings;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentProviders;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.web.page.Pages;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/settings/agent")
class ProviderSettingsController {
    private static final String TEMPLATE = "settings/agent";

    private final Pages pages;
    private final AgentProviders providers;

    ProviderSettingsController(Pages pages, AgentProviders providers) {
        this.pages = pages;
        this.providers = providers;
    }

    @GetMapping
    ModelAndView form() {
        return pages.show(
                TEMPLATE,
                page(providers.enabled().map(ProviderPage.Form::of).orElse(new ProviderPage.Form("", "", ""))));
    }

    @PostMapping
    ModelAndView enable(
            ProviderPage.Form form,
            @RequestParam(defaultValue = "") String key,
            @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        try {
            providers.enableClaudeCode(
                    form.program(), key, Texts.blankToNull(form.baseUrl()), Texts.blankToNull(form.model()));
            return SettingsTab.AGENT.saved();
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page(form), refusal);
        }
    }

    @PostMapping("/disable")
    ModelAndView disable(@AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        providers.disable();
        return SettingsTab.AGENT.saved();
    }

    private ProviderPage page(ProviderPage.Form form) {
        return new ProviderPage(
                form, providers.enabled().orElse(null), providers.problem().orElse(null));
    }
}
