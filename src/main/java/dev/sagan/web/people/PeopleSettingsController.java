package dev.sagan.web.people;

import dev.sagan.access.Accounts;
import dev.sagan.access.Caller;
import dev.sagan.access.GuestRemoval;
import dev.sagan.access.LocalPath;
import dev.sagan.access.SignInLinks;
import dev.sagan.sharing.Links;
import dev.sagan.web.page.Pages;
import java.util.UUID;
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
@RequestMapping("/settings/people")
class PeopleSettingsController {
    private static final String TEMPLATE = "people/settings";
    private static final String HREF = "/settings/people";

    private final Pages pages;
    private final PeoplePages people;
    private final GuestRemoval removal;
    private final Accounts accounts;
    private final SignInLinks signInLinks;
    private final Links links;

    PeopleSettingsController(
            Pages pages,
            PeoplePages people,
            GuestRemoval removal,
            Accounts accounts,
            SignInLinks signInLinks,
            Links links) {
        this.pages = pages;
        this.people = people;
        this.removal = removal;
        this.accounts = accounts;
        this.signInLinks = signInLinks;
        this.links = links;
    }

    /** {@code share} is what was picked from the page's list. */
    @GetMapping
    ModelAndView show(@RequestParam(required = false) @Nullable String share) {
        return share != null && LocalPath.isLocal(share)
                ? Pages.redirect(share)
                : pages.show(TEMPLATE, people.read(null));
    }

    @PostMapping("/{id}/remove")
    ModelAndView remove(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        removal.remove(caller, id);
        return Pages.redirect(HREF);
    }

    /** No redirect follows, as the link is stored nowhere for the next page to read. */
    @PostMapping("/{id}/sign-in-link")
    ModelAndView signInLink(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        return pages.show(
                TEMPLATE,
                people.read(links.to(
                        signInLinks.createFor(caller, accounts.guest(id)).path())));
    }
}
