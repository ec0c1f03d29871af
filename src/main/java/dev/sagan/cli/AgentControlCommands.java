package dev.sagan.cli;

import dev.sagan.agents.Provider;
import dev.sagan.agents.RunWait;
import dev.sagan.api.AgentControlsJson.AgentControlsChange;
import dev.sagan.api.AgentControlsJson.AgentControlsView;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** The subcommands of {@code sagan agent} that act on runs. */
final class AgentControlCommands {
    static final String CONTROLS = "/api/agent-controls";

    private static final String RUNS = "/api/agent-runs";

    private static final String LATEST_RUNS = RUNS + "?limit=30";
    private static final int SHORT_ID = 8;

    private AgentControlCommands() {}

    /** Takes a whole id, or the start of one that {@code agent runs} lists. */
    private static String runPath(ApiClient api, String typed) throws IOException, InterruptedException {
        if (typed.contains("-")) {
            return RUNS + "/" + ApiClient.encode(typed);
        }
        List<String> ids = api.get(LATEST_RUNS, JsonNode.class)
                .path("runs")
                .valueStream()
                .map(run -> run.path("id").asString())
                .filter(id -> id.startsWith(typed))
                .toList();
        if (ids.size() != 1 || typed.length() < SHORT_ID) {
            throw Refusal.notFound("\"" + typed + "\" is not the id of a recent run. See: sagan agent runs");
        }
        return RUNS + "/" + ids.getFirst();
    }

    /** A line for each thing that the owner may want to act on. */
    static List<String> notices(AgentControlsView controls) {
        List<String> lines = new ArrayList<>();
        if (controls.haltedAt() != null) {
            lines.add("All agents are halted. To let them go on, run: sagan agent unhalt");
        }
        lines.addAll(noticesBesidesHalt(controls));
        return lines;
    }

    static List<String> noticesBesidesHalt(AgentControlsView controls) {
        List<String> lines = new ArrayList<>();
        controls.rateLimits()
                .forEach(limit -> lines.add(limit.provider().label() + " waits for its rate limit to reset at "
                        + limit.resetsAt().truncatedTo(ChronoUnit.SECONDS) + ". To try now, run: sagan agent end-wait "
                        + limit.provider().command()));
        if (!controls.keptClones().isEmpty()) {
            lines.add("The work of " + Texts.count(controls.keptClones().size(), "agent run")
                    + " is not saved. See: sagan agent clones");
        }
        return lines;
    }

