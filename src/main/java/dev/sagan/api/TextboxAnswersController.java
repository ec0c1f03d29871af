package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.experiments.Clarifications;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Question;
import dev.sagan.experiments.TextLimits;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.Marker;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import dev.sagan.timeline.WorkflowEvent;
import dev.sagan.todos.Todos;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

/** What the owner typed into the boxes of a plan or of a list of questions. Each save is an event. */
@RestController
@RequestMapping("/api/textbox-answers/{kind}/{id}")
@Tag(name = "Experiments")
class TextboxAnswersController {
    private static final String MARKER = Marker.PREFIX + "textbox-answers";
    private static final String ANSWERS = "answers";

    enum AnswerSource implements Coded {
        PLAN,
        CLARIFICATION
    }

    record TypedAnswers(
            @NotNull Map<@Size(min = 1, max = 120) String, @NotNull @Size(max = TextLimits.ANSWER) String> answers,
            @Nullable AnswerSource source) {}

    record LatestAnswers(ObjectNode answers) {}

    record SavedAnswers(boolean ok, Map<String, String> answers) {}

    private final Transactions transactions;
    private final Experiments experiments;
    private final Todos todos;
    private final Clarifications clarifications;
    private final Timeline timeline;

    TextboxAnswersController(
            Transactions transactions,
            Experiments experiments,
            Todos todos,
            Clarifications clarifications,
            Timeline timeline) {
        this.transactions = transactions;
        this.experiments = experiments;
        this.todos = todos;
        this.clarifications = clarifications;
        this.timeline = timeline;
    }

    @GetMapping
    @Operation(summary = "The answers that were saved last")
    LatestAnswers getTextboxAnswers(@PathVariable String kind, @PathVariable UUID id) {
        return new LatestAnswers(timeline.latestMarked(existing(kind, id).id(), MARKER)
                .map(WorkflowEvent::metadata)
                .flatMap(metadata -> metadata.path(ANSWERS).asObjectOpt())
                .orElseGet(Json::object));
    }

    @PatchMapping
    @Operation(summary = "Save answers, in place of all earlier ones")
    SavedAnswers saveTextboxAnswers(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String kind,
            @PathVariable UUID id,
            @Valid @RequestBody TypedAnswers typed) {
        Entity record = existing(kind, id);
        AnswerSource source = requireNonNullElse(typed.source(), AnswerSource.PLAN);
        ObjectNode metadata = Json.object().put(Marker.METADATA_KEY, MARKER).put("source", source.code());
        typed.answers().forEach(metadata.putObject(ANSWERS)::put);
        transactions.run(() -> {
            if (record.kind() == EntityKind.EXPERIMENT && source == AnswerSource.CLARIFICATION) {
                answerThePlanner(caller, experiments.lock(id), typed.answers());
            }
            NewEvent saved = NewEvent.of(EventType.NOTE, Callers.actor(caller), "Saved answers");
            timeline.post(record.kind(), id, saved.with(metadata));
        });
        return new SavedAnswers(true, typed.answers());
    }

    /** A box without a label is keyed by its place in the latest round, from 1. */
    private void answerThePlanner(Caller caller, Experiment experiment, Map<String, String> answers) {
        Callers.requireMaySteer(caller, experiment.details());
        List<Question> asked = clarifications.lastRound(experiment);
        for (int place = 1; place <= asked.size(); place++) {
            String answer = answers.get(String.valueOf(place));
            if (answer != null) {
                clarifications.answer(experiment.id(), asked.get(place - 1).number(), answer);
            }
        }
    }

    private Entity existing(String kind, UUID id) {
        return switch (kind) {
            case "experiment" -> Entity.experiment(experiments.get(id).id());
            case "todo" -> todos.get(id).entity();
            default -> throw Refusal.invalid("unsupported_entity_kind", "The kind must be experiment or todo.");
        };
    }
}
