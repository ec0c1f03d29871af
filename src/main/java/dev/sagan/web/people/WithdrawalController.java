package dev.sagan.web.people;

import dev.sagan.access.Caller;
import dev.sagan.access.Invitations;
import dev.sagan.access.LocalPath;
import dev.sagan.access.Memberships;
import dev.sagan.sharing.PublishedArtifacts;
import dev.sagan.sharing.Sharing;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** The buttons that take something back. Each returns to the page that it is on. */
@Controller
@RequestMapping("/withdraw")
class WithdrawalController {
    private final Memberships memberships;
    private final Invitations invitations;
    private final Sharing sharing;
    private final PublishedArtifacts published;

    WithdrawalController(
            Memberships memberships, Invitations invitations, Sharing sharing, PublishedArtifacts published) {
        this.memberships = memberships;
        this.invitations = invitations;
        this.sharing = sharing;
        this.published = published;
    }

    @PostMapping("/membership/{id}")
    ModelAndView membership(@PathVariable UUID id, @RequestParam String next, @AuthenticationPrincipal Caller caller) {
        memberships.revoke(caller, id);
        return back(next);
    }

    @PostMapping("/invitation/{id}")
    ModelAndView invitation(@PathVariable UUID id, @RequestParam String next, @AuthenticationPrincipal Caller caller) {
        invitations.withdraw(caller, id);
        return back(next);
    }

    @PostMapping("/link/{id}")
    ModelAndView link(@PathVariable UUID id, @RequestParam String next, @AuthenticationPrincipal Caller caller) {
        sharing.withdraw(caller, id);
        return back(next);
    }

    @PostMapping("/artifact/{slug}")
    ModelAndView artifact(@PathVariable String slug, @RequestParam String next) {
        published.withdraw(slug);
        return back(next);
    }

    private static ModelAndView back(String next) {
        return Pages.redirect(LocalPath.orHome(next));
    }
}
