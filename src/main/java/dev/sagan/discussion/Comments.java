package dev.sagan.discussion;

import static dev.sagan.platform.schema.Tables.AGENT_RUNS;
import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.COMMENTS;
import static dev.sagan.platform.schema.Tables.DAILY_LOG_ENTRIES;
import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.PROJECTS;
import static dev.sagan.platform.schema.Tables.RUNS;
import static dev.sagan.platform.schema.Tables.TODOS;
import static dev.sagan.platform.schema.Tables.WEEKLY_DIGESTS;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.CommentsRecord;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.TableField;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
public class Comments {
    private static final Pattern MENTION = Pattern.compile(
            "(?<![\\w`])@(?:(?:claude|codex)(?![\\w/-])|[\\w.+-]+@[\\w-]+\\.[\\w.-]*\\w)", Pattern.CASE_INSENSITIVE);

    private final DSLContext db;
    private final Transactions transactions;
    private final Changes changes;

    Comments(DSLContext db, Transactions transactions, Changes changes) {
        this.db = db;
        this.transactions = transactions;
        this.changes = changes;
    }

    /** A person's reply opens a resolved thread again, so that it is not overlooked. */
    public Comment post(NewComment comment, Author author) {
        Entity about = comment.about();
        requireRecord(about);
        UUID threadId = threadOf(comment);
        CommentsRecord row = new CommentsRecord()
                .setId(UUID.randomUUID())
                .setEntityKind(about.kind().code())
                .setEntityId(about.id())
                .setParentCommentId(threadId)
                .setKind(comment.kind().code())
                .setAuthorKind(author.kind().code())
                .setAuthorUserId(author.userId())
                .setAgentRunId(author.agentRunId())
                .setBody(checkedBody(comment.body(), author.kind()))
                .setAnchoredQuote(checkedQuote(comment.quote()));
        return transactions.call(() -> {
            db.executeInsert(row);
            if (threadId != null
                    && author.kind() == Author.Kind.HUMAN
                    && comment.kind() == get(threadId).kind()) {
                reopen(threadId);
            }
            return announced(row.getId());
        });
    }

    public Comment edit(UUID id, String body) {
        if (!get(id).isEditable()) {
            throw Refusal.conflict("not_editable", "An agent's reply stays as it was written. Reply to it instead.");
        }
        return update(id, new CommentsRecord().setBody(checkedBody(body, Author.Kind.HUMAN)));
    }

    /** Resolves the comment's thread. One that is resolved already keeps its resolution. */
    public Comment resolve(UUID id, Actor actor, @Nullable String summary) {
        Comment first = firstOfThread(id);
        return first.resolution() != null
                ? first
                : update(
                        first.id(),
                        new CommentsRecord()
                                .setResolvedAt(Instant.now())
                                .setResolvedBy(actor.userId())
                                .setResolvedSummary(summary));
    }

    public Comment reopen(UUID id) {
        return update(
                firstOfThread(id).id(),
                new CommentsRecord().setResolvedAt(null).setResolvedBy(null).setResolvedSummary(null));
    }

    /** Records that a run was asked to address these. An agent's own comment keeps the run that wrote it. */
    public void handTo(UUID agentRunId, List<UUID> ids) {
        db.update(COMMENTS)
                .set(COMMENTS.AGENT_RUN_ID, agentRunId)
                .where(COMMENTS.ID.in(ids), COMMENTS.AUTHOR_KIND.eq(Author.Kind.HUMAN.code()))
                .execute();
    }

    public Comment get(UUID id) {
        return find(id).orElseThrow(() -> Refusal.notFound("There is no comment " + id + "."));
    }

    /** Oldest first, replies included. */
    public List<Comment> on(Entity entity) {
        return where(COMMENTS.ENTITY_ID
                .eq(entity.id())
                .and(COMMENTS.ENTITY_KIND.eq(entity.kind().code())));
    }

    /** Those on the experiment and on its results, oldest first. */
    public List<CommentThread> threadsOfExperiment(UUID experimentId) {
        return threads(where(COMMENTS.ENTITY_ID.in(DSL.select(CLEAN_RESULTS.ID)
                .from(CLEAN_RESULTS)
                .where(CLEAN_RESULTS.EXPERIMENT_ID.eq(experimentId))
                .union(DSL.select(DSL.val(experimentId))))));
    }

    public List<CommentThread> threadsOn(Entity entity) {
        return threads(on(entity));
    }

    /** The experiment whose agents read the comments on this record. */
    public Optional<UUID> experimentOf(Entity entity) {
        if (entity.kind() == EntityKind.EXPERIMENT) {
            return Optional.of(entity.id());
        }
        return db.select(CLEAN_RESULTS.EXPERIMENT_ID)
                .from(CLEAN_RESULTS)
                .where(CLEAN_RESULTS.ID.eq(entity.id()))
                .fetchOptional(CLEAN_RESULTS.EXPERIMENT_ID);
    }

