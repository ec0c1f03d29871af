package dev.sagan.discussion;

import dev.sagan.timeline.EntityKind;
import java.util.UUID;

/** A component of this type gives one kind of record its comments, mentions, agents' answers and chat. */
public interface TopicSource {
    EntityKind kind();

    /** Refuses if there is no such record. */
    Topic topic(UUID id);
}
