package dev.sagan.conversations;

import dev.sagan.discussion.Topic;
import dev.sagan.discussion.TopicSource;
import dev.sagan.narratives.Narrative;
import dev.sagan.narratives.Narratives;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.EntityKind;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Gives a narrative its comments, and Improve. */
@Component
class NarrativeDiscussion extends TextReviser implements TopicSource {
    private final Narratives narratives;

    NarrativeDiscussion(Transactions transactions, ReviserCalls calls, Narratives narratives) {
        super(transactions, calls);
        this.narratives = narratives;
    }

    @Override
    public EntityKind kind() {
        return EntityKind.PROJECT_NARRATIVE;
    }

    @Override
    public Topic topic(UUID id) {
        Narrative narrative = narratives.get(id);
        return new Topic(
                narrative.entity(),
                narrative.text().title(),
                narrative.href(),
                narrative.text().bodyMd(),
                "",
                null);
    }

    @Override
    String noun() {
        return "project's narrative";
    }

    @Override
    public void lock(UUID id) {
        narratives.lock(id);
    }

    @Override
    public Optional<String> obstacle(UUID id) {
        return narratives.get(id).status() == Narrative.Status.ARCHIVED
                ? Optional.of("This narrative is archived. Make it a draft again first.")
                : Optional.empty();
    }

    @Override
    public Optional<String> textToKeep(UUID id) {
        return narratives.get(id).isPublished() ? Optional.empty() : super.textToKeep(id);
    }

    @Override
    Text read(UUID id) {
        Narrative.Text text = narratives.get(id).text();
        return new Text(text.title(), "", text.bodyMd());
    }

    @Override
    void store(UUID id, Text text) {
        narratives.takeAgentsText(id, new Narratives.Change(text.title(), text.body(), null, null));
    }
}
