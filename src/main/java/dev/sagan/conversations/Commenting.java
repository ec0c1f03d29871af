package dev.sagan.conversations;

import dev.sagan.access.Caller;
import dev.sagan.agents.Provider;
import dev.sagan.discussion.Author;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.CommentThread;
import dev.sagan.discussion.Comments;
import dev.sagan.discussion.Mentions;
import dev.sagan.discussion.NewComment;
import dev.sagan.discussion.Topic;
import dev.sagan.discussion.Topics;
import dev.sagan.experiments.Details;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Actor;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.TodoStatus;
import dev.sagan.todos.Todos;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** A person's moves in a discussion. */
@Service
public class Commenting {

    private final Transactions transactions;
    private final CommentRules rules;
    private final Comments comments;
    private final Topics topics;
    private final Answers answers;
    private final Todos todos;
    private final Summaries summaries;
    private final ReadersTexts texts;

    Commenting(
            Transactions transactions,
            CommentRules rules,
            Comments comments,
            Topics topics,
            Answers answers,
            Todos todos,
            Summaries summaries,
            ReadersTexts texts) {
        this.transactions = transactions;
        this.rules = rules;
        this.comments = comments;
        this.topics = topics;
        this.answers = answers;
        this.todos = todos;
        this.summaries = summaries;
        this.texts = texts;
    }

    /** With a dispatch for each agent that it asks. */
    public record Posted(Comment comment, List<Answers.Dispatch> dispatches) {}

    /** Asks {@code agent}, besides any that the text mentions. */
    public Posted post(Caller caller, NewComment comment, @Nullable Provider agent) {
        rules.requireMayWrite(caller, comment.about());
        rules.requireHumanPace(caller);
        return transactions.call(() -> {
            Comment posted = comments.post(
                    comment, Author.person(Actor.user(caller.userId())), () -> texts.of(caller, comment.about()));
            CommentThread thread = comments.threadOf(posted.id());
            rules.requireMayWriteIn(caller, thread);
            List<Provider> agents = asked(caller, posted, thread, agent);
            if (agents.isEmpty()) {
                return new Posted(posted, List.of());
            }
            comments.markAsking(posted.id());
            Topic topic = topics.of(comment.about());
            List<Answers.Dispatch> dispatches = new ArrayList<>();
            for (Provider provider : agents) {
                Answers.Dispatch dispatch = answers.ask(posted, thread, topic, provider);
                if (dispatch.runId() != null) {
                    comments.goOnWith(thread.id(), provider);
                }
                dispatches.add(dispatch);
            }
            return new Posted(comments.get(posted.id()), dispatches);
        });
    }

    /** A reply goes to the thread's agent, unless it is addressed to somebody, or its author has no allowance. */
    private List<Provider> asked(Caller caller, Comment posted, CommentThread thread, @Nullable Provider agent) {
        List<Provider> named = Stream.concat(Stream.ofNullable(agent), Mentions.in(posted.body()).agents().stream())
                .distinct()
                .toList();
        Provider usual = thread.first().goesOnWith();
        return usual != null && named.isEmpty() && posted.mentions().isEmpty() && answers.areOpenTo(caller)
                ? List.of(usual)
                : named;
    }

    /** As far as its record goes. Each change then asks whose the comment or thread is. */
    public void requireMayChange(Caller caller, UUID id) {
        rules.requireMayWrite(caller, comments.get(id).about());
    }

    /** It asks no agent. */
    public void edit(Caller caller, UUID id, String body) {
        Comment comment = comments.get(id);
        rules.requireAuthorOrOwner(caller, comment);
        rules.requireMayWriteIn(caller, comments.threadOf(id));
        comments.edit(id, body);
    }

    public void resolve(Caller caller, UUID id, @Nullable String summary) {
        rules.requireAuthorOrOwner(caller, comments.threadOf(id).first());
        String text = summary == null ? null : Texts.blankToNull(Texts.storable(summary));
        if (text != null && text.length() > Comment.LONGEST_BODY) {
            throw Refusal.invalid("A summary has at most " + Comment.LONGEST_BODY + " characters.");
        }
        transactions.run(() -> {
            if (text != null) {
                // A summary replaces an earlier one.
                comments.reopen(id);
            }
            comments.resolve(id, Actor.user(caller.userId()), text);
        });
    }

    /** Resolves it at once. The summary follows, from the run that is returned. */
    public UUID resolveAndSumUp(Caller caller, UUID id) {
        caller.requireOwner();
        return transactions.call(() -> {
            reopen(caller, id);
            resolve(caller, id, null);
            return summaries.ask(comments.threadOf(id));
        });
    }

    public void reopen(Caller caller, UUID id) {
        rules.requireAuthorOrOwner(caller, comments.threadOf(id).first());
        comments.reopen(id);
    }

    /** Whether replies go to the agent that last answered in the thread, or to Claude if none has. */
    public void setGoingOn(Caller caller, UUID id, boolean goesOn) {
        CommentThread thread = comments.threadOf(id);
        rules.requireAuthorOrOwner(caller, thread.first());
        boolean codex = thread.replies().reversed().stream()
                .map(Comment::authorKind)
                .filter(kind -> kind == Author.Kind.CLAUDE || kind == Author.Kind.CODEX)
                .findFirst()
                .equals(Optional.of(Author.Kind.CODEX));
        comments.goOnWith(thread.id(), goesOn ? (codex ? Provider.CODEX : Provider.CLAUDE_CODE) : null);
    }

    /** Files a task with the comment's text, and resolves its thread. */
    public Todo makeTask(Caller caller, UUID id) {
        Comment comment = comments.get(id);
        Topic.Home home = topics.of(comment.about()).home();
        var details = new TodoDetails(
                Texts.cut(comment.firstLine(), TodoDetails.LONGEST_TEXT),
                comment.firstLine().length() > TodoDetails.LONGEST_TEXT
                        ? comment.body()
                        : Texts.blankToNull(comment.afterFirstLine()),
                Details.Priority.NORMAL,
                null,
                comment.about(),
                home == null ? null : home.projectId());
        return makeTask(caller, id, details, TodoStatus.OPEN);
    }

    public Todo makeTask(Caller caller, UUID id, TodoDetails details, TodoStatus status) {
        caller.requireOwner();
        return transactions.call(() -> {
            Todo todo = todos.create(details, status, Actor.user(caller.userId()));
            resolve(caller, id, "Filed as " + todo.marker() + ".");
            return todo;
        });
    }
}
