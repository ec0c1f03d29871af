package dev.sagan.web.settings;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.access.Caller;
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
@RequestMapping("/settings")
class AccountController {
    private static final String TEMPLATE = "settings/account";

    private final Pages pages;
    private final Accounts accounts;

    AccountController(Pages pages, Accounts accounts) {
        this.pages = pages;
        this.accounts = accounts;
    }

    @GetMapping
    ModelAndView form(@AuthenticationPrincipal Caller caller) {
        Account account = accounts.get(caller.userId());
        return pages.show(TEMPLATE, new AccountPage(requireNonNullElse(account.email(), ""), account.hasPassword()));
    }

    @PostMapping
    ModelAndView save(
            @RequestParam String email, @RequestParam String password, @AuthenticationPrincipal Caller caller) {
        try {
            accounts.setLogin(caller, email, password);
            return SettingsTab.ACCOUNT.saved();
        } catch (Refusal refusal) {
            return pages.refuse(
                    TEMPLATE,
                    new AccountPage(email, accounts.get(caller.userId()).hasPassword()),
                    refusal);
        }
    }
}
