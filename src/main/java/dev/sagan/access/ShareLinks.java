package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.SHARE_LINKS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.SecretKey;
import dev.sagan.platform.schema.tables.records.ShareLinksRecord;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** A subject has at most one link. One that is made after another was withdrawn has a new address. */
@Service
public class ShareLinks {
    private static final Duration LIFETIME = Duration.ofDays(365);
    private static final int SIGNATURE_LENGTH = 24;
    private static final Pattern TOKEN = Pattern.compile("([0-9a-f]{16})([0-9a-f]{16}).+");

    private final DSLContext db;
    private final SecretKey key;
    private final AccessTrail trail;

    ShareLinks(DSLContext db, SecretKey key, AccessTrail trail) {
        this.db = db;
        this.key = key;
        this.trail = trail;
    }

    /** Returns the link that the subject has, or a new one. The caller has checked that the subject may be shown. */
    public ShareLink share(Caller caller, ShareLink.Kind kind, UUID subjectId) {
        caller.requireApproveScope();
        Instant now = Instant.now();
        db.deleteFrom(SHARE_LINKS).where(SHARE_LINKS.EXPIRES_AT.le(now)).execute();
        db.insertInto(SHARE_LINKS)
                .set(new ShareLinksRecord()
                        .setId(UUID.randomUUID())
                        .setSubjectKind(kind.code())
                        .setSubjectId(subjectId)
                        .setExpiresAt(now.plus(LIFETIME)))
                .onConflictDoNothing()
                .returning()
                .fetchOptional(this::read)
                .ifPresent(made -> trail.note(made.subject(), "Made a link that needs no account."));
        return find(kind, subjectId).orElseThrow();
    }

    public Optional<ShareLink> find(ShareLink.Kind kind, UUID subjectId) {
        return db.fetchOptional(SHARE_LINKS, about(kind, subjectId), live()).map(this::read);
    }

    /** Newest first. */
    public List<ShareLink> list() {
        return db.selectFrom(SHARE_LINKS)
                .where(live())
                .orderBy(SHARE_LINKS.CREATED_AT.desc())
                .fetch(this::read);
    }

    /** Does nothing if the subject has no link. */
    public void withdraw(ShareLink.Kind kind, UUID subjectId) {
        db.deleteFrom(SHARE_LINKS)
                .where(about(kind, subjectId))
                .returning()
                .fetchOptional(this::read)
                .ifPresent(ended -> trail.note(ended.subject(), "Withdrew its link."));
    }

    /** The subject's id. A token that is unknown, withdrawn, expired or of another kind gets one and the same refusal. */
    public UUID open(ShareLink.Kind kind, String token) {
        return idOf(token)
                .flatMap(id -> db.fetchOptional(SHARE_LINKS, SHARE_LINKS.ID.eq(id), live()))
                .map(this::read)
                .filter(link -> link.kind() == kind
                        && MessageDigest.isEqual(link.token().getBytes(UTF_8), token.getBytes(UTF_8)))
                .map(ShareLink::subjectId)
                .orElseThrow(ShareLinks::gone);
    }

    public static Refusal gone() {
        return Refusal.notFound(
                "This link is mistyped, has expired or was withdrawn. Ask whoever sent it for a new one.");
    }

    private static Optional<UUID> idOf(String token) {
        Matcher parts = TOKEN.matcher(token);
        return parts.matches()
                ? Optional.of(new UUID(
                        Long.parseUnsignedLong(parts.group(1), 16), Long.parseUnsignedLong(parts.group(2), 16)))
                : Optional.empty();
    }

    private static Condition about(ShareLink.Kind kind, UUID subjectId) {
        return SHARE_LINKS.SUBJECT_KIND.eq(kind.code()).and(SHARE_LINKS.SUBJECT_ID.eq(subjectId));
    }

    private static Condition live() {
        return SHARE_LINKS.EXPIRES_AT.gt(Instant.now());
    }

    private ShareLink read(ShareLinksRecord row) {
        String id = row.getId().toString().replace("-", "");
        return new ShareLink(
                row.getId(),
                Coded.parse(ShareLink.Kind.class, row.getSubjectKind()),
                row.getSubjectId(),
                id + key.sign("share link " + id).substring(0, SIGNATURE_LENGTH),
                row.getCreatedAt(),
                row.getExpiresAt());
    }
}
