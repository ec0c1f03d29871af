package dev.sagan.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sagan.experiments.Experiment;
import dev.sagan.inbox.Labels;
import dev.sagan.knowledge.Bearing;
import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefContent;
import dev.sagan.knowledge.BeliefEvidence;
import dev.sagan.knowledge.BeliefPart;
import dev.sagan.knowledge.BeliefUpdates;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.knowledge.Chain;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Projects;
import dev.sagan.results.Citations;
import dev.sagan.results.FindingText;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The tools for beliefs. Changing one, and confirming an update, stay with the owner. */
@Component
class BeliefTools implements Tool.Source {

    private static final int MOST_LISTED = 100;

    record NewBelief(
            @JsonPropertyDescription("The claim, in one line.")
            String title,

            @JsonPropertyDescription("The claim in full, with where it holds, in Markdown.") @Nullable
            String claim,

            @JsonPropertyDescription("What would make the owner give it up.") @Nullable
            String killCriteria,

            @JsonPropertyDescription("The cheapest experiment that could.") @Nullable
            String nextTest,

            @JsonPropertyDescription("A slug from list_projects.") @Nullable
            String project) {}

    record OneBelief(
            @JsonPropertyDescription("The belief's number: 3 for B3.")
            int number) {}

    record BeliefRow(int number, String title, String standing, String url) {}

    record BeliefRows(List<BeliefRow> beliefs) {}

    record BeliefDetail(
            @JsonUnwrapped BeliefRow row,
            String text,
            List<Piece> evidence,
            List<Integer> testedBy,
            List<String> updatesForTheOwner,
            List<String> retractions) {}

    record Piece(Bearing bearing, String record, List<String> verdicts, String url) {}

    private final Beliefs beliefs;
    private final BeliefEvidence evidence;
    private final BeliefUpdates updates;
    private final Citations citations;
    private final Projects projects;
    private final Labels labels;

    BeliefTools(
            Beliefs beliefs,
            BeliefEvidence evidence,
            BeliefUpdates updates,
            Citations citations,
            Projects projects,
            Labels labels) {
        this.beliefs = beliefs;
        this.evidence = evidence;
        this.updates = updates;
        this.citations = citations;
        this.projects = projects;
        this.labels = labels;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                new Tool<>(
                        "list_beliefs",
                        Tool.Effect.READS,
                        Arguments.None.class,
                        (call, none) -> new BeliefRows(beliefs.list(Beliefs.Filter.ALL, MOST_LISTED, 0).stream()
                                .map(belief -> row(call, belief))
                                .toList()),
                        "List up to 100 of the owner's beliefs, last changed first, each with its status and confidence."),
                new Tool<>(
                        "get_belief",
                        Tool.Effect.READS,
                        OneBelief.class,
                        this::read,
                        "Read a belief, with its kill criteria, next test, and the evidence for and against it."),
                new Tool<>(
                        "draft_belief",
                        Tool.Effect.ADDS,
                        NewBelief.class,
                        this::draft,
                        "Write a belief down as a draft, for the owner to take up. Name it in file_idea or propose_plan to test it."));
    }

    private BeliefRow draft(Call call, NewBelief belief) {
        UUID projectId = belief.project() == null
                ? null
                : projects.all().stream()
                        .filter(project -> project.slug().equals(belief.project()))
                        .findFirst()
                        .orElseThrow(() -> Refusal.notFound(
                                "There is no project \"" + belief.project() + "\". See list_projects."))
                        .id();
        BeliefContent content = BeliefContent.of(belief.title(), projectId)
                .with(BeliefPart.CURRENT_BELIEF, requireNonNullElse(belief.claim(), ""))
                .with(BeliefPart.KILL_CRITERIA, requireNonNullElse(belief.killCriteria(), ""))
                .with(BeliefPart.NEXT_TEST, requireNonNullElse(belief.nextTest(), ""));
        return row(call, beliefs.create(content, call.actor()));
    }

    private BeliefDetail read(Call call, OneBelief wanted) {
        Belief belief = beliefs.byNumber(wanted.number());
        return new BeliefDetail(
                row(call, belief),
                belief.content().markdown(),
                evidence.of(belief).stream()
                        .flatMap(piece -> labels
                                .find(piece.link().from())
                                .map(label -> new Piece(
                                        piece.bearing(),
                                        label.text(),
                                        verdicts(piece.chain()),
                                        call.link(label.href())))
                                .stream())
                        .toList(),
                evidence.testsOf(belief).stream().map(Experiment::number).toList(),
                updates.pendingFor(belief.id()).stream()
                        .map(update -> "#" + update.experiment().number() + ": "
                                + update.implied().why() + " " + update.change())
                        .toList(),
                citations.flagsOn(belief.id()).stream()
                        .map(flag -> flag.retracted().text().title() + ": "
                                + flag.retraction().reason())
                        .toList());
    }

    private static List<String> verdicts(@Nullable Chain chain) {
        return Optional.ofNullable(chain).stream()
                .flatMap(found -> found.claims().stream())
                .flatMap(claim -> claim.findings().stream()
                        .map(finding -> FindingText.name(finding) + " ("
                                + claim.prediction().claim() + ") "
                                + finding.verdict().label() + ": " + FindingText.measurement(finding)))
                .toList();
    }

    private static BeliefRow row(Call call, Belief belief) {
        return new BeliefRow(belief.number(), belief.title(), belief.content().standing(), call.link(belief.href()));
    }
}
