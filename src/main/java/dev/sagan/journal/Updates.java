package dev.sagan.journal;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.access.Caller;
import dev.sagan.access.Membership;
import dev.sagan.access.Memberships;
import dev.sagan.experiments.Runs;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** The results, log entries and digests that the owner has sent to guests. To be sent one is to be a member of that very record. */
@Service
public class Updates {
    private final Accounts accounts;
    private final Memberships memberships;
    private final OwnersCalendar calendar;
    private final DailyLog log;
    private final Digests digests;
    private final CleanResults results;
    private final Runs runs;

    Updates(
            Accounts accounts,
            Memberships memberships,
            OwnersCalendar calendar,
            DailyLog log,
            Digests digests,
            CleanResults results,
            Runs runs) {
        this.accounts = accounts;
        this.memberships = memberships;
        this.calendar = calendar;
        this.log = log;
        this.digests = digests;
        this.results = results;
        this.runs = runs;
    }

    /** Newest day first. A guest gets what they were sent, and the owner what any guest was. */
    public List<Update> seenBy(Caller caller) {
        Stream<UUID> readers =
                caller.isOwner() ? accounts.guests().stream().map(Account::id) : Stream.of(caller.userId());
        return readers.flatMap(userId -> memberships.of(userId).stream())
                .map(Membership::entity)
                .distinct()
                .flatMap(entity -> find(entity).stream())
                .sorted(Comparator.comparing(Update::day).reversed())
                .toList();
    }

    private Optional<Update> find(Entity entity) {
        return switch (entity.kind()) {
            case CLEAN_RESULT ->
                Optional.of(results.get(entity.id()))
                        .filter(result -> result.archivedAt() == null)
                        .map(this::of);
            case DAILY_LOG_ENTRY ->
                Optional.of(log.get(entity.id()))
                        .filter(entry -> entry.archivedAt() == null)
                        .map(entry -> new Update(entity, entry.day(), true, entry.retracted(), null, null));
            case WEEKLY_DIGEST -> Optional.of(of(digests.get(entity.id())));
            default -> Optional.empty();
        };
    }

    private Update of(Digest digest) {
        LocalDate day = calendar.dayOf(requireNonNullElse(digest.sentAt(), digest.createdAt()));
        return new Update(
                digest.entity(), day, true, !digests.retractedSince(digest).isEmpty(), null, null);
    }

    private Update of(CleanResult result) {
        return new Update(
                new Entity(EntityKind.CLEAN_RESULT, result.id()),
                calendar.dayOf(requireNonNullElse(result.approvedAt(), result.createdAt())),
                result.status().isAccepted(),
                result.retraction() != null,
                result.text().confidence(),
                Optional.ofNullable(result.source().runId()).map(runs::get).orElse(null));
    }
}
