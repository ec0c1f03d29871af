package dev.sagan.conversations;

import dev.sagan.discussion.Topic;
import dev.sagan.discussion.TopicSource;
import dev.sagan.ideation.IdeaCard;
import dev.sagan.ideation.IdeaCards;
import dev.sagan.timeline.EntityKind;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Gives an idea card its comments and links. */
@Component
class IdeaCardTopics implements TopicSource {
    private final IdeaCards cards;

    IdeaCardTopics(IdeaCards cards) {
        this.cards = cards;
    }

    @Override
    public EntityKind kind() {
        return EntityKind.IDEA_CARD;
    }

    @Override
    public Topic topic(UUID id) {
        IdeaCard card = cards.get(id);
        return new Topic(
                card.entity(), card.text().title(), card.href(), card.text().whole(), "", null);
    }
}