    private static List<CommentThread> threads(List<Comment> comments) {
        return comments.stream()
                .filter(comment -> comment.parentId() == null)
                .map(first -> new CommentThread(
                        first,
                        comments.stream()
                                .filter(reply -> first.id().equals(reply.parentId()))
                                .toList()))
                .toList();
    }

    private @Nullable UUID threadOf(NewComment comment) {
        UUID parentId = comment.parentId();
        if (parentId == null) {
            return null;
        }
        Comment parent = find(parentId)
                .orElseThrow(() -> new Refusal(
                        Refusal.Kind.NOT_FOUND,
                        "parent_not_found",
                        "There is no comment " + parentId + " to reply to."));
        if (!parent.about().equals(comment.about())) {
            throw Refusal.invalid(
                    "parent_entity_mismatch", "Comment " + parentId + " is on another record. Reply to it there.");
        }
        if (Texts.blankToNull(comment.quote()) != null || comment.kind() == Comment.Kind.TODO) {
            throw Refusal.invalid("A reply has no quote, and is no todo. Start a new thread for that.");
        }
        return requireNonNullElse(parent.parentId(), parentId);
    }

    private Comment firstOfThread(UUID id) {
        Comment comment = get(id);
        return comment.parentId() == null ? comment : get(comment.parentId());
    }

    private void requireRecord(Entity entity) {
        TableField<?, UUID> key = switch (entity.kind()) {
            case PROJECT -> PROJECTS.ID;
            case EXPERIMENT -> EXPERIMENTS.ID;
            case RUN -> RUNS.ID;
            case CLEAN_RESULT -> CLEAN_RESULTS.ID;
            case AGENT_RUN -> AGENT_RUNS.ID;
            case TODO -> TODOS.ID;
            case DAILY_LOG_ENTRY -> DAILY_LOG_ENTRIES.ID;
            case WEEKLY_DIGEST -> WEEKLY_DIGESTS.ID;
        };
        if (!db.fetchExists(key.getTable(), key.eq(entity.id()))) {
            throw Refusal.notFound("There is no " + entity.kind().code().replace('_', ' ') + " " + entity.id() + ".");
        }
    }

    private static String checkedBody(String text, Author.Kind author) {
        String body = Texts.storable(text).strip();
        if (body.isEmpty() || body.length() > Comment.LONGEST_BODY) {
            throw Refusal.invalid("A comment needs 1 to " + Comment.LONGEST_BODY + " characters.");
        }
        Matcher mention = MENTION.matcher(body);
        if (author == Author.Kind.HUMAN && mention.find()) {
            throw Refusal.invalid(
                    "not_supported",
                    "Mentions are not supported by this version, so " + mention.group()
                            + " would not hear of this. Leave the @ out, or put the name between backticks.");
        }
        return body;
    }

    private static @Nullable String checkedQuote(@Nullable String text) {
        String quote = text == null ? null : Texts.blankToNull(Texts.storable(text));
        if (quote != null && quote.length() > Comment.LONGEST_QUOTE) {
            throw Refusal.invalid("A quote has at most " + Comment.LONGEST_QUOTE + " characters. Quote less.");
        }
        return quote;
    }

    private Comment update(UUID id, CommentsRecord changed) {
        return transactions.call(() -> {
            db.update(COMMENTS)
                    .set(changed.setUpdatedAt(Instant.now()))
                    .where(COMMENTS.ID.eq(id))
                    .execute();
            return announced(id);
        });
    }

    private Comment announced(UUID id) {
        Comment comment = get(id);
        changes.announce(experimentOf(comment.about()).orElse(comment.about().id()));
        return comment;
    }

    private Optional<Comment> find(UUID id) {
        return where(COMMENTS.ID.eq(id)).stream().findFirst();
    }

    private List<Comment> where(Condition condition) {
        return db.selectFrom(COMMENTS)
                .where(condition)
                .orderBy(COMMENTS.POSITION)
                .fetch(Comments::read);
    }

    private static Comment read(CommentsRecord row) {
        return new Comment(
                row.getId(),
                new Entity(Coded.parse(EntityKind.class, row.getEntityKind()), row.getEntityId()),
                row.getParentCommentId(),
                Coded.parse(Comment.Kind.class, row.getKind()),
                Coded.parse(Author.Kind.class, row.getAuthorKind()),
                row.getAuthorUserId(),
                row.getBody(),
                row.getAnchoredQuote(),
                row.getAgentRunId(),
                row.getResolvedAt() == null
                        ? null
                        : new Comment.Resolution(row.getResolvedAt(), row.getResolvedBy(), row.getResolvedSummary()),
                row.getCreatedAt(),
                row.getUpdatedAt());
    }
}
