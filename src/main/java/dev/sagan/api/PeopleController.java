package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Accounts;
import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.access.GuestRemoval;
import dev.sagan.access.Invitation;
import dev.sagan.access.Invitations;
import dev.sagan.access.Memberships;
import dev.sagan.access.SessionCookie;
import dev.sagan.access.SignInLinks;
import dev.sagan.api.PeopleJson.AcceptedInvite;
import dev.sagan.api.PeopleJson.CreatedInvite;
import dev.sagan.api.PeopleJson.GuestSignIn;
import dev.sagan.api.PeopleJson.InviteAcceptance;
import dev.sagan.api.PeopleJson.InviteView;
import dev.sagan.api.PeopleJson.MembershipView;
import dev.sagan.api.PeopleJson.NewInvite;
import dev.sagan.api.PeopleJson.NewMembership;
import dev.sagan.api.PeopleJson.OneMembership;
import dev.sagan.api.PeopleJson.PeopleList;
import dev.sagan.api.PeopleJson.PersonView;
import dev.sagan.api.http.SecretReply;
import dev.sagan.sharing.Links;
import dev.sagan.sharing.Sharing;
import dev.sagan.timeline.Entity;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api")
@Tag(name = "People")
class PeopleController {
    private final Accounts accounts;
    private final Invitations invitations;
    private final Memberships memberships;
    private final GuestRemoval removal;
    private final SignInLinks signInLinks;
    private final Sharing sharing;
    private final Links links;

    PeopleController(
            Accounts accounts,
            Invitations invitations,
            Memberships memberships,
            GuestRemoval removal,
            SignInLinks signInLinks,
            Sharing sharing,
            Links links) {
        this.accounts = accounts;
        this.invitations = invitations;
        this.memberships = memberships;
        this.removal = removal;
        this.signInLinks = signInLinks;
        this.sharing = sharing;
        this.links = links;
    }

    @GetMapping("/collaborators")
    @Operation(summary = "List the guests with their memberships, and the open invitations")
    PeopleList listPeople() {
        return new PeopleList(
                accounts.guests().stream()
                        .map(guest -> new PersonView(
                                guest.id(),
                                guest.email(),
                                guest.displayName(),
                                guest.role(),
                                memberships.of(guest.id()).stream()
                                        .map(MembershipView::of)
                                        .toList()))
                        .toList(),
                invitations.open().stream().map(InviteView::of).toList());
    }

    @PostMapping("/collaborators/invite")
    @Operation(summary = "Invite an address to one project or record. Needs the approve scope")
    @SecretReply
    CreatedInvite invite(@AuthenticationPrincipal Caller caller, @Valid @RequestBody NewInvite request) {
        Sharing.Invited invited = sharing.invite(
                caller,
                request.email(),
                request.role(),
                new Entity(request.entityKind(), request.entityId()),
                requireNonNullElse(request.expiresInDays(), Invitations.USUAL_DAYS),
                links);
        return new CreatedInvite(InviteView.of(invited.invitation()), invited.url(), invited.mailed());
    }

    @Allow(Allow.Who.ANYONE)
    @PostMapping("/collaborators/accept")
    @Operation(summary = "Accept an invitation, and get a session cookie")
    @SecurityRequirements
    @SecretReply
    AcceptedInvite acceptInvite(
            @Valid @RequestBody InviteAcceptance acceptance, HttpServletRequest request, HttpServletResponse response) {
        Invitation.Accepted accepted =
                invitations.accept(acceptance.token(), acceptance.password(), acceptance.displayName());
        SessionCookie.set(accepted.session(), request, response);
        return new AcceptedInvite(
                true,
                AccessJson.User.of(accounts.get(accepted.session().userId())),
                MembershipView.of(accepted.membership()));
    }

    @DeleteMapping("/collaborators/invites/{id}")
    @Operation(summary = "Withdraw an invitation. Needs the approve scope")
    Ok withdrawInvite(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        invitations.withdraw(caller, id);
        return Ok.DONE;
    }

    @DeleteMapping("/collaborators/{id}")
    @Operation(summary = "Remove a guest, with their sessions, memberships and invitations. Needs the approve scope")
    Ok removePerson(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        removal.remove(caller, id);
        return Ok.DONE;
    }

    @PostMapping("/collaborators/{id}/sign-in-link")
    @Operation(summary = "Make a link that signs a guest in once. Needs the approve scope")
    @SecretReply
    GuestSignIn createGuestSignInLink(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        SignInLinks.Link link = signInLinks.createFor(caller, accounts.guest(id));
        return new GuestSignIn(links.to(link.path()), link.expiresAt());
    }

    @PostMapping("/memberships")
    @Operation(summary = "Send a project or record to a guest. Needs the approve scope")
    OneMembership sendRecord(@AuthenticationPrincipal Caller caller, @Valid @RequestBody NewMembership request) {
        Entity entity = new Entity(request.entityKind(), request.entityId());
        return new OneMembership(MembershipView.of(sharing.send(caller, request.userId(), entity, request.note())));
    }

    @DeleteMapping("/memberships/{id}")
    @Operation(summary = "End a membership. Needs the approve scope")
    Ok endMembership(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        memberships.revoke(caller, id);
        return Ok.DONE;
    }
}
