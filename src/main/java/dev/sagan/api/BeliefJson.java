package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sagan.api.http.Clearable;
import dev.sagan.evidence.Verdict;
import dev.sagan.knowledge.Bearing;
import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefContent;
import dev.sagan.knowledge.BeliefPart;
import dev.sagan.knowledge.BeliefStatus;
import dev.sagan.knowledge.BeliefUpdate;
import dev.sagan.knowledge.Chain;
import dev.sagan.knowledge.Implication;
import dev.sagan.results.FindingText;
import dev.sagan.results.ResultStatus;
import dev.sagan.results.RunReport;
import dev.sagan.writeups.Confidence;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the routes for beliefs take and send. */
public final class BeliefJson {

    private BeliefJson() {}

    /** {@code slug} is always null. */
    public record BeliefView(
            UUID id,
            int number,
            int version,
            @Nullable UUID projectId,
            @Nullable String slug,
            String title,
            @Nullable String denseDescription,
            @Nullable String currentBelief,
            @Nullable String motivation,
            @Nullable String evidence,
            @Nullable String counterevidence,
            @Nullable String epistemicStatus,
            Confidence confidence,
            BeliefStatus status,
            @Nullable String topic,
            @Nullable String killCriteria,
            @Nullable String nextTest,
            @JsonProperty("public") boolean isPublic,
            @Nullable List<Double> embedding,
            String href,
            Instant createdAt,
            Instant updatedAt) {

        static BeliefView of(Belief belief) {
            BeliefContent content = belief.content();
            return new BeliefView(
                    belief.id(),
                    belief.number(),
                    belief.version(),
                    content.projectId(),
                    null,
                    content.title(),
                    content.part(BeliefPart.DENSE_DESCRIPTION),
                    content.part(BeliefPart.CURRENT_BELIEF),
                    content.part(BeliefPart.MOTIVATION),
                    content.part(BeliefPart.EVIDENCE),
                    content.part(BeliefPart.COUNTEREVIDENCE),
                    content.part(BeliefPart.EPISTEMIC_STATUS),
                    content.confidence(),
                    content.status(),
                    content.topic(),
                    content.part(BeliefPart.KILL_CRITERIA),
                    content.part(BeliefPart.NEXT_TEST),
                    content.isPublic(),
                    null,
                    belief.href(),
                    belief.createdAt(),
                    belief.updatedAt());
        }
    }

    public record OneBelief(boolean ok, BeliefView belief) {}

    public record BeliefList(List<BeliefView> beliefs, List<Integer> flagged) {}

    /** {@code retracted} has the results that it rests on, and that have been retracted. */
    public record BeliefDetail(
            BeliefView belief,
            List<EvidenceView> evidence,
            List<Integer> testedBy,
            List<UpdateView> updates,
            List<RetractedView> retracted) {}

    public record RetractedView(UUID cleanResultId, String title, String reason) {}

    public record EvidenceView(
            UUID edgeId,
            Bearing bearing,
            LinkJson.RecordView record,
            @Nullable String note,
            @Nullable ChainView chain) {}

    /** {@code seal} and {@code commit} are null unless Sagan ran the jobs. */
    public record ChainView(
            UUID cleanResultId,
            ResultStatus status,
            @Nullable Integer experimentNumber,
            @Nullable String seal,
            @Nullable String commit,
            List<ClaimView> predictions,
            List<FileView> otherFiles) {

        static ChainView of(Chain chain) {
            RunReport report = chain.report();
            return new ChainView(
                    chain.result().id(),
                    chain.result().status(),
                    chain.experiment() == null ? null : chain.experiment().number(),
                    report == null ? null : report.seal().hash(),
                    report == null ? null : report.commit(),
                    chain.claims().stream().map(ClaimView::of).toList(),
                    chain.otherFiles().stream().map(FileView::of).toList());
        }
    }

    public record ClaimView(String id, String claim, List<ClaimVerdict> verdicts, List<FileView> files) {

