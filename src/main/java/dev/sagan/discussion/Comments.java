package dev.sagan.discussion;

import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.COMMENTS;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.agents.Provider;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.CommentsRecord;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.RecordMerged;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

@Service
public class Comments {
    private final DSLContext db;
    private final Transactions transactions;
    private final Changes changes;
    private final Accounts accounts;
    private final Topics topics;
    private final Subscriptions subscriptions;

    Comments(
            DSLContext db,
            Transactions transactions,
            Changes changes,
            Accounts accounts,
            Topics topics,
            Subscriptions subscriptions) {
        this.db = db;
        this.transactions = transactions;
        this.changes = changes;
        this.accounts = accounts;
        this.topics = topics;
        this.subscriptions = subscriptions;
    }

    @EventListener
    void follow(RecordMerged merge) {
        db.update(COMMENTS)
                .set(COMMENTS.ENTITY_ID, merge.kept().id())
                .where(COMMENTS.ENTITY_ID.eq(merge.duplicate().id()))
                .execute();
        changes.announce(merge.kept().id());
    }

    /** For an author who reads all of the record. */
    public Comment post(NewComment comment, Author author) {
        return post(comment, author, () -> topics.of(comment.about()).wholeText());
    }

    /**
     * A person's reply opens a resolved thread again, so that it is not overlooked.
     *
     * @param textAsRead by the author, who could otherwise learn the rest of it from which quotes are found
     */
    public Comment post(NewComment comment, Author author, Supplier<String> textAsRead) {
        Entity about = comment.about();
        Topic topic = topics.of(about);
        String body = checkedBody(comment.body());
        String quote = checkedQuote(comment.quote());
        UUID threadId = threadToJoin(comment);
        CommentsRecord row = new CommentsRecord()
                .setId(UUID.randomUUID())
                .setEntityKind(about.kind().code())
                .setEntityId(about.id())
                .setParentCommentId(threadId)
                .setKind(comment.kind().code())
                .setAuthorKind(author.kind().code())
                .setAuthorUserId(author.userId())
                .setAgentRunId(author.agentRunId())
                .setBody(body)
                .setMentions(mentions(body, about, author.userId()))
                .setAnchoredQuote(quote)
                .setQuotesText(quote != null && Quotes.isIn(textAsRead.get(), quote));
        return transactions.call(() -> {
            db.executeInsert(row);
            if (threadId != null
                    && author.kind() == Author.Kind.HUMAN
                    && comment.kind() == get(threadId).kind()) {
                reopen(threadId);
            }
            Comment posted = announced(row.getId());
            subscriptions.tell(posted, threadOf(posted.id()), topic);
            return posted;
        });
    }

    public Comment edit(UUID id, String text) {
        Comment old = get(id);
        if (!old.isEditable()) {
            throw Refusal.conflict("not_editable", "An agent's reply stays as it was written. Reply to it instead.");
        }
        String body = checkedBody(text);
        CommentsRecord changed = new CommentsRecord()
                .setBody(body)
                .setMentions(mentions(body, old.about(), old.authorUserId()))
                .setEditedAt(Instant.now());
        return transactions.call(() -> {
            Comment edited = update(id, changed);
            subscriptions.tellOfEdit(edited, threadOf(id), topics.of(old.about()));
            return edited;
        });
    }

    public void markAsking(UUID id) {
        update(id, new CommentsRecord().setAsksAgent(true));
    }

    /** Replies in the thread go to this agent, or to none. */
    public void goOnWith(UUID threadId, @Nullable Provider agent) {
        update(threadId, new CommentsRecord().setGoesOnWith(agent == null ? null : agent.code()));
    }

    /** Unless the thread has been reopened or summed up since it was resolved at that time. */
    public void sumUp(UUID threadId, Instant resolvedAt, String summary) {
        db.update(COMMENTS)
                .set(COMMENTS.RESOLVED_SUMMARY, summary)
                .where(
                        COMMENTS.ID.eq(threadId),
                        COMMENTS.RESOLVED_AT.eq(resolvedAt),
                        COMMENTS.RESOLVED_SUMMARY.isNull())
                .execute();
        announced(threadId);
    }

