package dev.sagan.transfer;

import dev.sagan.discussion.Author;
import dev.sagan.discussion.Comment;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.CommentsRecord;
import dev.sagan.timeline.EntityKind;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Lines of {@code comments.jsonl} to comments' rows, and back. */
final class CommentLines {
    private static final Map<String, Author.Kind> AUTHORS = Map.of(
            "user", Author.Kind.HUMAN,
            "owner", Author.Kind.HUMAN,
            "claude", Author.Kind.CLAUDE,
            "codex", Author.Kind.CODEX,
            "sagan", Author.Kind.SYSTEM,
            "", Author.Kind.SYSTEM);

    private CommentLines() {}

    /** Always plain discussion: an old proposal must not be queued as a follow-up. */
    static CommentsRecord row(UUID task, LogLine line) {
        return new CommentsRecord()
                .setId(line.id())
                .setEntityKind(EntityKind.EXPERIMENT.code())
                .setEntityId(task)
                .setKind(Comment.Kind.DISCUSSION.code())
                .setAuthorKind(author(line).orElse(Author.Kind.SYSTEM).code())
                .setBody(body(line))
                .setAnchoredQuote(Texts.blankToNull(LogLine.text(line.own("quote"))))
                .setResolvedAt(
                        Stamps.time(LogLine.text(line.own("resolved_at"))).orElse(null))
                .setResolvedSummary(Texts.blankToNull(LogLine.text(line.own("resolved_summary"))))
                .setCreatedAt(line.time())
                .setUpdatedAt(line.time());
    }

    /** Somebody who has no account here is named in the text, so that their words do not pass for the owner's. */
    static String body(LogLine line) {
        return author(line).isPresent()
                ? line.text("body")
                : Texts.inMarkdown(line.text("author")) + " wrote:\n\n" + line.text("body");
    }

    private static Optional<Author.Kind> author(LogLine line) {
        return Optional.ofNullable(AUTHORS.get(line.text("author").strip().toLowerCase(Locale.ROOT)));
    }

    static boolean says(LogLine line, CommentsRecord comment) {
        return body(line).equals(comment.getBody())
                && line.own("resolved_at").isString() == (comment.getResolvedAt() != null);
    }

    /** The imported line, with what has happened to its comment since. */
    static String revised(LogLine line, CommentsRecord comment) {
        ObjectNode row = line.row().deepCopy();
        if (!body(line).equals(comment.getBody())) {
            row.put("body", comment.getBody());
        }
        return withOwn(row, comment);
    }

    static String line(CommentsRecord comment, @Nullable String guest, @Nullable String inReplyTo) {
        String author = switch (Coded.parse(Author.Kind.class, comment.getAuthorKind())) {
            case HUMAN -> guest == null ? "user" : guest + " (guest)";
            case SYSTEM -> "sagan";
            case CLAUDE, CODEX -> comment.getAuthorKind();
        };
        return withOwn(
                Json.object()
                        .put("id", comment.getId().toString())
                        .put("ts", comment.getCreatedAt().toString())
                        .put("author", author)
                        .put("kind", comment.getKind().equals(Comment.Kind.TODO.code()) ? "followup-proposal" : "note")
                        .put("body", comment.getBody())
                        .put("in_reply_to", inReplyTo)
                        .removeNulls(),
                comment);
    }

    private static String withOwn(ObjectNode row, CommentsRecord comment) {
        row.putObject(LogLine.OWN)
                .put("id", comment.getId().toString())
                .put("quote", comment.getAnchoredQuote())
                .put("resolved_at", Objects.toString(comment.getResolvedAt(), null))
                .put("resolved_summary", comment.getResolvedSummary())
                .removeNulls();
        return row.toString();
    }
}
