package dev.sagan.cli;

import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.io.IOException;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** What is shared: exactly one of these. */
final class SharedArgument {
    @Option(names = "--project", paramLabel = "SLUG", required = true, description = "A project.")
    @Nullable
    String project;

    @Option(
            names = "--record",
            paramLabel = "N",
            required = true,
            converter = RecordName.Converter.class,
            description = "An experiment, as 12, or a task, as T12.")
    @Nullable
    RecordName record;

    @Option(
            names = "--result",
            paramLabel = "RESULT",
            required = true,
            description = "An experiment's number, for its newest result, or a result's id.")
    @Nullable
    String result;

    Entity find(ApiClient api) throws IOException, InterruptedException {
        if (project != null) {
            return new Entity(
                    EntityKind.PROJECT, ProjectCommands.find(api, project).id());
        }
        if (record != null) {
            return record.find(api);
        }
        ResultArgument named = new ResultArgument();
        named.result = Objects.requireNonNull(result);
        return new Entity(
                EntityKind.CLEAN_RESULT,
                UUID.fromString(api.get(named.path(api), JsonNode.class)
                        .at("/cleanResult/id")
                        .asString()));
    }
}
