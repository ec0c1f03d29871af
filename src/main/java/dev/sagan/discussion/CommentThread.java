package dev.sagan.discussion;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A comment and its replies, oldest first. */
public record CommentThread(Comment first, List<Comment> replies) {
    public UUID id() {
        return first.id();
    }

    public boolean isOpen() {
        return first.resolution() == null;
    }

    public boolean isOpen(Comment.Kind kind) {
        return isOpen() && first.kind() == kind;
    }

    public List<Comment> comments() {
        return Stream.concat(Stream.of(first), replies.stream()).toList();
    }

    /** No guest reads a to-do. */
    public boolean isOwnersAlone() {
        return first.kind() == Comment.Kind.TODO;
    }

    public boolean hasGuest() {
        return comments().stream().anyMatch(Comment::byGuest);
    }

    boolean involves(UUID userId) {
        return comments().stream()
                .anyMatch(comment -> userId.equals(comment.authorUserId())
                        || comment.mentions().contains(userId));
    }

    /** Without guests' words, or what an agent may have made of them. Empty if a guest began it. */
    public Optional<CommentThread> withoutGuests() {
        if (!hasGuest()) {
            return Optional.of(this);
        }
        List<Comment> owners = replies.stream()
                .filter(reply -> reply.person() != null && !reply.byGuest())
                .toList();
        return first.byGuest() ? Optional.empty() : Optional.of(new CommentThread(first, owners));
    }

    /** With the filter applied to what no guest wrote, and without such a quote if it is {@code withheld}. */
    public CommentThread forGuests(UnaryOperator<String> filter, Predicate<String> withheld) {
        return new CommentThread(
                first.forGuests(filter, withheld),
                replies.stream().map(reply -> reply.forGuests(filter, withheld)).toList());
    }

    /** All of it, with who said what. */
    public String transcript() {
        String quoted =
                first.quote() == null ? "" : "On the passage: " + first.quote().replace('\n', ' ') + "\n\n";
        return quoted + comments().stream().map(CommentThread::spoken).collect(joining("\n\n"));
    }

    /** A guest's lines are marked one by one, so that none can pass for the owner's. */
    private static String spoken(Comment comment) {
        return comment.byGuest()
                ? "A guest, " + comment.authorName().replaceAll("\\R", " ") + ":\n> "
                        + comment.body().replaceAll("\\R", "\n> ")
                : comment.authorKind().label() + ": " + comment.body();
    }
}
