package dev.sagan.web.people;

import dev.sagan.access.Accounts;
import dev.sagan.access.Caller;
import dev.sagan.access.OpenIdProvider;
import dev.sagan.access.OpenIdProviders;
import dev.sagan.access.Sessions;
import dev.sagan.platform.Refusal;
import dev.sagan.sharing.Links;
import dev.sagan.web.page.Pages;
import java.util.Objects;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/settings/sign-in")
class SignInSettingsController {
    private static final String TEMPLATE = "people/signIn";
    private static final String SAVED = "/settings/sign-in#saved";

    private final Pages pages;
    private final Accounts accounts;
    private final Sessions sessions;
    private final OpenIdProviders providers;
    private final Links links;

    SignInSettingsController(
            Pages pages, Accounts accounts, Sessions sessions, OpenIdProviders providers, Links links) {
        this.pages = pages;
        this.accounts = accounts;
        this.sessions = sessions;
        this.providers = providers;
        this.links = links;
    }

    @GetMapping
    ModelAndView show(@AuthenticationPrincipal Caller caller) {
        return pages.show(
                TEMPLATE, page(caller, providers.current().orElse(new OpenIdProvider(OpenIdProvider.GOOGLE, ""))));
    }

    @PostMapping("/name")
    ModelAndView rename(@RequestParam String name, @AuthenticationPrincipal Caller caller) {
        accounts.setName(caller, name);
        return Pages.redirect(SAVED);
    }

    @PostMapping
    ModelAndView save(
            @RequestParam String issuer,
            @RequestParam String clientId,
            @RequestParam String clientSecret,
            @AuthenticationPrincipal Caller caller) {
        try {
            providers.set(caller, issuer, clientId, clientSecret);
            return Pages.redirect(SAVED);
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page(caller, new OpenIdProvider(issuer, clientId)), refusal);
        }
    }

    @PostMapping("/off")
    ModelAndView turnOff(@AuthenticationPrincipal Caller caller) {
        providers.remove(caller);
        return Pages.redirect(SAVED);
    }

    private SignInSettingsPage page(Caller caller, OpenIdProvider shown) {
        return new SignInSettingsPage(
                Objects.requireNonNullElse(accounts.owner().displayName(), ""),
                sessions.list(caller),
                shown,
                providers.current().isPresent(),
                links.to(OpenIdProvider.CALLBACK));
    }
}
