package dev.sagan.web.people;

import dev.sagan.access.Account;
import dev.sagan.access.Invitation;
import dev.sagan.access.Membership;
import dev.sagan.sharing.GuestView;
import dev.sagan.sharing.Sharing;
import dev.sagan.timeline.Entity;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who can read one record, and the ways to add to them. {@code invited} is shown in the reply that made it. */
public record SharePage(
        GuestView view,
        List<Reader> readers,
        List<Account> guests,
        List<Invitation> invitations,
        @Nullable Link link,
        Sharing.@Nullable Invited invited,
        boolean linksAreLocal,
        boolean unaccepted) {
    /** With no membership, they read it as part of a project or experiment. */
    public record Reader(Account account, @Nullable Membership membership) {}

    public record Link(UUID id, String url, Instant expiresAt) {}

    public static String hrefOf(Entity entity) {
        return "/share/" + entity.kind().code() + "/" + entity.id();
    }

    public String href() {
        return hrefOf(view.entity());
    }

    public boolean mayHaveLink() {
        return Sharing.linkKind(view.entity()).isPresent();
    }
}
