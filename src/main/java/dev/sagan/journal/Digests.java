package dev.sagan.journal;

import static dev.sagan.platform.schema.Tables.WEEKLY_DIGESTS;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.access.ShareLink;
import dev.sagan.access.ShareLinks;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.WeeklyDigestsRecord;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads and edits weekly digests. {@link DigestJob} drafts them. */
@Service
public class Digests {
    public static final int LONGEST_BODY = 100_000;

    private final DSLContext db;
    private final Transactions transactions;
    private final Changes changes;
    private final ShareLinks links;
    private final Recipients recipients;
    private final WeekFacts weekFacts;
    private final CleanResults results;

    Digests(
            DSLContext db,
            Transactions transactions,
            Changes changes,
            ShareLinks links,
            Recipients recipients,
            WeekFacts weekFacts,
            CleanResults results) {
        this.db = db;
        this.transactions = transactions;
        this.changes = changes;
        this.links = links;
        this.recipients = recipients;
        this.weekFacts = weekFacts;
        this.results = results;
    }

    public Digest get(UUID id) {
        return db.fetchOptional(WEEKLY_DIGESTS, WEEKLY_DIGESTS.ID.eq(id))
                .map(Digest::of)
                .orElseThrow(() -> missing(id));
    }

    /** Newest week first. */
    public List<Digest> latest(int limit, int offset) {
        return db.selectFrom(WEEKLY_DIGESTS)
                .orderBy(WEEKLY_DIGESTS.WEEK_START.desc())
                .limit(limit)
                .offset(offset)
                .fetch(Digest::of);
    }

    /** With {@code baseRevision}, a text that was written over an older one is refused. */
    public Digest edit(Caller caller, UUID id, String bodyMd, @Nullable Integer baseRevision) {
        String body = JournalText.checked("A digest", bodyMd, LONGEST_BODY);
        return change(id, row -> {
            if (isOut(Digest.of(row))) {
                caller.requireApproveScope();
            }
            if (baseRevision != null && !baseRevision.equals(row.getRevision())) {
                throw Refusal.conflict(
                        "stale_revision",
                        "The digest changed while you were editing it. Look at it, or save again to replace it.");
            }
            row.setBodyMd(body).setRevision(row.getRevision() + 1).setEditedAt(Instant.now());
        });
    }

    /** An agent's text, written at the owner's request. Like an edit, it keeps later drafts out. */
    public void takeRevision(UUID id, String bodyMd) {
        String body = JournalText.checked("A digest", bodyMd, LONGEST_BODY);
        change(id, row -> {
            JournalText.flawOfAgents(body, row.getBodyMd() + "\n\n" + row.getFactsMd(), LONGEST_BODY)
                    .ifPresent(flaw -> {
                        throw Refusal.conflict("not_revised", flaw);
                    });
            row.setBodyMd(body).setRevision(row.getRevision() + 1).setEditedAt(Instant.now());
        });
    }

    /** Until the caller's transaction ends. */
    public void lock(UUID id) {
        locked(id);
    }

    /** Only a mark: it sends nothing. */
    public Digest setSent(UUID id, boolean sent) {
        return change(id, row -> row.setSentAt(sent ? requireNonNullElse(row.getSentAt(), Instant.now()) : null));
    }

    /** The results behind its draft that have been retracted since. */
    public List<CleanResult> retractedSince(Digest digest) {
        return digest.resultIds().stream()
                .map(results::get)
                .filter(result -> result.retraction() != null)
                .toList();
    }

    /** What a draft made now would start from. */
    public String currentFacts(Digest digest) {
        return weekFacts.of(digest.weekStart()).markdown();
    }

    /** Whether anybody but the owner may have it. */
    public boolean isOut(Digest digest) {
        return digest.sentAt() != null
                || links.find(ShareLink.Kind.DIGEST, digest.id()).isPresent()
                || recipients.exist(digest.entity());
    }

    private Digest change(UUID id, Consumer<WeeklyDigestsRecord> change) {
        return transactions.call(() -> {
            WeeklyDigestsRecord row = locked(id);
            change.accept(row);
            row.setUpdatedAt(Instant.now()).update();
            changes.announce(id);
            return Digest.of(row);
        });
    }

    private WeeklyDigestsRecord locked(UUID id) {
        return db.selectFrom(WEEKLY_DIGESTS)
                .where(WEEKLY_DIGESTS.ID.eq(id))
                .forNoKeyUpdate()
                .fetchOptional()
                .orElseThrow(() -> missing(id));
    }

    private static Refusal missing(UUID id) {
        return Refusal.notFound("There is no digest " + id + ".");
    }
}
