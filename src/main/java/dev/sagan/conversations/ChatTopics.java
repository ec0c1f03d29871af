package dev.sagan.conversations;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.discussion.Topic;
import dev.sagan.discussion.TopicSource;
import dev.sagan.timeline.EntityKind;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** A conversation is what its agent works for when there is neither a record nor a repository. */
@Component
class ChatTopics implements TopicSource {
    private final Chats chats;

    ChatTopics(Chats chats) {
        this.chats = chats;
    }

    @Override
    public EntityKind kind() {
        return EntityKind.CHAT;
    }

    @Override
    public Topic topic(UUID id) {
        Chat chat = chats.get(id);
        return new Topic(
                chat.entity(), requireNonNullElse(chat.title(), "New conversation"), chat.href(), "", "", null);
    }
}
