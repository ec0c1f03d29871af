package dev.sagan.conversations;

import dev.sagan.discussion.Topic;
import dev.sagan.discussion.TopicSource;
import dev.sagan.journal.Digest;
import dev.sagan.journal.Digests;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.EntityKind;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Gives a weekly digest its comments, and Revise. */
@Component
class DigestDiscussion extends TextReviser implements TopicSource {
    private final Digests digests;

    DigestDiscussion(Transactions transactions, ReviserCalls calls, Digests digests) {
        super(transactions, calls);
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

    @Override
    String noun() {
        return "weekly digest";
    }

    @Override
    public void lock(UUID id) {
        digests.lock(id);
    }

    @Override
    Text read(UUID id) {
        Digest digest = digests.get(id);
        return new Text(digest.title(), "", digest.bodyMd());
    }

    @Override
    void store(UUID id, Text text) {
        digests.takeRevision(id, text.body());
    }
}
