package dev.sagan.api;

import dev.sagan.ideation.IdeaCard;
import dev.sagan.ideation.IdeaSession;
import dev.sagan.ideation.Prompt;
import dev.sagan.timeline.EntityKind;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the routes for ideation take and send. */
public final class IdeationJson {
    private IdeationJson() {}

    public record IdeaSessionView(
            UUID id,
            String title,
            EntityKind sourceKind,
            UUID sourceId,
            @Nullable UUID projectId,
            IdeaSession.Status status,
            @Nullable String notesMd,
            List<Prompt> promptDeck,
            boolean suggesting,
            @Nullable String outcome,
            @Nullable UUID createdBy,
            @Nullable Instant archivedAt,
            String href,
            Instant createdAt,
            Instant updatedAt) {
        static IdeaSessionView of(IdeaSession session) {
            return new IdeaSessionView(
                    session.id(),
                    session.title(),
                    session.source().kind(),
                    session.source().id(),
                    session.projectId(),
                    session.status(),
                    session.notesMd(),
                    session.deck(),
                    session.suggesting(),
                    session.outcome(),
                    session.createdBy(),
                    session.archivedAt(),
                    session.href(),
                    session.createdAt(),
                    session.updatedAt());
        }
    }

    public record IdeaCardView(
            UUID id,
            UUID sessionId,
            String title,
            String bodyMd,
            @Nullable String prompt,
            IdeaCard.Author authorKind,
            IdeaCard.State state,
            EntityKind sourceKind,
            UUID sourceId,
            IdeaCard.@Nullable Target promotionKind,
            @Nullable EntityKind promotedKind,
            @Nullable UUID promotedId,
            String href,
            Instant createdAt,
            Instant updatedAt) {
        static IdeaCardView of(IdeaCard card) {
            IdeaCard.Promotion promotion = card.promotion();
            return new IdeaCardView(
                    card.id(),
                    card.sessionId(),
                    card.text().title(),
                    card.text().bodyMd(),
                    card.prompt(),
                    card.author(),
                    card.state(),
                    card.source().kind(),
                    card.source().id(),
                    promotion == null ? null : promotion.target(),
                    promotion == null ? null : promotion.entity().kind(),
                    promotion == null ? null : promotion.id(),
                    card.href(),
                    card.createdAt(),
                    card.updatedAt());
        }

        static List<IdeaCardView> of(List<IdeaCard> cards) {
            return cards.stream().map(IdeaCardView::of).toList();
        }
    }

    public record IdeaSessionList(List<IdeaSessionView> sessions) {}

    public record IdeaSessionDetail(IdeaSessionView session, List<IdeaCardView> cards) {}

    public record IdeaCardList(List<IdeaCardView> cards) {}

    public record OneIdeaCard(IdeaCardView card) {}

    public record NewIdeaSession(
            @NotNull EntityKind sourceKind,
            @NotNull UUID sourceId,
            @Size(max = IdeaSession.LONGEST_TITLE) @Nullable String title) {}

    record IdeaSessionChange(
            @Size(max = IdeaSession.LONGEST_NOTES) @Nullable String notesMd, IdeaSession.@Nullable Status status) {}

    /** The answer's first line is the card's title. {@code prompt} is the question that it answers. */
    public record IdeaAnswer(
            @Size(max = IdeaCard.LONGEST_BODY) @Nullable String answer,
            @Size(max = 2000) @Nullable String prompt) {}

    public record IdeaCardChange(
            @Nullable String title,
            @Nullable String bodyMd,
            @Nullable Boolean archived) {}

    /** What is left out is taken from the card's source. */
    public record IdeaPromotion(
            @NotNull IdeaCard.Target target,
            @Nullable UUID projectId,
            @Nullable UUID beliefId) {}

    /** {@code marker} is as "#12" or "T3". */
    public record IdeaPromoted(boolean ok, EntityKind promotedKind, UUID promotedId, String marker, String href) {}
}
