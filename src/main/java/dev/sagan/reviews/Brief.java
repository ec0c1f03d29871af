package dev.sagan.reviews;

import dev.sagan.agents.Material;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What reviewers are shown. Stored as JSON with the review.
 *
 * @param about in Sagan's own words: "plan v2", "commit 1a2b3c4"
 * @param commit what their read-only clones hold
 */
public record Brief(
        String about,
        UUID projectId,
        String commit,
        List<Material> material,
        @Nullable Integer planVersion) {
    /** For work that is not a plan. */
    public Brief(String about, UUID projectId, String commit, List<Material> material) {
        this(about, projectId, commit, material, null);
    }

    Brief with(Material more) {
        return new Brief(
                about,
                projectId,
                commit,
                Stream.concat(material.stream(), Stream.of(more)).toList(),
                planVersion);
    }
}
