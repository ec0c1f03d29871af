package dev.sagan.web.settings;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentProviders;
import dev.sagan.agents.Provider;
import dev.sagan.agents.SignIn;
import dev.sagan.platform.Refusal;
import dev.sagan.web.page.Pages;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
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
    ModelAndView defaultsForm() {
        return form(providers.available().stream()
                .findFirst()
                .orElse(Provider.CLAUDE_CODE)
                .command());
    }

    @GetMapping("/{name}")
    ModelAndView form(@PathVariable String name) {
        Provider provider = Provider.named(name);
        return pages.show(
                TEMPLATE,
                page(
                        provider,
                        providers.settings(provider).map(ProviderPage.Form::of).orElse(ProviderPage.Form.EMPTY)));
    }

    @PostMapping("/{name}")
    ModelAndView enable(
            @PathVariable String name,
            ProviderPage.Form form,
            @RequestParam(defaultValue = "") String key,
            @RequestParam(defaultValue = "") String token,
            @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        Provider provider = Provider.named(name);
        try {
            providers.enable(provider, form.setup(key, token));
            return Pages.redirect(ProviderPage.href(provider) + "#saved");
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page(provider, form), refusal);
        }
    }

    @PostMapping("/{name}/default")
    ModelAndView makeDefault(@PathVariable String name, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        providers.makeDefault(Provider.named(name));
        return SettingsTab.AGENT.saved();
    }

    @PostMapping("/{name}/disable")
    ModelAndView disable(@PathVariable String name, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        providers.disable(Provider.named(name));
        return SettingsTab.AGENT.saved();
    }

    private ProviderPage page(Provider chosen, ProviderPage.Form form) {
        List<Provider> available = providers.available();
        List<ProviderPage.Row> rows = Stream.of(Provider.values())
                .map(provider -> new ProviderPage.Row(
                        provider,
                        providers.settings(provider).orElse(null),
                        available.indexOf(provider) == 0,
                        providers
                                .settings(provider)
                                .flatMap(providers::loginExpiry)
                                .orElse(null),
                        providers.problem(provider).orElse(null)))
                .toList();
        var hints = new ProviderPage.Hints(
                providers.defaultBaseUrl(chosen, SignIn.Kind.API_KEY),
                providers.defaultBaseUrl(chosen, SignIn.Kind.SUBSCRIPTION_TOKEN),
                providers.howToGetToken(chosen),
                providers.loginFileName(chosen));
        return new ProviderPage(rows, chosen, hints, form);
    }
}