    /** The thread that the comment is in. */
    public CommentThread threadOf(UUID id) {
        Comment first = firstOfThread(id);
        return new CommentThread(
                first, where(COMMENTS.ENTITY_ID.eq(first.about().id()).and(COMMENTS.PARENT_COMMENT_ID.eq(first.id()))));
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

    /** On all records. */
    public int countWrittenSince(UUID userId, Instant since) {
        return db.fetchCount(COMMENTS, COMMENTS.AUTHOR_USER_ID.eq(userId).and(COMMENTS.CREATED_AT.gt(since)));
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
        Map<UUID, List<Comment>> replies = comments.stream()
                .filter(comment -> comment.parentId() != null)
                .collect(Collectors.groupingBy(Comment::parentId));
        return comments.stream()
                .filter(comment -> comment.parentId() == null)
                .map(first -> new CommentThread(first, replies.getOrDefault(first.id(), List.of())))
                .toList();
    }

    private @Nullable UUID threadToJoin(NewComment comment) {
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

    /** An agent calls nobody. */
    private UUID[] mentions(String body, Entity about, @Nullable UUID authorId) {
        if (authorId == null) {
            return new UUID[0];
        }
        List<UUID> called = accounts.get(authorId).role() == Account.Role.OWNER
                ? subscriptions.mentionedIn(body, about)
                : subscriptions.mentionedByGuest(body, about, authorsOn(about));
        return called.toArray(UUID[]::new);
    }

    private Set<UUID> authorsOn(Entity about) {
        return db.selectDistinct(COMMENTS.AUTHOR_USER_ID)
                .from(COMMENTS)
                .where(COMMENTS.ENTITY_ID.eq(about.id()), COMMENTS.AUTHOR_USER_ID.isNotNull())
                .fetchSet(COMMENTS.AUTHOR_USER_ID);
    }

    private static String checkedBody(String text) {
        String body = Texts.storable(text).strip();
        if (body.isEmpty() || body.length() > Comment.LONGEST_BODY) {
            throw Refusal.invalid("A comment needs 1 to " + Comment.LONGEST_BODY + " characters.");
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
        announce(comment.about());
        return comment;
    }

    /** To every page that shows the record's discussion. */
    void announce(Entity about) {
        changes.announce(about.id());
        experimentOf(about).filter(id -> !id.equals(about.id())).ifPresent(changes::announce);
    }

    private Optional<Comment> find(UUID id) {
        return where(COMMENTS.ID.eq(id)).stream().findFirst();
    }

    private List<Comment> where(Condition condition) {
        Map<UUID, Account> people = new HashMap<>();
        return db.selectFrom(COMMENTS)
                .where(condition)
                .orderBy(COMMENTS.POSITION)
                .fetch()
                .map(row -> read(
                        row,
                        row.getAuthorUserId() == null
                                ? null
                                : people.computeIfAbsent(row.getAuthorUserId(), accounts::get)));
    }

    private static Comment read(CommentsRecord row, @Nullable Account person) {
        return new Comment(
                row.getId(),
                new Entity(Coded.parse(EntityKind.class, row.getEntityKind()), row.getEntityId()),
                row.getParentCommentId(),
                Coded.parse(Comment.Kind.class, row.getKind()),
                Coded.parse(Author.Kind.class, row.getAuthorKind()),
                person,
                row.getBody(),
                row.getAnchoredQuote(),
                row.getQuotesText(),
                List.of(row.getMentions()),
                row.getAsksAgent(),
                row.getGoesOnWith() == null ? null : Coded.parse(Provider.class, row.getGoesOnWith()),
                row.getEditedAt() != null,
                row.getAgentRunId(),
                row.getResolvedAt() == null
                        ? null
                        : new Comment.Resolution(row.getResolvedAt(), row.getResolvedBy(), row.getResolvedSummary()),
                row.getCreatedAt(),
                row.getUpdatedAt());
    }
}
