package dev.sagan.testing;

import static org.awaitility.Awaitility.await;

import dev.sagan.platform.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.node.ObjectNode;

/** What the model does in one run. Each tool call ends a reply; once the script runs out, it only says that it is done. */
public final class ScriptedModelConversation {
    private final List<List<ObjectNode>> replies = new CopyOnWriteArrayList<>();
    private final List<ObjectNode> unsent = new ArrayList<>();
    private final CountDownLatch released = new CountDownLatch(1);
    private final Map<Integer, Queue<ScriptedTrouble>> troubles = new ConcurrentHashMap<>();
    private final AtomicInteger heldCalls = new AtomicInteger();
    private volatile ScriptedTrouble lastingTrouble;
    private volatile int heldReply = -1;

    ScriptedModelConversation() {}

    /** Text that goes with the next tool call or the answer. */
    public ScriptedModelConversation say(String text) {
        unsent.add(textBlock(text));
        return this;
    }

    public ScriptedModelConversation bash(String command) {
        return call("Bash", Map.of("command", command));
    }

    /** Paths are relative to the clone. */
    public ScriptedModelConversation read(String path) {
        return call("Read", Map.of("file_path", path));
    }

    public ScriptedModelConversation write(String path, String content) {
        return call("Write", Map.of("file_path", path, "content", content));
    }

    /** The role's answer record, or a map for an answer that the record would refuse. */
    public ScriptedModelConversation answer(Object answer) {
        return call("StructuredOutput", answer);
    }

    public ScriptedModelConversation call(String tool, Object input) {
        ObjectNode call = Json.object()
                .put("type", "tool_use")
                .put("id", "toolu_" + replies.size())
                .put("name", tool);
        unsent.add(call.set("input", Json.MAPPER.valueToTree(input)));
        replies.add(List.copyOf(unsent));
        unsent.clear();
        return this;
    }

    /** One call gets this in place of the next reply. */
    public ScriptedModelConversation trouble(ScriptedTrouble trouble) {
        troubles.computeIfAbsent(replies.size(), index -> new ConcurrentLinkedQueue<>())
                .add(trouble);
        return this;
    }

    /** Every call gets this once the script has run out. */
    public void troubleFromNowOn(ScriptedTrouble trouble) {
        lastingTrouble = trouble;
    }

    Optional<ScriptedTrouble> troubleAt(int index) {
        return Optional.ofNullable(troubles.get(index))
                .map(Queue::poll)
                .or(() -> Optional.ofNullable(index < replies.size() ? null : lastingTrouble));
    }

    public int heldCalls() {
        return heldCalls.get();
    }

    /** Keeps the next reply back until {@link #release}. A conversation has one such point. */
    public ScriptedModelConversation hold() {
        heldReply = replies.size();
        return this;
    }

    /** Returns once the program is waiting for the held reply. */
    public void awaitHeld() {
        await("the program to reach the held reply")
                .atMost(Duration.ofMinutes(2))
                .until(() -> heldCalls() > 0);
    }

    public void release() {
        released.countDown();
    }

    List<ObjectNode> reply(int index) throws InterruptedException {
        if (index == heldReply) {
            heldCalls.incrementAndGet();
            released.await();
        }
        return index < replies.size() ? replies.get(index) : List.of(textBlock("I have nothing to add."));
    }

    private static ObjectNode textBlock(String text) {
        return Json.object().put("type", "text").put("text", text);
    }
}
