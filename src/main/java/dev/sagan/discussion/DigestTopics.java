package dev.sagan.discussion;

import dev.sagan.journal.Digest;
import dev.sagan.journal.Digests;
import dev.sagan.timeline.EntityKind;
import java.util.UUID;
import org.springframework.stereotype.Component;

@Component
class DigestTopics implements TopicSource {
    private final Digests digests;

    DigestTopics(Digests digests) {
        this.digests = digests;
    }

    @Override
    public EntityKind kind() {
        return EntityKind.WEEKLY_DIGEST;
    }

    @Override
    public Topic topic(UUID id) {
        Digest digest = digests.get(id);
        return new Topic(digest.entity(), digest.title(), digest.href(), digest.bodyMd(), "", null);
    }
}
