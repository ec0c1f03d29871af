package dev.sagan.cli;

import dev.sagan.platform.Json;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "marker",
        aliases = "markers",
        description = "Add a marker to an experiment's timeline. It never changes the status.")
final class MarkerCommand extends ScriptCommand {
    @Mixin
    ExperimentArgument target;

    @Parameters(index = "1", paramLabel = "NAME", description = "Such as epm:progress.")
    String name;

    @Option(names = "--event-type", paramLabel = "TYPE", description = "Default note.")
    @Nullable
    String eventType;

    @Option(names = "--from-status", paramLabel = "STATUS")
    @Nullable
    String fromStatus;

    @Option(names = "--to-status", paramLabel = "STATUS")
    @Nullable
    String toStatus;

    @Option(names = "--note", paramLabel = "TEXT")
    @Nullable
    String note;

    @Option(names = "--actor-kind", paramLabel = "KIND", description = "Default agent.")
    @Nullable
    String actorKind;

    @Option(
            names = "--metadata-json",
            paramLabel = "JSON",
            description = "An object. The review options are added to it.")
    String metadataJson = "{}";

    @Option(names = "--review-pair", paramLabel = "PAIR", description = "code_review, interpretation or clean_result.")
    @Nullable
    String reviewPair;

    @Option(names = "--round", paramLabel = "N", description = "1 to 3.")
    @Nullable
    Integer round;

    @Option(names = "--reviewer", paramLabel = "NAME")
    @Nullable
    String reviewer;

    @Option(names = "--verdict", paramLabel = "VERDICT")
    @Nullable
    String verdict;

    @Option(names = "--required-fix", paramLabel = "TEXT")
    @Nullable
    String requiredFix;

    @Option(names = "--reconciler-decision", paramLabel = "TEXT")
    @Nullable
    String reconcilerDecision;

    @Option(names = "--next-status", paramLabel = "STATUS")
    @Nullable
    String nextStatus;

    @Override
    JsonNode request() throws IOException, InterruptedException {
        ObjectNode review = Json.object()
                .put("review_pair", reviewPair)
                .put("round", round)
                .put("reviewer", reviewer)
                .put("verdict", verdict)
                .put("required_fix", requiredFix)
                .put("reconciler_decision", reconcilerDecision)
                .put("next_workflow_status", nextStatus);
        ObjectNode event = Json.object()
                .put("markerType", name)
                .put("eventType", eventType)
                .put("fromStatus", fromStatus)
                .put("toStatus", toStatus)
                .put("note", note)
                .put("actorKind", actorKind)
                .set("metadata", givenMetadata().setAll(withoutNulls(review)));
        return send("POST", target.path(api()) + "/workflow-events", event);
    }

    private ObjectNode givenMetadata() {
        try {
            if (Json.MAPPER.readTree(metadataJson) instanceof ObjectNode object) {
                return object;
            }
        } catch (JacksonException e) {
            throw wrongUsage("--metadata-json is not valid JSON: " + e.getOriginalMessage());
        }
        throw wrongUsage("--metadata-json takes a JSON object");
    }
}
