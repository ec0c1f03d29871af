package dev.sagan.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.ideation.IdeaCards;
import dev.sagan.testing.TestClient.Reply;
import dev.sagan.testing.TestServer;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ProjectPagesTest {
    private final Visitor owner = Visitor.signedIn(TestServer.shared());
    private final String project =
            owner.send("/projects/new", Map.of("title", "Warm-up <b>", "summary", "Does it help?"));

    @Test
    void aNarrativeThatWasChangedMeanwhileKeepsBothTexts() {
        String narrative = owner.send(project + "/narratives/new", Map.of("title", "Story", "text", "First"));
        owner.send(narrative + "/edit", Map.of("title", "Story", "text", "From another tab", "revision", 1));

        Reply late =
                owner.submit(narrative + "/edit", Map.of("title", "Story", "text", "From this tab", "revision", 1));

        assertThat(late.status()).isEqualTo(409);
        assertThat(late.text()).contains("From this tab", "From another tab");
        owner.send(narrative + "/status", Map.of("status", "PUBLISHED", "revision", 2));
        assertThat(owner.read(owner.send(narrative + "/copy", Map.of()))).contains("From another tab");
        owner.send(project + "/edit", Map.of("title", "Warm-up <b>", "summary", "It helps.", "status", "PAUSED"));
        assertThat(owner.read(project))
                .contains("Warm-up &lt;b&gt;", "Paused", "It helps.", "From another tab", "Draft");
    }

    @Test
    void aCardWhoseStartIsRefusedKeepsWhatWasTypedAndCanBecomeATaskThatIsDue() {
        String id = project.substring(project.lastIndexOf('/') + 1);
        String session = owner.send("/ideation", Map.of("kind", "PROJECT", "id", id));
        assertThat(owner.send("/ideation", Map.of("kind", "PROJECT", "id", id))).isEqualTo(session);
        assertThat(owner.submit(session + "/cards", Map.of("answer", " ")).text())
                .contains("Write the idea first");
        owner.send(session + "/cards", Map.of("answer", "Try it cold"));
        String card = TestServer.service(IdeaCards.class)
                .openIn(UUID.fromString(id))
                .getFirst()
                .href();

        Reply refused = owner.submit(card, Map.of("title", "Try it colder", "project", id, "action", "START"));

        assertThat(refused.text()).contains("id=\"refusal\"", "value=\"Try it colder\"");
        assertThat(owner.read("/pipeline?project=" + id)).contains("Idea card", "Try it cold<");
        String task = owner.send(card, Map.of("title", "Try it colder", "project", id, "action", "TASK"));
        owner.send(
                task + "/edit",
                Map.of("title", "Try it colder", "due", "2020-02-03", "intent", "", "priority", "HIGH"));
        assertThat(owner.read(task + "/edit")).contains("value=\"2020-02-03\"");
        assertThat(owner.read("/tasks")).contains("Was due");
        assertThat(owner.read(owner.send(task + "/convert", Map.of()))).contains("Try it colder", "It was task");
    }
}
