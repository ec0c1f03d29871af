package dev.sagan.mcp;

import static dev.sagan.mcp.Tool.Effect.ADDS;
import static dev.sagan.mcp.Tool.Effect.READS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.sagan.agents.AgentRun;
import dev.sagan.api.PredictionResult;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.PlanVersion;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.Texts;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.ResultStatus;
import dev.sagan.results.RunReports;
import dev.sagan.search.Filter;
import dev.sagan.search.Hit;
import dev.sagan.search.Hits;
import dev.sagan.search.Outcome;
import dev.sagan.search.Reader;
import dev.sagan.search.Search;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.Marker;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import dev.sagan.writeups.Wording;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lets a run read its own record and its project's experiments, and add a note. No review is ever shown. */
@Component
class RunRecordTools implements RunTool.Source {
    private static final String NOTE_MARKER = Marker.PREFIX + "agent-note";
    private static final String RUN_KEY = "agent_run_id";
    private static final int PAGE = 20;
    private static final int LATEST_EVENTS = 10;
    private static final int MOST_NOTES = 10;
    private static final int EVENTS_COUNTED = 1000;

    record Sought(
            @JsonPropertyDescription(
                    "A few words, all of which must occur, or outcome:nothing. Leave it out to list every experiment.")
            @Size(max = 500)
            @Nullable
            String words,

            @JsonPropertyDescription("How many to skip, for the next page.") @Min(0) @Nullable
            Integer offset) {}

    record Numbered(
            @JsonPropertyDescription("The experiment's number: 12 for #12.")
            int number) {}

    record Note(
            @JsonPropertyDescription("A sentence or two, in Markdown.") @NotBlank @Size(max = 2000)
            String note) {}

    /** A result's claim counts only as far as its status says: the owner may not have accepted it. */
    record Row(
            int number,
            String title,
            Status status,
            @Nullable String claim,
            @Nullable ResultStatus resultStatus,
            @Nullable Outcome outcome,
            @Nullable String snippet) {}

    record Rows(List<Row> experiments, @Nullable Integer nextOffset) {}

    record Study(
            int number,
            String title,
            Status status,
            @Nullable String body,
            @Nullable String hypothesis,
            @Nullable String plan,
            @Nullable List<PredictionResult> verdicts,
            @Nullable Wording result,
            @Nullable ResultStatus resultStatus) {}

    record OwnRecord(
            EntityKind kind,
            String yourTask,
            @Nullable Study experiment,
            @Nullable List<Replies.Event> latestEvents) {}

    record Noted(int notesLeft) {}

    private final Experiments experiments;
    private final PlanVersions plans;
    private final RunReports reports;
    private final CleanResults results;
    private final Timeline timeline;
    private final Secrets secrets;
    private final Search search;

    RunRecordTools(
            Experiments experiments,
            PlanVersions plans,
            RunReports reports,
            CleanResults results,
            Timeline timeline,
            Secrets secrets,
            Search search) {
        this.search = search;
        this.experiments = experiments;
        this.plans = plans;
        this.reports = reports;
        this.results = results;
        this.timeline = timeline;
        this.secrets = secrets;
    }

    @Override
    public List<RunTool<?>> tools() {
        return List.of(
                new RunTool<>(
                        "read_record",
                        READS,
                        Arguments.None.class,
                        (run, none) -> own(run),
                        "Read the record that you work for. An experiment comes with its idea, latest plan, verdicts and result."),
                new RunTool<>("search_experiments", READS, Sought.class, this::search, """
                        Find this project's experiments by the words of their idea, plan or result, best first. A result whose \
                        status is not approved has not been accepted by the owner."""),
                new RunTool<>(
                        "read_experiment",
                        READS,
                        Numbered.class,
                        (run, numbered) -> study(inProject(run, numbered.number())),
                        "Read one of this project's experiments: its idea, latest plan, verdicts and result."),
                new RunTool<>(
                        "log_note",
                        ADDS,
                        Note.class,
                        this::log,
                        "Add a note for the owner to your record's timeline. It changes nothing else."));
    }

    private OwnRecord own(AgentRun run) {
        Entity scope = run.scope();
        // Reviewers judge blind, and the timeline has the others' notes and rulings.
        List<Replies.Event> events = run.role().judges()
                ? null
                : timeline.latest(scope.id(), LATEST_EVENTS, 0).stream()
                        .map(ReadingTools::event)
                        .toList();
        return new OwnRecord(
                scope.kind(),
                run.request(),
                scope.kind() == EntityKind.EXPERIMENT ? study(experiments.get(scope.id())) : null,
                events);
    }

    private Rows search(AgentRun run, Sought sought) {
        int offset = requireNonNullElse(sought.offset(), 0);
        Reader reader = new Reader.Agent(EntityKind.EXPERIMENT, requireNonNull(run.projectId()));
        String words = requireNonNullElse(sought.words(), "");
        Hits found = search.find(words, Filter.of(EntityKind.EXPERIMENT), reader, PAGE, offset);
        return new Rows(found.hits().stream().map(this::row).toList(), found.more() ? offset + PAGE : null);
    }

    private Row row(Hit hit) {
        Experiment experiment = experiments.get(hit.found().id());
        Optional<CleanResult> result = resultOf(experiment);
        return new Row(
                experiment.number(),
                experiment.title(),
                experiment.status(),
                result.map(found -> found.text().claim()).orElse(null),
                result.map(CleanResult::status).orElse(null),
                hit.found().outcome(),
                hit.snippet().text().hasMatch() ? hit.snippet().line() : null);
    }

    private Experiment inProject(AgentRun run, int number) {
        return experiments.ofProject(run.projectId()).stream()
                .filter(experiment -> experiment.number() == number)
                .findFirst()
                .orElseThrow(() ->
                        Refusal.notFound("This project has no experiment #" + number + ". See search_experiments."));
    }

    private Study study(Experiment experiment) {
        Optional<CleanResult> result = resultOf(experiment);
        return new Study(
                experiment.number(),
                experiment.title(),
                experiment.status(),
                experiment.details().body(),
                experiment.details().hypothesis(),
                plans.latest(experiment.id()).map(PlanVersion::markdown).orElse(null),
                reports.current(experiment.id())
                        .map(report -> report.findings().stream()
                                .map(PredictionResult::of)
                                .toList())
                        .orElse(null),
                result.map(found -> found.text().filled().text()).orElse(null),
                result.map(CleanResult::status).orElse(null));
    }

    private Optional<CleanResult> resultOf(Experiment experiment) {
        return results.ofExperiment(experiment.id()).stream().findFirst();
    }

    private Noted log(AgentRun run, Note note) {
        String runId = run.id().toString();
        long written = timeline.latest(run.scope().id(), EVENTS_COUNTED, 0).stream()
                .filter(event -> event.marker().equals(Optional.of(NOTE_MARKER)))
                .filter(event -> event.metadata() != null
                        && event.metadata().path(RUN_KEY).asString("").equals(runId))
                .count();
        if (written >= MOST_NOTES) {
            throw Refusal.invalid("A run may log " + MOST_NOTES + " notes. Put the rest in your answer.");
        }
        String text =
                "The " + run.persona().words() + " notes: " + secrets.redactor().redact(Texts.storable(note.note()));
        timeline.post(
                run.scope().kind(),
                run.scope().id(),
                NewEvent.of(EventType.NOTE, Actor.AGENT, text)
                        .with(Json.object()
                                .put(Marker.METADATA_KEY, NOTE_MARKER)
                                .put(RUN_KEY, runId)));
        return new Noted(MOST_NOTES - 1 - (int) written);
    }
}
