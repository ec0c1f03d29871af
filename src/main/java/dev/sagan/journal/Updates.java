package dev.sagan.journal;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.access.Membership;
import dev.sagan.access.Memberships;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Runs;
import dev.sagan.notifications.Notice;
import dev.sagan.notifications.NotificationKind;
import dev.sagan.notifications.Notifier;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.timeline.Entity;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Service;

/** The results, log entries and digests that the owner has sent to guests. To be sent one is to be a member of that very record. */
@Service
public class Updates {
    private final Transactions transactions;
    private final Memberships memberships;
    private final Notifier notifier;
    private final OwnersCalendar calendar;
    private final DailyLog log;
    private final Digests digests;
    private final CleanResults results;
    private final Runs runs;

    Updates(
            Transactions transactions,
            Memberships memberships,
            Notifier notifier,
            OwnersCalendar calendar,
            DailyLog log,
            Digests digests,
            CleanResults results,
            Runs runs) {
        this.transactions = transactions;
        this.memberships = memberships;
        this.notifier = notifier;
        this.calendar = calendar;
        this.log = log;
        this.digests = digests;
        this.results = results;
        this.runs = runs;
    }

    /** Newest day first. */
    public List<Update> sentTo(List<UUID> userIds) {
        return userIds.stream()
                .flatMap(userId -> memberships.of(userId).stream())
                .map(Membership::entity)
                .distinct()
                .flatMap(entity -> find(entity).stream())
                .sorted(Comparator.comparing(Update::day).reversed())
                .toList();
    }

    /** It asks nobody's permission. */
    public Update get(Entity entity) {
        return find(entity)
                .orElseThrow(() -> Refusal.notFound("There is no such update. The owner may have archived it."));
    }

    /** For a log entry or a digest. */
    public Membership send(Caller owner, Entity entity, UUID guestId) {
        Update update = get(entity);
        return transactions.call(() -> {
            Membership membership = memberships.grant(owner, guestId, entity);
            if (update instanceof Update.OfDigest) {
                digests.setSent(entity.id(), true);
            }
            notifier.send(
                    Notice.of(NotificationKind.SHARED, "Sent to you: " + update.title(), null, update.href())
                            .about(entity)
                            .by(owner.userId())
                            .once("sent:" + membership.id()),
                    List.of(guestId));
            return membership;
        });
    }

    public Update.OfDigest of(Digest digest) {
        return new Update.OfDigest(
                digest,
                calendar.dayOf(requireNonNullElse(digest.sentAt(), digest.createdAt())),
                !digests.retractedSince(digest).isEmpty());
    }

    private Optional<Update> find(Entity entity) {
        return switch (entity.kind()) {
            case CLEAN_RESULT -> Optional.of(of(results.get(entity.id())));
            case DAILY_LOG_ENTRY ->
                Optional.of(log.get(entity.id()))
                        .filter(entry -> entry.archivedAt() == null)
                        .map(Update.OfEntry::new);
            case WEEKLY_DIGEST -> Optional.of(of(digests.get(entity.id())));
            default -> Optional.empty();
        };
    }

    private Update of(CleanResult result) {
        return new Update.OfResult(
                result,
                calendar.dayOf(requireNonNullElse(result.approvedAt(), result.createdAt())),
                Optional.ofNullable(result.source().runId())
                        .map(runs::get)
                        .map(Run::classification)
                        .orElse(null));
    }
}
