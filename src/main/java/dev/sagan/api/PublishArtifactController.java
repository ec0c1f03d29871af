package dev.sagan.api;

import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.api.SharingJson.Publication;
import dev.sagan.api.SharingJson.PublishedView;
import dev.sagan.sharing.Links;
import dev.sagan.sharing.PublishedArtifact;
import dev.sagan.sharing.PublishedArtifacts;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "People")
class PublishArtifactController {
    private final PublishedArtifacts published;
    private final Links links;

    PublishArtifactController(PublishedArtifacts published, Links links) {
        this.published = published;
        this.links = links;
    }

    /** Runs before the body is parsed, so that a stranger is told 401 whatever they sent. */
    @ModelAttribute
    void requirePublisher(
            @AuthenticationPrincipal @Nullable Caller caller,
            @RequestHeader(name = "x-sagan-artifact-token", required = false) @Nullable String token) {
        published.requirePublisher(caller, token);
    }

    @Allow(Allow.Who.ANYONE)
    @PostMapping("/api/artifacts/publish")
    @Operation(summary = "Publish Markdown or HTML under a slug. Needs the approve scope, or x-sagan-artifact-token")
    Publication publishArtifact(@Valid @RequestBody PublishedArtifact.Upload upload) {
        PublishedArtifact artifact = published.publish(upload);
        return new Publication(PublishedView.of(artifact), links.to(artifact.path()));
    }
}
