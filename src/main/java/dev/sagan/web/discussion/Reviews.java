package dev.sagan.web.discussion;

import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.FollowUp;
import dev.sagan.experiments.FollowUps;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Reads what the owner's review adds to an experiment's discussion. */
@Component
class Reviews {
    private final Experiments experiments;
    private final FollowUps followUps;

    Reviews(Experiments experiments, FollowUps followUps) {
        this.experiments = experiments;
        this.followUps = followUps;
    }

    Discussion.Review of(UUID id) {
        return new Discussion.Review(
                experiments.get(id),
                followUps.ofParent(id),
                followUps
                        .asChild(id)
                        .map(FollowUp::parentId)
                        .map(experiments::get)
                        .orElse(null));
    }
}
