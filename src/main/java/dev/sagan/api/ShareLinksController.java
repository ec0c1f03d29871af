package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.access.ShareLink;
import dev.sagan.access.ShareLinks;
import dev.sagan.api.SharingJson.LinkList;
import dev.sagan.api.SharingJson.LinkView;
import dev.sagan.api.SharingJson.PublishedView;
import dev.sagan.api.http.SecretReply;
import dev.sagan.sharing.Links;
import dev.sagan.sharing.PublishedArtifacts;
import dev.sagan.sharing.Sharing;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api")
@Tag(name = "People")
class ShareLinksController {
    private final Sharing sharing;
    private final ShareLinks shareLinks;
    private final PublishedArtifacts published;
    private final Links links;

    ShareLinksController(Sharing sharing, ShareLinks shareLinks, PublishedArtifacts published, Links links) {
        this.links = links;
        this.sharing = sharing;
        this.shareLinks = shareLinks;
        this.published = published;
    }

    @PostMapping("/clean-results/{id}/share")
    @Operation(summary = "The link to an accepted result, made if it has none. Needs the approve scope")
    @SecretReply
    LinkView shareResult(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        return LinkView.of(sharing.link(caller, new Entity(EntityKind.CLEAN_RESULT, id)), links);
    }

    @DeleteMapping("/clean-results/{id}/share")
    @Operation(summary = "Withdraw a result's link")
    Ok unshareResult(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        sharing.withdraw(caller, ShareLink.Kind.CLEAN_RESULT, id);
        return Ok.DONE;
    }

    @PostMapping("/projects/{id}/share")
    @Operation(summary = "The link to a project's summary, made if it has none. Needs the approve scope")
    @SecretReply
    LinkView shareProject(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        return LinkView.of(sharing.link(caller, new Entity(EntityKind.PROJECT, id)), links);
    }

    @DeleteMapping("/projects/{id}/share")
    @Operation(summary = "Withdraw a project's link")
    Ok unshareProject(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        sharing.withdraw(caller, ShareLink.Kind.PROJECT, id);
        return Ok.DONE;
    }

    @GetMapping("/share-links")
    @Operation(summary = "List all that can be read with no account")
    LinkList listShareLinks() {
        return new LinkList(
                shareLinks.list().stream().map(link -> LinkView.of(link, links)).toList(),
                published.list().stream().map(PublishedView::of).toList());
    }

    @DeleteMapping("/share-links/{id}")
    @Operation(summary = "Withdraw a link of any kind")
    Ok withdrawShareLink(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        sharing.withdraw(caller, id);
        return Ok.DONE;
    }

    @DeleteMapping("/artifacts/published/{slug}")
    @Operation(summary = "Withdraw a published artifact, and delete its text")
    Ok withdrawArtifact(@PathVariable String slug) {
        published.withdraw(slug);
        return Ok.DONE;
    }
}
