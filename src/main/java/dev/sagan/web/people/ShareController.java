package dev.sagan.web.people;

import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.access.Caller;
import dev.sagan.access.Invitations;
import dev.sagan.access.Membership;
import dev.sagan.access.Memberships;
import dev.sagan.access.Permissions;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.sharing.GuestViews;
import dev.sagan.sharing.Links;
import dev.sagan.sharing.Sharing;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.page.Pages;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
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
@RequestMapping("/share/{kind}/{id}")
class ShareController {
    private static final String TEMPLATE = "people/share";

    private final Pages pages;
    private final Sharing sharing;
    private final GuestViews views;
    private final Permissions permissions;
    private final Memberships memberships;
    private final Invitations invitations;
    private final Accounts accounts;
    private final Links links;

    ShareController(
            Pages pages,
            Sharing sharing,
            GuestViews views,
            Permissions permissions,
            Memberships memberships,
            Invitations invitations,
            Accounts accounts,
            Links links) {
        this.pages = pages;
        this.sharing = sharing;
        this.views = views;
        this.permissions = permissions;
        this.memberships = memberships;
        this.invitations = invitations;
        this.accounts = accounts;
        this.links = links;
    }

    @GetMapping
    ModelAndView show(@PathVariable String kind, @PathVariable UUID id) {
        return pages.show(TEMPLATE, read(entity(kind, id), null));
    }

    @PostMapping("/send")
    ModelAndView send(
            @PathVariable String kind,
            @PathVariable UUID id,
            @RequestParam(defaultValue = "") List<UUID> to,
            @RequestParam(defaultValue = "") String note,
            @AuthenticationPrincipal Caller caller) {
        Entity entity = entity(kind, id);
        try {
            if (to.isEmpty()) {
                throw Refusal.invalid("Tick whom to send it to.");
            }
            to.forEach(userId -> sharing.send(caller, userId, entity, note));
            return Pages.redirect(SharePage.hrefOf(entity) + "#saved");
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, read(entity, null), refusal).addObject("note", note);
        }
    }

    /** No redirect follows, as the link is stored nowhere for the next page to read. */
    @PostMapping("/invite")
    ModelAndView invite(
            @PathVariable String kind,
            @PathVariable UUID id,
            @RequestParam String email,
            @RequestParam String role,
            @AuthenticationPrincipal Caller caller) {
        Entity entity = entity(kind, id);
        try {
            Sharing.Invited invited = sharing.invite(
                    caller, email, Coded.parse(Account.Role.class, role), entity, Invitations.USUAL_DAYS, links);
            return pages.show(TEMPLATE, read(entity, invited));
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, read(entity, null), refusal)
                    .addObject("email", email)
                    .addObject("role", role);
        }
    }

    @PostMapping("/link")
    ModelAndView link(@PathVariable String kind, @PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        Entity entity = entity(kind, id);
        try {
            sharing.link(caller, entity);
            return Pages.redirect(SharePage.hrefOf(entity) + "#link");
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, read(entity, null), refusal);
        }
    }

    private static Entity entity(String kind, UUID id) {
        return new Entity(Coded.parse(EntityKind.class, kind), id);
    }

    private SharePage read(Entity entity, Sharing.@Nullable Invited invited) {
        Map<UUID, Membership> direct =
                memberships.on(entity).stream().collect(Collectors.toMap(Membership::userId, held -> held));
        return new SharePage(
                views.of(entity),
                permissions.readers(entity).stream()
                        .filter(reader -> reader.role() != Account.Role.OWNER)
                        .map(reader -> new SharePage.Reader(reader, direct.get(reader.id())))
                        .toList(),
                accounts.guests(),
                invitations.open().stream()
                        .filter(offer -> offer.entity().equals(entity))
                        .toList(),
                sharing.linkOf(entity)
                        .map(link -> new SharePage.Link(link.id(), links.to(link.path()), link.expiresAt()))
                        .orElse(null),
                invited,
                links.areLocal(),
                sharing.isUnaccepted(entity));
    }
}
