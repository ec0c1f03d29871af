package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sagan.api.http.Clearable;
import dev.sagan.experiments.Details.Priority;
import dev.sagan.literature.CitedPaper;
import dev.sagan.literature.Description;
import dev.sagan.literature.ItemEdit;
import dev.sagan.literature.LitItem;
import dev.sagan.literature.PaperSource;
import dev.sagan.literature.Ranking;
import dev.sagan.platform.Refusal;
import dev.sagan.references.Reference;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the library's routes take and send. */
public final class LibraryJson {
    private LibraryJson() {}

    public record LitItemView(
            UUID id,
            Reference.Type type,
            String title,
            List<String> authors,
            @JsonProperty("abstract") @Nullable String abstractText,
            @Nullable String summaryMd,
            @Nullable String relevanceReasonMd,
            @Nullable String threatReasonMd,
            @Nullable String url,
            @Nullable String pdfUrl,
            @Nullable String arxivId,
            @Nullable String doi,
            @Nullable LocalDate releasedOn,
            @Nullable Integer year,
            @Nullable String venue,
            List<String> tags,
            LitItem.Subject topic,
            LitItem.ReadState readState,
            Priority priority,
            @Nullable Integer queuePosition,
            LitItem.Shelf shelf,
            @Nullable String foundBy,
            @Nullable String notesMd,
            @Nullable Ranking ranking,
            @Nullable Instant lastRankedAt,
            @JsonProperty("public") boolean isPublic,
            @Nullable List<Double> embedding,
            Instant createdAt,
            Instant updatedAt) {

        static LitItemView of(LitItem item) {
            Reference paper = item.reference();
            Description plain = Description.of(paper);
            return new LitItemView(
                    item.id(),
                    paper.type(),
                    paper.title(),
                    paper.authors(),
                    paper.abstractText(),
                    item.reasons().summary(),
                    item.reasons().relevance(),
                    item.reasons().threat(),
                    paper.link().orElse(null),
                    paper.pdfLink().orElse(null),
                    plain.arxivId(),
                    plain.doi(),
                    paper.releasedOn(),
                    paper.year(),
                    paper.venue(),
                    paper.tags(),
                    item.topic(),
                    item.readState(),
                    item.priority(),
                    item.queuePosition(),
                    item.shelf(),
                    item.foundBy(),
                    item.notesMd(),
                    item.ranking(),
                    item.ranking() == null ? null : item.ranking().rankedAt(),
                    false,
                    null,
                    item.createdAt(),
                    item.updatedAt());
        }
    }

    public record LitItemReply(boolean ok, LitItemView litItem) {
        static LitItemReply of(LitItem item) {
            return new LitItemReply(true, LitItemView.of(item));
        }
    }

    /** {@code created} is false if the library had it. */
    public record LitItemAdded(LitItemView litItem, boolean created) {}

    public record LitItemList(List<LitItemView> litItems) {}

    /** What is left out stays as it is, and null clears. */
    record LitItemFields(
            Reference.@Nullable Type type,
            @Nullable String title,
            @Nullable Clearable<List<String>> authors,
            @JsonProperty("abstract") @Nullable Clearable<String> abstractText,
            @Nullable Clearable<String> summaryMd,
            @Nullable Clearable<String> relevanceReasonMd,
            @Nullable Clearable<String> threatReasonMd,
            @Nullable Clearable<String> url,
            @Nullable Clearable<String> pdfUrl,
            @Nullable Clearable<String> arxivId,
            @Nullable Clearable<String> doi,
            @Nullable Clearable<String> releasedOn,
            @Nullable Clearable<String> venue,
            @Nullable Clearable<List<String>> tags,
            @Nullable Clearable<String> notesMd,
            LitItem.@Nullable Subject topic,
            @Nullable Priority priority,
            LitItem.@Nullable ReadState readState,
            LitItem.@Nullable Shelf shelf,
            @Nullable Clearable<Integer> queuePosition,
            @Nullable Boolean queued) {

        private static final int LAST_POSITION = 1_000_000;
        private static final Description BLANK = new Description(
                Reference.Type.PAPER, "", List.of(), null, null, null, null, null, null, null, List.of());

        Reference reference() {
            return over(BLANK).reference();
        }

        Description over(Description old) {
            return new Description(
                    requireNonNullElse(type, old.type()),
                    requireNonNullElse(title, old.title()),
                    texts(Clearable.apply(authors, old.authors())),
                    Clearable.apply(abstractText, old.abstractText()),
                    Clearable.apply(venue, old.venue()),
                    Clearable.apply(url, old.url()),
                    Clearable.apply(pdfUrl, old.pdfUrl()),
                    Clearable.apply(arxivId, old.arxivId()),
                    Clearable.apply(doi, old.doi()),
                    Clearable.apply(releasedOn, old.released()),
                    texts(Clearable.apply(tags, old.tags())));
        }

        /** All but what describes the paper. */
        void applyTo(ItemEdit edit) {
            LitItem.Reasons old = edit.item().reasons();
            edit.reasons(new LitItem.Reasons(
                    Clearable.apply(summaryMd, old.summary()),
                    Clearable.apply(relevanceReasonMd, old.relevance()),
                    Clearable.apply(threatReasonMd, old.threat())));
            edit.notes(Clearable.apply(notesMd, edit.item().notesMd()));
            Optional.ofNullable(topic).ifPresent(edit::topic);
            Optional.ofNullable(priority).ifPresent(edit::priority);
            Optional.ofNullable(readState).ifPresent(edit::readState);
            Optional.ofNullable(shelf).ifPresent(edit::shelf);
            if (queuePosition != null) {
                Integer position = queuePosition.value();
                if (position != null && (position < 0 || position > LAST_POSITION)) {
                    throw Refusal.invalid("queuePosition is from 0 to " + LAST_POSITION + ".");
                }
                edit.queueAt(position);
            } else if (queued != null) {
                edit.queued(queued);
            }
        }

        private static List<String> texts(@Nullable List<String> given) {
            return given == null
                    ? List.of()
                    : given.stream().filter(Objects::nonNull).toList();
        }
    }

    /** {@code reference} is an arXiv id, a DOI or an address. */
    public record PaperToAdd(
            @NotBlank String reference,
            @Size(max = Reference.LONGEST_TITLE) @Nullable String title) {}

    public record Duplicate(@NotBlank String duplicate) {}

    public record BibtexFile(@NotNull String bibtex) {}

    public record NewSource(
            PaperSource.@NotNull Kind kind,
            @NotBlank String query,
            @Nullable Integer limit) {}

    public record SourceChange(
            @Nullable Boolean enabled, @Nullable Integer limit) {}

    public record SourceReply(PaperSource source) {}

    public record SourceList(List<PaperSource> sources) {}

    /** A blank address or key removes it. */
    public record LibrarySettingsChange(
            @Nullable Boolean checkCited,
            @Nullable List<@NotNull String> privateHosts,
            @Nullable Map<String, @NotNull String> addresses,
            @Nullable String semanticScholarKey) {}

    public record TextToCheck(
            @NotBlank @Size(max = 1_000_000) String text) {}

    public record CitedList(List<CitedPaper> citedPapers) {}
}
