package dev.sagan.api;

import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.access.Invitation;
import dev.sagan.access.Invitations;
import dev.sagan.access.Membership;
import dev.sagan.access.Sessions;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the routes for people, memberships and sessions take and send. */
public final class PeopleJson {
    private PeopleJson() {}

    public record NewInvite(
            @NotBlank String email,
            @NotNull Account.Role role,
            @NotNull EntityKind entityKind,
            @NotNull UUID entityId,
            @Nullable @Min(1) @Max(Invitations.MOST_DAYS) Integer expiresInDays) {}

    public record InviteView(
            UUID id,
            String email,
            Account.Role role,
            EntityKind entityKind,
            UUID entityId,
            Instant createdAt,
            Instant expiresAt) {
        static InviteView of(Invitation invitation) {
            Entity entity = invitation.entity();
            return new InviteView(
                    invitation.id(),
                    invitation.email(),
                    invitation.role(),
                    entity.kind(),
                    entity.id(),
                    invitation.createdAt(),
                    invitation.expiresAt());
        }
    }

    public record CreatedInvite(InviteView invite, String inviteUrl, boolean mailed) {}

    public record InviteAcceptance(
            @NotBlank String token,

            @NotNull @Size(min = Accounts.SHORTEST_PASSWORD, max = Accounts.LONGEST_PASSWORD)
            String password,

            @Nullable @Size(max = Accounts.LONGEST_NAME) String displayName) {
        @Override
        public String toString() {
            return "InviteAcceptance";
        }
    }

    public record AcceptedInvite(boolean ok, AccessJson.User user, MembershipView membership) {}

    public record MembershipView(
            UUID id, UUID userId, EntityKind entityKind, UUID entityId, Account.Role role, Instant createdAt) {
        static MembershipView of(Membership held) {
            return new MembershipView(
                    held.id(),
                    held.userId(),
                    held.entity().kind(),
                    held.entity().id(),
                    held.role(),
                    held.createdAt());
        }
    }

    public record NewMembership(
            @NotNull UUID userId,
            @NotNull EntityKind entityKind,
            @NotNull UUID entityId,
            @Nullable String note) {}

    public record OneMembership(MembershipView membership) {}

    public record PersonView(
            UUID id,
            @Nullable String email,
            @Nullable String displayName,
            Account.Role role,
            List<MembershipView> memberships) {}

    public record PeopleList(List<PersonView> people, List<InviteView> invites) {}

    public record GuestSignIn(String signInUrl, Instant expiresAt) {}

    public record SessionList(List<Sessions.Open> sessions) {}
}
