package dev.sagan.web.guest;

import dev.sagan.access.Accounts;
import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.access.Sessions;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.web.page.GuestPages;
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

/** A guest's name, password and sessions. The owner's are in Settings. */
@Controller
@RequestMapping("/account")
class GuestAccountController {
    private static final String TEMPLATE = "guest/account";

    private final GuestPages pages;
    private final Accounts accounts;
    private final Sessions sessions;
    private final Transactions transactions;

    GuestAccountController(GuestPages pages, Accounts accounts, Sessions sessions, Transactions transactions) {
        this.pages = pages;
        this.accounts = accounts;
        this.sessions = sessions;
        this.transactions = transactions;
    }

    @Allow(Allow.Who.SIGNED_IN)
    @GetMapping
    ModelAndView show(@AuthenticationPrincipal Caller caller) {
        return caller.isOwner() ? Pages.redirect("/settings") : pages.show(TEMPLATE, page(caller));
    }

    @Allow(Allow.Who.SIGNED_IN)
    @PostMapping
    ModelAndView save(
            @RequestParam String name,
            @RequestParam(defaultValue = "") String password,
            @AuthenticationPrincipal Caller caller) {
        if (caller.isOwner()) {
            return Pages.redirect("/settings");
        }
        try {
            transactions.run(() -> {
                accounts.setName(caller, name);
                if (!password.isEmpty()) {
                    accounts.setPassword(caller, password);
                }
            });
            return Pages.redirect("/account#saved");
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page(caller), refusal);
        }
    }

    @Allow(Allow.Who.SIGNED_IN)
    @PostMapping("/sessions/{id}/end")
    ModelAndView endSession(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        sessions.revoke(caller, id);
        return Pages.redirect(caller.isOwner() ? "/settings/sign-in" : "/account");
    }

    private GuestAccountPage page(Caller caller) {
        return new GuestAccountPage(accounts.get(caller.userId()), sessions.list(caller));
    }
}