    @Command(name = "halt", description = "Stop all agents, keeping their work, and start none. Jobs go on.")
    static final class Halt extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            AgentControlsView controls = api().call("POST", CONTROLS + "/halt", null, AgentControlsView.class);
            output().result(controls, notices(controls));
        }
    }

    @Command(name = "unhalt", description = "Let halted agents go on where they stopped.")
    static final class Unhalt extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            output().result(
                            api().call("POST", CONTROLS + "/unhalt", null, AgentControlsView.class),
                            "Agents may work again.");
        }
    }

    @Command(name = "cap", description = "Show or set how many agent runs may work at once.")
    static final class Cap extends Subcommand {
        @Parameters(paramLabel = "RUNS", arity = "0..1", description = "The new cap.")
        @Nullable
        Integer most;

        @Override
        void run() throws IOException, InterruptedException {
            AgentControlsView controls = most == null
                    ? api().get(CONTROLS, AgentControlsView.class)
                    : api().call("PATCH", CONTROLS, new AgentControlsChange(most), AgentControlsView.class);
            output().result(
                            controls,
                            "At most " + Texts.count(controls.maxParallelRuns(), "run") + " will work at once.");
        }
    }

    @Command(name = "end-wait", description = "End a program's wait for a rate limit or an overloaded API.")
    static final class EndWait extends Subcommand {
        @Parameters(paramLabel = "NAME", description = "claude or codex.")
        String name = "";

        @Override
        void run() throws IOException, InterruptedException {
            Provider provider = Provider.named(name);
            output().result(
                            api().call("DELETE", CONTROLS + "/waits/" + provider.code(), null, AgentControlsView.class),
                            provider.label()
                                    + "'s runs wait no longer. If the API still objects, they will wait again.");
        }
    }

    @Command(name = "runs", description = "List the latest agent runs, with what each waits for or failed of.")
    static final class Runs extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            JsonNode reply = api().get(LATEST_RUNS, JsonNode.class);
            List<List<String>> rows = new ArrayList<>();
            for (JsonNode run : reply.path("runs")) {
                rows.add(List.of(
                        run.path("id").asString().substring(0, SHORT_ID),
                        run.path("status").asString(),
                        run.hasNonNull("costUsd")
                                ? Amounts.dollars(run.path("costUsd").decimalValue())
                                : "",
                        run.path("request").asString()));
                if (run.hasNonNull("waiting")) {
                    rows.add(List.of(
                            "",
                            "",
                            "",
                            "Waits "
                                    + Json.MAPPER
                                            .treeToValue(run.path("waiting"), RunWait.class)
                                            .describe() + "."));
                }
                run.path("lastError").asString("").lines().forEach(line -> rows.add(List.of("", "", "", line)));
            }
            output().result(reply, rows.isEmpty() ? List.of("No agent has run yet.") : Output.table(rows));
        }
    }

    @Command(name = "cancel", description = "Cancel one agent run. An implementer's work is kept for the next.")
    static final class Cancel extends Subcommand {
        @Parameters(paramLabel = "RUN", description = "Its id, from: sagan agent runs")
        String runId = "";

        @Override
        void run() throws IOException, InterruptedException {
            output().result(
                            api().call("POST", runPath(api(), runId) + "/cancel", null, JsonNode.class),
                            "The run is cancelled.");
        }
    }

    @Command(name = "retry", description = "Start a new run in place of one that failed or was cancelled.")
    static final class Retry extends Subcommand {
        @Parameters(paramLabel = "RUN", description = "Its id, from: sagan agent runs")
        String runId = "";

        @Override
        void run() throws IOException, InterruptedException {
            JsonNode reply = api().call("POST", runPath(api(), runId) + "/retry", null, JsonNode.class);
            output().result(
                            reply,
                            reply.path("message").asString()
                                    + (reply.hasNonNull("runId")
                                            ? " The new run is "
                                                    + reply.path("runId").asString() + "."
                                            : ""));
        }
    }

    @Command(name = "clones", description = "List the clones whose work could not be saved; save or discard one.")
    static final class Clones extends Subcommand {
        @Option(names = "--save", paramLabel = "RUN", description = "Try again to save this run's work as a branch.")
        @Nullable
        UUID save;

        @Option(
                names = "--discard",
                paramLabel = "RUN",
                description = "Delete this run's clone, with its unsaved work.")
        @Nullable
        UUID discard;

        @Override
        void run() throws IOException, InterruptedException {
            if (save != null && discard != null) {
                throw wrongUsage("Give --save or --discard, not both");
            }
            if (save != null) {
                output().result(
                                api().call(
                                                "POST",
                                                CONTROLS + "/clones/" + save + "/save",
                                                null,
                                                AgentControlsView.class),
                                "Saving it. The clone leaves this list once its work is on a branch.");
            } else if (discard != null) {
                output().result(
                                api().call("DELETE", CONTROLS + "/clones/" + discard, null, AgentControlsView.class),
                                "The clone is discarded.");
            } else {
                AgentControlsView controls = api().get(CONTROLS, AgentControlsView.class);
                List<List<String>> rows = controls.keptClones().stream()
                        .map(clone -> List.of(clone.runId().toString(), clone.request(), clone.folder()))
                        .toList();
                output().result(controls, rows.isEmpty() ? List.of("No clone is kept.") : Output.table(rows));
            }
        }
    }
}
