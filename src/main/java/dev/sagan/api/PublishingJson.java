package dev.sagan.api;

import dev.sagan.results.Citations;
import dev.sagan.results.CleanResult;
import dev.sagan.results.FigureImage;
import dev.sagan.results.ResultStatus;
import dev.sagan.results.Retraction;
import dev.sagan.results.Retractions;
import dev.sagan.timeline.EntityKind;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the routes for figures, versions and retractions take and send. */
public final class PublishingJson {
    private PublishingJson() {}

    /** The content is the file's bytes, in base 64. */
    public record NewFigure(
            @NotBlank @Size(max = 200) String name,
            @NotBlank String content) {}

    public record FigureView(String sha256, String name, String mediaType, String url, String placeholder) {
        static FigureView of(FigureImage image) {
            return new FigureView(
                    image.sha256(), image.name(), image.format().mediaType(), image.href(), image.placeholder());
        }
    }

    public record UploadedFigure(FigureView figure) {}

    public record Reason(
            @NotBlank @Size(max = Retractions.LONGEST_REASON)
            String reason) {}

    public record CitationView(EntityKind entityKind, UUID entityId, String title, String how, String href) {}

    /** Whether a result is retracted, and what cites it. */
    public record Standing(
            UUID cleanResultId,
            ResultStatus status,
            @Nullable Retraction retraction,
            List<CitationView> citedBy) {}

    /** Names one citing record, or none for all of them. */
    public record Seen(@Nullable UUID entityId) {}

    public record SeenCount(int seen) {}

    /** That a record cites a retracted result. */
    public record RetractedSource(UUID cleanResultId, String title, String how, String reason, String href) {
        static RetractedSource of(Citations.Flag flag) {
            CleanResult result = flag.retracted();
            return new RetractedSource(
                    result.id(),
                    result.text().title(),
                    flag.citation().how(),
                    flag.retraction().reason(),
                    result.href());
        }
    }
}
