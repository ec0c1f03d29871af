package dev.sagan.sharing;

import static dev.sagan.platform.schema.Tables.PUBLISHED_ARTIFACTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.access.ShareLinks;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.schema.tables.records.PublishedArtifactsRecord;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Service;

@Service
public class PublishedArtifacts {
    private static final String TOKEN_VARIABLE = "SAGAN_ARTIFACT_TOKEN";

    private final DSLContext db;
    private final Environment settings;

    PublishedArtifacts(DSLContext db, Environment settings) {
        this.db = db;
        this.settings = settings;
    }

    /** The owner may, and so may a script that has the server's {@code SAGAN_ARTIFACT_TOKEN}. */
    public void requirePublisher(@Nullable Caller caller, @Nullable String token) {
        String expected = settings.getProperty(TOKEN_VARIABLE, "").strip();
        if (!expected.isEmpty()
                && token != null
                && MessageDigest.isEqual(token.getBytes(UTF_8), expected.getBytes(UTF_8))) {
            return;
        }
        if (caller == null) {
            throw new Refusal(
                    Refusal.Kind.UNAUTHENTICATED,
                    "unauthorized",
                    "Send a token with the approve scope, or the server's " + TOKEN_VARIABLE
                            + " as x-sagan-artifact-token.");
        }
        caller.requireApproveScope();
    }

    /** Takes the place of the one that has this slug. */
    public PublishedArtifact publish(PublishedArtifact.Upload upload) {
        PublishedArtifactsRecord row = new PublishedArtifactsRecord()
                .setSlug(upload.slug())
                .setTitle(upload.title())
                .setSummary(upload.summary())
                .setBodyMd(upload.bodyMd())
                .setSource(requireNonNullElse(upload.source(), "manual"))
                .setSourceId(upload.sourceId())
                .setMetadata(upload.metadata() == null ? null : Json.toColumn(upload.metadata()))
                .setUpdatedAt(Instant.now());
        return read(db.insertInto(PUBLISHED_ARTIFACTS)
                .set(row)
                .set(PUBLISHED_ARTIFACTS.ID, UUID.randomUUID())
                .onConflict(PUBLISHED_ARTIFACTS.SLUG)
                .doUpdate()
                .set(row)
                .returning()
                .fetchSingle());
    }

    /** Last published first. */
    public List<PublishedArtifact> list() {
        return db.selectFrom(PUBLISHED_ARTIFACTS)
                .orderBy(PUBLISHED_ARTIFACTS.UPDATED_AT.desc())
                .fetch(PublishedArtifacts::read);
    }

    public PublishedArtifact open(String slug) {
        return db.fetchOptional(PUBLISHED_ARTIFACTS, PUBLISHED_ARTIFACTS.SLUG.eq(slug))
                .map(PublishedArtifacts::read)
                .orElseThrow(ShareLinks::gone);
    }

    public void withdraw(String slug) {
        if (db.deleteFrom(PUBLISHED_ARTIFACTS)
                        .where(PUBLISHED_ARTIFACTS.SLUG.eq(slug))
                        .execute()
                == 0) {
            throw Refusal.notFound("Nothing is published as " + slug + ". See what is with: sagan share list");
        }
    }

    private static PublishedArtifact read(PublishedArtifactsRecord row) {
        return new PublishedArtifact(
                row.getId(), row.getSlug(), row.getTitle(), row.getSummary(), row.getBodyMd(), row.getUpdatedAt());
    }
}
