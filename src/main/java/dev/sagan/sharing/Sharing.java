package dev.sagan.sharing;

import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.access.Caller;
import dev.sagan.access.Invitation;
import dev.sagan.access.Invitations;
import dev.sagan.access.Membership;
import dev.sagan.access.Memberships;
import dev.sagan.access.ShareLink;
import dev.sagan.access.ShareLinks;
import dev.sagan.notifications.Notice;
import dev.sagan.notifications.NotificationKind;
import dev.sagan.notifications.Notifier;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.ResultStatus;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The owner's ways to show a record to somebody: invite them, send it, or make a link. */
@Service
public class Sharing {
    public static final int LONGEST_NOTE = 2000;

    /** {@code mailed} says that a mail was queued, not that it arrived. */
    public record Invited(Invitation invitation, String url, boolean mailed) {}

    private final Transactions transactions;
    private final Accounts accounts;
    private final Invitations invitations;
    private final Memberships memberships;
    private final ShareLinks shareLinks;
    private final GuestViews views;
    private final CleanResults results;
    private final Notifier notifier;

    Sharing(
            Transactions transactions,
            Accounts accounts,
            Invitations invitations,
            Memberships memberships,
            ShareLinks shareLinks,
            GuestViews views,
            CleanResults results,
            Notifier notifier) {
        this.transactions = transactions;
        this.accounts = accounts;
        this.invitations = invitations;
        this.memberships = memberships;
        this.shareLinks = shareLinks;
        this.views = views;
        this.results = results;
        this.notifier = notifier;
    }

    public Invited invite(Caller caller, String email, Account.Role role, Entity entity, int days, Links links) {
        GuestView view = views.of(entity);
        return transactions.call(() -> {
            Invitation.Created created = invitations.create(caller, email, role, entity, days);
            String url = links.to(created.path());
            String text =
                    "%s invites you, as a %s, to:%n%n%s: %s%n%nOpen this link to accept. It works once, within %s.%n%n%s%n"
                            .formatted(
                                    accounts.owner().name(),
                                    role.code(),
                                    view.label(),
                                    view.title(),
                                    Texts.count(days, "day"),
                                    url);
            boolean mailed = notifier.mail(created.invitation(), "An invitation to Sagan", text);
            return new Invited(created.invitation(), url, mailed);
        });
    }

    /** Gives it to somebody who has an account, and tells them. */
    public Membership send(Caller caller, UUID userId, Entity entity, @Nullable String note) {
        GuestView view = views.of(entity);
        if (note != null && note.length() > LONGEST_NOTE) {
            throw Refusal.invalid("A note has at most " + LONGEST_NOTE + " characters. Put the rest in a comment.");
        }
        return transactions.call(() -> {
            Membership membership = memberships.grant(caller, userId, entity);
            String title = accounts.owner().name() + " sent you: " + view.title();
            String body = note == null ? null : Texts.blankToNull(Texts.storable(note));
            notifier.send(
                    Notice.of(NotificationKind.SHARED, title, body, view.href())
                            .about(entity)
                            .by(caller.userId()),
                    List.of(userId));
            return membership;
        });
    }

    public ShareLink link(Caller caller, Entity entity) {
        views.of(entity);
        ShareLink.Kind kind = linkKind(entity)
                .orElseThrow(() ->
                        Refusal.invalid("Only a result, a digest or a project has a link. Invite somebody instead."));
        return transactions.call(() -> {
            ShareLink link = shareLinks.share(caller, kind, entity.id());
            if (kind == ShareLink.Kind.CLEAN_RESULT) {
                if (isUnaccepted(entity)) {
                    throw Refusal.conflict(
                            "approved_required", "Only an accepted result can have a link. Accept it first.");
                }
                results.setStatus(entity.id(), ResultStatus.SHARED, Actor.user(caller.userId()));
            }
            return link;
        });
    }

    /** Such a result can be sent, but has no link. */
    public boolean isUnaccepted(Entity entity) {
        return entity.kind() == EntityKind.CLEAN_RESULT
                && !results.get(entity.id()).status().isAccepted();
    }

    public Optional<ShareLink> linkOf(Entity entity) {
        return linkKind(entity).flatMap(kind -> shareLinks.find(kind, entity.id()));
    }

    public void withdraw(Caller caller, ShareLink.Kind kind, UUID subjectId) {
        caller.requireOwner();
        transactions.run(() -> {
            shareLinks.withdraw(kind, subjectId);
            if (kind == ShareLink.Kind.CLEAN_RESULT && results.get(subjectId).status() == ResultStatus.SHARED) {
                results.setStatus(subjectId, ResultStatus.APPROVED, Actor.user(caller.userId()));
            }
        });
    }

    public void withdraw(Caller caller, UUID linkId) {
        ShareLink link = shareLinks.list().stream()
                .filter(found -> found.id().equals(linkId))
                .findFirst()
                .orElseThrow(
                        () -> Refusal.notFound("There is no link " + linkId + ". It may have been withdrawn already."));
        withdraw(caller, link.kind(), link.subjectId());
    }

    /** A retracted result still opens, so that its readers learn of it. One that is a draft again, or archived, does not. */
    public CleanResult openResult(String token) {
        CleanResult result = results.get(shareLinks.open(ShareLink.Kind.CLEAN_RESULT, token));
        if (!results.isAcceptedOrWasUntilRetracted(result.id())) {
            throw ShareLinks.gone();
        }
        return result;
    }

    public static Optional<ShareLink.Kind> linkKind(Entity entity) {
        return switch (entity.kind()) {
            case CLEAN_RESULT -> Optional.of(ShareLink.Kind.CLEAN_RESULT);
            case PROJECT -> Optional.of(ShareLink.Kind.PROJECT);
            case WEEKLY_DIGEST -> Optional.of(ShareLink.Kind.DIGEST);
            default -> Optional.empty();
        };
    }
}
