package dev.sagan.api;

import dev.sagan.access.ShareLink;
import dev.sagan.sharing.GuestView;
import dev.sagan.sharing.Links;
import dev.sagan.sharing.PublishedArtifact;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** What the routes for share links, published artifacts and guests' reading send. */
public final class SharingJson {
    private SharingJson() {}

    /** The {@code url} is a path on this server. */
    public record LinkView(
            UUID id,
            ShareLink.Kind subjectKind,
            UUID subjectId,
            String token,
            String url,
            String fullUrl,
            Instant expiresAt) {
        static LinkView of(ShareLink link, Links links) {
            return new LinkView(
                    link.id(),
                    link.kind(),
                    link.subjectId(),
                    link.token(),
                    link.path(),
                    links.to(link.path()),
                    link.expiresAt());
        }
    }

    public record PublishedView(UUID id, String slug, String title, Instant updatedAt) {
        static PublishedView of(PublishedArtifact artifact) {
            return new PublishedView(artifact.id(), artifact.slug(), artifact.title(), artifact.updatedAt());
        }
    }

    public record LinkList(List<LinkView> links, List<PublishedView> artifacts) {}

    public record Publication(PublishedView artifact, String url) {}

    public record SharedRecord(
            EntityKind entityKind,
            UUID entityId,
            String label,
            String title,
            String standing,
            String href,
            Instant updatedAt) {
        static SharedRecord of(GuestView view) {
            return new SharedRecord(
                    view.entity().kind(),
                    view.entity().id(),
                    view.label(),
                    view.title(),
                    view.standing(),
                    view.href(),
                    view.updatedAt());
        }
    }

    public record SharedList(List<SharedRecord> records) {}

    public record SharedDetail(SharedRecord record, String bodyMd, boolean mayComment, List<SharedRecord> within) {}
}