        static ClaimView of(Chain.Claim claim) {
            return new ClaimView(
                    claim.prediction().id(),
                    claim.prediction().claim(),
                    claim.findings().stream()
                            .map(finding -> new ClaimVerdict(
                                    FindingText.name(finding), finding.verdict(), FindingText.measurement(finding)))
                            .toList(),
                    claim.files().stream().map(FileView::of).toList());
        }
    }

    public record ClaimVerdict(String name, Verdict verdict, String measured) {}

    public record FileView(UUID artifactId, String job, String path, String sha256) {

        static FileView of(Chain.File file) {
            return new FileView(
                    file.artifact().id(),
                    file.job(),
                    file.artifact().path(),
                    file.artifact().sha256());
        }
    }

    /** The bearing, status and confidence are those that are proposed. */
    public record UpdateView(
            UUID cleanResultId,
            int experimentNumber,
            Bearing bearing,
            BeliefStatus status,
            Confidence confidence,
            String why,
            String change) {

        static UpdateView of(BeliefUpdate update) {
            Implication implied = update.implied();
            return new UpdateView(
                    update.result().id(),
                    update.experiment().number(),
                    implied.bearing(),
                    implied.status(),
                    implied.confidence(),
                    implied.why(),
                    update.change());
        }
    }

    /** {@code snapshot} is the belief as it then was. */
    public record BeliefVersionView(
            int version,
            BeliefView snapshot,
            @Nullable String reason,
            @Nullable UUID cleanResultId,
            String authorKind,
            Instant createdAt) {

        static BeliefVersionView of(Belief belief, Belief.Version version) {
            var then = new Belief(
                    belief.id(),
                    belief.number(),
                    version.number(),
                    version.content(),
                    belief.createdAt(),
                    version.createdAt());
            return new BeliefVersionView(
                    version.number(),
                    BeliefView.of(then),
                    version.reason(),
                    version.resultId(),
                    version.authorKind(),
                    version.createdAt());
        }
    }

    public record BeliefHistory(List<BeliefVersionView> versions) {}

    /** What is left out stays as it is. An empty text, or a null {@code projectId}, clears its field. */
    record BeliefChange(
            @Nullable String title,
            @Schema(implementation = UUID.class) @Nullable Clearable<UUID> projectId,
            @Nullable String topic,
            @Nullable BeliefStatus status,
            @Nullable Confidence confidence,
            @Nullable String currentBelief,
            @Nullable String denseDescription,
            @Nullable String motivation,
            @Nullable String evidence,
            @Nullable String counterevidence,
            @Nullable String epistemicStatus,
            @Nullable String killCriteria,
            @Nullable String nextTest,
            @JsonProperty("public") @Nullable Boolean isPublic,
            @Nullable String reason,
            @Nullable Integer baseVersion) {

        BeliefContent applyTo(BeliefContent old) {
            Map<BeliefPart, String> parts = new HashMap<>(old.parts());
            for (BeliefPart part : BeliefPart.values()) {
                Optional.ofNullable(text(part)).ifPresent(text -> parts.put(part, text));
            }
            return new BeliefContent(
                    requireNonNullElse(title, old.title()),
                    Clearable.apply(projectId, old.projectId()),
                    topic != null ? topic : old.topic(),
                    requireNonNullElse(status, old.status()),
                    requireNonNullElse(confidence, old.confidence()),
                    parts,
                    requireNonNullElse(isPublic, old.isPublic()));
        }

        private @Nullable String text(BeliefPart part) {
            return switch (part) {
                case CURRENT_BELIEF -> currentBelief;
                case KILL_CRITERIA -> killCriteria;
                case NEXT_TEST -> nextTest;
                case EVIDENCE -> evidence;
                case COUNTEREVIDENCE -> counterevidence;
                case MOTIVATION -> motivation;
                case EPISTEMIC_STATUS -> epistemicStatus;
                case DENSE_DESCRIPTION -> denseDescription;
            };
        }
    }
}
