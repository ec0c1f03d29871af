package dev.sagan.conversations;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.Material;
import dev.sagan.agents.Provider;
import dev.sagan.discussion.Mentions;
import dev.sagan.discussion.Topic;
import dev.sagan.discussion.Topics;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.RequestedRuns;
import dev.sagan.todos.Todo;
import dev.sagan.workflow.RunRequest;
import dev.sagan.workflow.TodoControls;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Sends the owner's message: to an agent that only reads or, in Improve mode, to a task that ends in a branch. */
@Service
public class Chatting {

    private final Transactions transactions;
    private final Chats chats;
    private final Topics topics;
    private final Askers askers;
    private final Overview overview;
    private final TodoControls tasks;
    private final RequestedRuns requested;
    private final AgentRuns agentRuns;

    Chatting(
            Transactions transactions,
            Chats chats,
            Topics topics,
            Askers askers,
            Overview overview,
            TodoControls tasks,
            RequestedRuns requested,
            AgentRuns agentRuns) {
        this.transactions = transactions;
        this.chats = chats;
        this.topics = topics;
        this.askers = askers;
        this.overview = overview;
        this.tasks = tasks;
        this.requested = requested;
        this.agentRuns = agentRuns;
    }

    /** Without a mode, the message has the conversation's last. */
    public Chat.Exchange send(Caller caller, UUID chatId, String text, Chat.@Nullable Mode mode) {
        String body = Texts.storable(text).strip();
        if (body.isEmpty() || body.length() > Chat.LONGEST_MESSAGE) {
            throw Refusal.invalid("A message needs 1 to " + Chat.LONGEST_MESSAGE + " characters.");
        }
        return transactions.call(() -> {
            Chat chat = chats.lock(chatId);
            List<Chat.Exchange> earlier = chats.exchanges(chatId);
            if (earlier.stream().anyMatch(exchange -> exchange.run().status().isWorking())) {
                throw Refusal.conflict(
                        "answer_in_flight", "The last message is still being answered. Wait for that, or stop it.");
            }
            if (requireNonNullElse(mode, chat.mode()) == Chat.Mode.IMPROVE) {
                improve(caller, chat, earlier, body);
            } else {
                chats.add(chat, body, Chat.Mode.CHAT, ask(chat, earlier, body), null);
            }
            return chats.exchanges(chatId).getLast();
        });
    }

    /** Both, or neither. */
    public Chat begin(Caller caller, @Nullable Entity about, @Nullable UUID projectId, String text, Chat.Mode mode) {
        return transactions.call(() -> {
            UUID id = chats.create(mode, about, projectId).id();
            send(caller, id, text, mode);
            return chats.get(id);
        });
    }

    /** Ends whatever the last message set going. */
    public void stop(Caller caller, UUID chatId) {
        for (Chat.Exchange exchange : chats.exchanges(chatId).reversed()) {
            Todo task = exchange.task();
            if (task != null && task.phase().isSagans()) {
                tasks.stop(task.id(), Actor.user(caller.userId()));
                return;
            }
            agentRuns.cancel(exchange.run().id());
        }
    }

    private UUID ask(Chat chat, List<Chat.Exchange> earlier, String body) {
        Provider provider = Stream.concat(
                        Stream.of(body), earlier.reversed().stream().map(Chat.Exchange::body))
                .flatMap(text -> Mentions.in(text).agents().stream())
                .findFirst()
                .orElse(null);
        Material conversation = Askers.conversation(transcript(earlier) + "Owner: " + body);
        if (chat.about() != null) {
            Topic topic = topics.of(chat.about());
            return askers.forOwner(
                    chat.projectId() == null ? topic : topic.at(chats.homeOf(chat, false)), conversation, provider);
        }
        List<Material> material = new ArrayList<>(overview.material(body));
        material.add(conversation);
        return chats.repositoriesFor(chat).isEmpty()
                ? askers.closedBook(chat.entity(), material, provider)
                : askers.withRepository(chats.homeOf(chat, false), material, provider);
    }

    /** More of the same conversation goes to the same task, until that is accepted or closed. */
    private void improve(Caller caller, Chat chat, List<Chat.Exchange> earlier, String body) {
        caller.requireApproveScope();
        Optional<Todo> open = earlier.reversed().stream()
                .map(Chat.Exchange::task)
                .filter(Objects::nonNull)
                .findFirst()
                .filter(task -> !task.status().isClosed());
        Topic.Home home = chats.homeOf(chat, true);
        // A task of its own, so that the one being discussed keeps its text and its branch.
        Entity about = home.scope().kind() == EntityKind.TODO
                ? new Entity(EntityKind.PROJECT, home.projectId())
                : home.scope();
        UUID runId = tasks.apply(
                open.map(Todo::entity).orElse(about),
                new RunRequest(body, home.projectId(), null),
                background(chat, open.isPresent() ? sinceLastImprove(earlier) : earlier),
                Actor.user(caller.userId()));
        chats.add(
                chat,
                body,
                Chat.Mode.IMPROVE,
                runId,
                requested.of(agentRuns.get(runId)).orElseThrow().todoId());
    }

    /** Quoted, so that an agent's earlier words do not pass for the owner's request. */
    private String background(Chat chat, List<Chat.Exchange> earlier) {
        String about =
                chat.about() == null ? "" : "About " + topics.of(chat.about()).title() + "\n\n";
        String said = (about + transcript(earlier)).strip();
        return said.isEmpty()
                ? ""
                : "From the owner's chat, as background:\n\n> "
                        + Askers.conversation(said).text().replaceAll("\\R", "\n> ");
    }

    private static List<Chat.Exchange> sinceLastImprove(List<Chat.Exchange> exchanges) {
        return exchanges.reversed().stream()
                .takeWhile(exchange -> exchange.task() == null)
                .toList()
                .reversed();
    }

    private static String transcript(List<Chat.Exchange> exchanges) {
        return exchanges.stream()
                .map(exchange -> "Owner: " + exchange.body() + "\n\n" + exchange.agent() + ": "
                        + requireNonNullElse(exchange.reply(), "(no answer)") + "\n\n")
                .collect(joining());
    }
}
