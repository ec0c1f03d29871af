package dev.sagan.conversations;

import dev.sagan.discussion.Topic;
import dev.sagan.discussion.TopicSource;
import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.timeline.EntityKind;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Gives a belief its comments. It has no Revise, as only the owner and the evidence change what the lab believes. */
@Component
class BeliefDiscussion implements TopicSource {

    private final Beliefs beliefs;

    BeliefDiscussion(Beliefs beliefs) {
        this.beliefs = beliefs;
    }

    @Override
    public EntityKind kind() {
        return EntityKind.BELIEF;
    }

    @Override
    public Topic topic(UUID id) {
        Belief belief = beliefs.get(id);
        return new Topic(
                belief.entity(),
                belief.marker() + " " + belief.title(),
                belief.href(),
                belief.content().markdown(),
                "",
                null);
    }
}
