package dev.sagan.discussion;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.UUID;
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

    /** All of it, with who said what. */
    public String transcript() {
        String quoted = first.quote() == null ? "" : "On the passage: " + first.quote() + "\n\n";
        return quoted
                + comments().stream()
                        .map(comment -> comment.authorKind().label() + ": " + comment.body())
                        .collect(joining("\n\n"));
    }
}
