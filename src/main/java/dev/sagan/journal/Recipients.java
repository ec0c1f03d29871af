package dev.sagan.journal;

import dev.sagan.access.Invitations;
import dev.sagan.access.Memberships;
import dev.sagan.timeline.Entity;
import org.springframework.stereotype.Component;

/** Those whom the owner has sent or offered a log entry or a digest. */
@Component
class Recipients {
    private final Memberships memberships;
    private final Invitations invitations;

    Recipients(Memberships memberships, Invitations invitations) {
        this.memberships = memberships;
        this.invitations = invitations;
    }

    boolean exist(Entity entity) {
        return !memberships.on(entity).isEmpty()
                || invitations.open().stream().anyMatch(offer -> offer.entity().equals(entity));
    }
}
