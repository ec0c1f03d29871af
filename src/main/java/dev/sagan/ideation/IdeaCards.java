package dev.sagan.ideation;

import static dev.sagan.platform.schema.Tables.IDEA_CARDS;
import static dev.sagan.platform.schema.Tables.IDEA_SESSIONS;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.IdeaCardsRecord;
import dev.sagan.platform.schema.tables.records.IdeaSessionsRecord;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.Timeline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
public class IdeaCards {
    private final DSLContext db;
    private final Transactions transactions;
    private final IdeaSessions sessions;
    private final Seeds seeds;
    private final Timeline timeline;
    private final Changes changes;

    IdeaCards(
            DSLContext db,
            Transactions transactions,
            IdeaSessions sessions,
            Seeds seeds,
            Timeline timeline,
            Changes changes) {
        this.db = db;
        this.transactions = transactions;
        this.sessions = sessions;
        this.seeds = seeds;
        this.timeline = timeline;
        this.changes = changes;
    }

    public IdeaCard write(UUID sessionId, IdeaCard.Text text, @Nullable String prompt, IdeaCard.Author author) {
        return transactions.call(() -> {
            sessions.lock(sessionId).requireActive();
            return insert(sessionId, text, prompt, author);
        });
    }

    /** The ideas that follow from the record by rule, but for those that the session has had. */
    public List<IdeaCard> deal(UUID sessionId) {
        return transactions.call(() -> {
            IdeaSession session = sessions.lock(sessionId);
            session.requireActive();
            return addNew(sessionId, seeds.of(session.source()).starters(), IdeaCard.Author.SAGAN);
        });
    }

    public IdeaCard edit(UUID id, UnaryOperator<IdeaCard.Text> change) {
        return transactions.call(() -> {
            IdeaCard card = lock(id);
            card.requireNotPromoted();
            IdeaCard.Text text = change.apply(card.text());
            return update(card, new IdeaCardsRecord().setTitle(text.title()).setBodyMd(text.bodyMd()));
        });
    }

    public IdeaCard setArchived(UUID id, boolean archived, Actor actor) {
        return transactions.call(() -> {
            IdeaCard card = lock(id);
            card.requireNotPromoted();
            IdeaCard.State state = archived ? IdeaCard.State.ARCHIVED : IdeaCard.State.DRAFT;
            if (state != card.state()) {
                timeline.explain(
                        EntityKind.IDEA_CARD, id, actor, archived ? "Dismissed" : "Restored", "It was not promoted.");
            }
            return update(card, new IdeaCardsRecord().setState(state.code()));
        });
    }

    public Optional<IdeaCard> find(UUID id) {
        return where(IDEA_CARDS.ID.eq(id)).stream().findFirst();
    }

    public IdeaCard get(UUID id) {
        return find(id).orElseThrow(() -> Refusal.notFound("There is no idea card " + id + "."));
    }

    /** Newest first, as are the lists that follow. */
    public List<IdeaCard> ofSession(UUID sessionId) {
        return ofSessions(List.of(sessionId));
    }

    public List<IdeaCard> ofSessions(Collection<UUID> sessionIds) {
        return where(IDEA_CARDS.SESSION_ID.in(sessionIds));
    }

    public List<IdeaCard> withIds(Collection<UUID> ids) {
        return where(IDEA_CARDS.ID.in(ids));
    }

    /** The drafts of the project's active sessions. */
    public List<IdeaCard> openIn(UUID projectId) {
        return where(IDEA_SESSIONS
                .PROJECT_ID
                .eq(projectId)
                .and(IDEA_SESSIONS.ARCHIVED_AT.isNull())
                .and(IDEA_CARDS.STATE.eq(IdeaCard.State.DRAFT.code())));
    }

    /** Until the caller's transaction ends. */
    IdeaCard lock(UUID id) {
        db.selectOne()
                .from(IDEA_CARDS)
                .where(IDEA_CARDS.ID.eq(id))
                .forNoKeyUpdate()
                .execute();
        return get(id);
    }

    IdeaCard markPromoted(IdeaCard card, IdeaCard.Promotion promotion) {
        return update(
                card,
                new IdeaCardsRecord()
                        .setState(IdeaCard.State.PROMOTED.code())
                        .setPromotionKind(promotion.target().code())
                        .setPromotedId(promotion.id()));
    }

    /** Under the session's lock. The first of them comes to lie on top. */
    List<IdeaCard> addNew(UUID sessionId, List<IdeaCard.Text> texts, IdeaCard.Author author) {
        Set<String> titles = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        ofSession(sessionId).forEach(card -> titles.add(card.text().title()));
        List<IdeaCard> added = new ArrayList<>();
        for (IdeaCard.Text text : texts.reversed()) {
            if (titles.add(text.title())) {
                added.addFirst(insert(sessionId, text, null, author));
            }
        }
        return added;
    }

    private IdeaCard insert(UUID sessionId, IdeaCard.Text text, @Nullable String prompt, IdeaCard.Author author) {
        UUID id = UUID.randomUUID();
        db.executeInsert(new IdeaCardsRecord()
                .setId(id)
                .setSessionId(sessionId)
                .setTitle(text.title())
                .setBodyMd(text.bodyMd())
                .setPrompt(prompt == null ? null : Texts.blankToNull(Texts.storable(prompt)))
                .setAuthorKind(author.code())
                .setState(IdeaCard.State.DRAFT.code()));
        sessions.update(sessionId, new IdeaSessionsRecord());
        return get(id);
    }

    private IdeaCard update(IdeaCard card, IdeaCardsRecord changed) {
        db.update(IDEA_CARDS)
                .set(changed.setUpdatedAt(Instant.now()))
                .where(IDEA_CARDS.ID.eq(card.id()))
                .execute();
        changes.announce(card.id());
        changes.announce(card.sessionId());
        return get(card.id());
    }

    private List<IdeaCard> where(Condition condition) {
        return db.select(IDEA_CARDS, IDEA_SESSIONS.SOURCE_KIND, IDEA_SESSIONS.SOURCE_ID, IDEA_SESSIONS.PROJECT_ID)
                .from(IDEA_CARDS)
                .join(IDEA_SESSIONS)
                .on(IDEA_SESSIONS.ID.eq(IDEA_CARDS.SESSION_ID))
                .where(condition)
                .orderBy(IDEA_CARDS.CREATED_AT.desc(), IDEA_CARDS.ID)
                .fetch(row -> read(
                        row.value1(),
                        new Entity(Coded.parse(EntityKind.class, row.value2()), row.value3()),
                        row.value4()));
    }

    private static IdeaCard read(IdeaCardsRecord row, Entity source, @Nullable UUID projectId) {
        return new IdeaCard(
                row.getId(),
                row.getSessionId(),
                source,
                projectId,
                new IdeaCard.Text(row.getTitle(), row.getBodyMd()),
                row.getPrompt(),
                Coded.parse(IdeaCard.Author.class, row.getAuthorKind()),
                Coded.parse(IdeaCard.State.class, row.getState()),
                row.getPromotedId() == null
                        ? null
                        : new IdeaCard.Promotion(
                                Coded.parse(IdeaCard.Target.class, row.getPromotionKind()), row.getPromotedId()),
                row.getCreatedAt(),
                row.getUpdatedAt());
    }
}
