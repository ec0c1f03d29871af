package dev.sagan.conversations;

import dev.sagan.agents.AgentProviders;
import dev.sagan.agents.AgentRequest;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.Material;
import dev.sagan.agents.Provider;
import dev.sagan.agents.Role;
import dev.sagan.discussion.CommentThread;
import dev.sagan.discussion.Topic;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.timeline.Entity;
import dev.sagan.workflow.Inquiries;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Starts the read-only run that answers in a thread or a chat. */
@Component
class Askers {
    static final String NOT_ENABLED = "agent_not_enabled";

    private static final String TASK = "Answer the last message of the discussion.";
    private static final int LONGEST_TEXT = 60_000;

    private final AgentProviders providers;
    private final AgentRuns agentRuns;
    private final Inquiries inquiries;
    private final ReadersTexts texts;

    Askers(AgentProviders providers, AgentRuns agentRuns, Inquiries inquiries, ReadersTexts texts) {
        this.texts = texts;
        this.providers = providers;
        this.agentRuns = agentRuns;
        this.inquiries = inquiries;
    }

    /** With the repository and Sagan's tools, if the record has a project. */
    UUID forOwner(Topic topic, Material conversation, @Nullable Provider provider) {
        Topic.Home home = topic.home();
        if (home == null) {
            return closedBook(
                    topic.entity(),
                    List.of(record(topic.text()), new Material("Its plan", topic.plan()), conversation),
                    provider);
        }
        return withRepository(
                home,
                home.scope().equals(topic.entity())
                        ? List.of(conversation)
                        : List.of(record(topic.text()), conversation),
                provider);
    }

    /** With what a guest reads of the record, and nothing else. */
    UUID forGuest(Topic topic, CommentThread thread, Provider provider) {
        return closedBook(
                topic.entity(),
                List.of(record(texts.forGuests(topic.entity())), conversation(texts.forGuests(thread))),
                provider);
    }

    UUID withRepository(Topic.Home home, List<Material> material, @Nullable Provider provider) {
        requireReady(provider);
        return inquiries.discuss(home.scope(), home.projectId(), TASK, material, provider);
    }

    void requireReady(@Nullable Provider provider) {
        if (provider != null && providers.settings(provider).isEmpty()) {
            throw Refusal.conflict(
                    NOT_ENABLED,
                    provider.label() + " is not enabled. The owner can enable it in Settings, under Agents.");
        }
        (provider == null ? providers.problem() : providers.problem(provider)).ifPresent(problem -> {
            throw Refusal.conflict("agent_unavailable", problem);
        });
    }

    UUID closedBook(Entity scope, List<Material> material, @Nullable Provider provider) {
        requireReady(provider);
        return agentRuns.request(AgentRequest.closedBook(
                UUID.randomUUID().toString(),
                Role.RESPONDER,
                scope,
                TASK,
                material.stream().filter(piece -> !piece.text().isBlank()).toList(),
                provider));
    }

    private static Material record(String text) {
        return new Material("The record that is being discussed", Texts.cut(text, LONGEST_TEXT));
    }

    /** A long one loses its beginning. */
    static Material conversation(String transcript) {
        int tooMany = transcript.codePointCount(0, transcript.length()) - LONGEST_TEXT;
        return new Material(
                "The discussion, oldest first",
                tooMany <= 0 ? transcript : "…" + transcript.substring(transcript.offsetByCodePoints(0, tooMany)));
    }
}
