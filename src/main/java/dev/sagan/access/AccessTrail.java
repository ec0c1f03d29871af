package dev.sagan.access;

import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.Timeline;
import dev.sagan.timeline.Trail;
import org.springframework.stereotype.Component;

/** Puts changes to who can read a record on the owner's trail, where they outlast the grant itself. */
@Component
class AccessTrail {
    private final Timeline timeline;
    private final Accounts accounts;

    AccessTrail(Timeline timeline, Accounts accounts) {
        this.timeline = timeline;
        this.accounts = accounts;
    }

    /** Only the owner shares and withdraws. */
    void note(Entity entity, String what) {
        timeline.explain(entity.kind(), entity.id(), Actor.user(accounts.owner().id()), Trail.ACCESS_CHANGED, what);
    }
}
