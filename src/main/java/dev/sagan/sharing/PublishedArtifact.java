package dev.sagan.sharing;

import dev.sagan.writeups.Syntax;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A page that anybody who knows its name can read. Its text is the publisher's, and Sagan has checked none of it. */
public record PublishedArtifact(
        UUID id, String slug, String title, @Nullable String summary, String bodyMd, Instant updatedAt) {
    public record Upload(
            @NotNull
            @Size(max = 220)
            @Pattern(regexp = "[a-z0-9]([a-z0-9-]*[a-z0-9])?", message = "takes a-z, 0-9 and inner hyphens")
            String slug,

            @NotBlank @Size(max = 500) String title,
            @NotBlank @Size(max = 200_000) String bodyMd,
            @Nullable @Size(max = 1000) String summary,
            @Nullable @Size(min = 1, max = 100) String source,
            @Nullable @Size(max = 300) String sourceId,
            @Nullable JsonNode metadata) {}

    public String path() {
        return "/artifact/" + slug;
    }

    public boolean isHtml() {
        return Syntax.of(bodyMd) == Syntax.HTML;
    }
}
