package dev.sagan.web.settings;

import dev.sagan.access.ApiToken;
import dev.sagan.access.ApiTokens;
import dev.sagan.access.Caller;
import dev.sagan.platform.Refusal;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/settings/tokens")
class TokenSettingsController {
    private static final String TEMPLATE = "settings/tokens";

    private final Pages pages;
    private final ApiTokens tokens;

    TokenSettingsController(Pages pages, ApiTokens tokens) {
        this.pages = pages;
        this.tokens = tokens;
    }

    @GetMapping
    ModelAndView list(@AuthenticationPrincipal Caller caller) {
        return pages.show(TEMPLATE, new TokensPage(tokens.list(caller), "", false, null));
    }

    /** No redirect follows, as the token's text is stored nowhere for the next page to read. */
    @PostMapping
    ModelAndView create(
            @RequestParam String name,
            @RequestParam(defaultValue = "false") boolean approve,
            @AuthenticationPrincipal Caller caller) {
        try {
            ApiToken.Created created = tokens.create(caller, name, approve, null);
            return pages.show(TEMPLATE, new TokensPage(tokens.list(caller), "", false, created));
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, new TokensPage(tokens.list(caller), name, approve, null), refusal);
        }
    }

    @PostMapping("/{id}/revoke")
    ModelAndView revoke(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        tokens.revoke(caller, id);
        return Pages.redirect(SettingsTab.TOKENS.href());
    }
}
