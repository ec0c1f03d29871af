package dev.sagan.experiments;

import static java.util.Objects.requireNonNull;

import dev.sagan.compute.JobLink;
import dev.sagan.platform.Coded;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a seal at one commit. Results of different runs are never pooled.
 *
 * @param pin null for a run that the owner's own scripts keep
 * @param round grows with each Retry
 */
public record Run(
        UUID id,
        UUID experimentId,
        @Nullable Pin pin,
        int round,
        Classification classification,
        Notes notes,
        List<JobLink> jobLinks,
        @Nullable Instant completedAt,
        Instant createdAt,
        Instant updatedAt) {

    public enum Classification implements Coded {
        PENDING,
        USEFUL,
        NOT_USEFUL,
        /** Another run took its place. */
        ARCHIVED
    }

    /** What allows the run, and the code that it runs. */
    public record Pin(UUID sealId, String commit, String sourceSha256) {}

    public record Notes(
            @Nullable String notesMd,
            @Nullable String configYaml,
            @Nullable String wandbUrl,
            @Nullable String hfUrl) {}

    public Pin requirePin() {
        return requireNonNull(pin, "Sagan did not launch this run");
    }

    /** The owner's own come first, then those of its jobs. */
    public List<JobLink> links() {
        Stream<JobLink> own =
                Stream.concat(ownLink(JobLink.Site.WANDB, notes.wandbUrl()), ownLink(JobLink.Site.HUB, notes.hfUrl()));
        return Stream.concat(own, jobLinks.stream()).toList();
    }

    public @Nullable String url(JobLink.Site site) {
        return links().stream()
                .filter(link -> link.site() == site)
                .map(JobLink::url)
                .findFirst()
                .orElse(null);
    }

    private static Stream<JobLink> ownLink(JobLink.Site site, @Nullable String url) {
        return url == null ? Stream.empty() : Stream.of(new JobLink(site, url, JobLink.Origin.OWNER, ""));
    }
}
