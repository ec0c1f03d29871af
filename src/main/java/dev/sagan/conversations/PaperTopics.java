package dev.sagan.conversations;

import dev.sagan.discussion.Topic;
import dev.sagan.discussion.TopicSource;
import dev.sagan.literature.Library;
import dev.sagan.literature.LitItem;
import dev.sagan.timeline.EntityKind;
import java.util.UUID;
import org.springframework.stereotype.Component;

@Component
class PaperTopics implements TopicSource {
    private final Library library;

    PaperTopics(Library library) {
        this.library = library;
    }

    @Override
    public EntityKind kind() {
        return EntityKind.LIT_ITEM;
    }

    @Override
    public Topic topic(UUID id) {
        LitItem item = library.get(id);
        return new Topic(item.entity(), item.title(), item.href(), item.text(), "", null);
    }
}
