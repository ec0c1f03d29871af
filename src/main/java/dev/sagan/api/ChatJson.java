package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunKind;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.Provider;
import dev.sagan.conversations.Chat;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.Todo;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the routes for the owner's conversations take and send. */
final class ChatJson {
    private ChatJson() {}

    record ChatView(
            UUID id,
            @Nullable String title,
            Chat.Mode mode,
            @Nullable EntityKind scopeEntityKind,
            @Nullable UUID scopeEntityId,
            @Nullable UUID projectId,
            boolean archived,
            Instant createdAt,
            Instant updatedAt) {
        static ChatView of(Chat chat) {
            Entity about = chat.about();
            return new ChatView(
                    chat.id(),
                    chat.title(),
                    chat.mode(),
                    about == null ? null : about.kind(),
                    about == null ? null : about.id(),
                    chat.projectId(),
                    chat.archived(),
                    chat.createdAt(),
                    chat.updatedAt());
        }
    }

    record ChatList(List<ChatView> sessions) {}

    record ChatDetail(ChatView session) {}

    record NewChat(
            Chat.@Nullable Mode mode,
            @Nullable EntityKind scopeEntityKind,
            @Nullable UUID scopeEntityId,
            @Nullable UUID projectId) {
        @Nullable
        Entity about() {
            if ((scopeEntityKind == null) != (scopeEntityId == null)) {
                throw Refusal.invalid("Give scopeEntityKind and scopeEntityId together, or neither.");
            }
            return scopeEntityKind == null || scopeEntityId == null ? null : new Entity(scopeEntityKind, scopeEntityId);
        }
    }

    record ChatChange(@NotNull Boolean archived) {}

    enum Speaker implements Coded {
        USER,
        ASSISTANT
    }

    /** A reply has its run's id for its own. */
    record ChatMessage(UUID id, Speaker role, String body, UUID agentRunId, Instant createdAt) {
        static ChatMessage sent(Chat.Exchange exchange) {
            return new ChatMessage(
                    exchange.id(), Speaker.USER, exchange.body(), exchange.run().id(), exchange.sentAt());
        }

        static Stream<ChatMessage> of(Chat.Exchange exchange) {
            AgentRun run = exchange.run();
            return Stream.concat(
                    Stream.of(sent(exchange)),
                    Stream.ofNullable(exchange.reply())
                            .map(reply -> new ChatMessage(
                                    run.id(),
                                    Speaker.ASSISTANT,
                                    reply,
                                    run.id(),
                                    requireNonNullElse(run.completedAt(), run.updatedAt()))));
        }
    }

    /** {@code todoId} is the task that holds the change, in Improve mode. */
    record ChatRun(
            UUID id,
            AgentRunKind kind,
            Provider provider,
            AgentRunStatus status,
            @Nullable String lastError,
            @Nullable String branchName,
            @Nullable UUID todoId) {
        static ChatRun of(Chat.Exchange exchange) {
            AgentRun run = exchange.run();
            Todo task = exchange.task();
            return new ChatRun(
                    run.id(),
                    run.kind(),
                    run.provider(),
                    run.status(),
                    run.lastError(),
                    run.branchName(),
                    task == null ? null : task.id());
        }
    }

    record ChatMessages(List<ChatMessage> messages, List<ChatRun> runs) {}

    record NewChatMessage(
            @NotBlank @Size(max = Chat.LONGEST_MESSAGE) String body, Chat.@Nullable Mode mode) {}

    record SentChatMessage(ChatMessage message, ChatRun run) {}
}
