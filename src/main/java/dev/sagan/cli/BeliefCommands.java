package dev.sagan.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.api.BeliefJson.BeliefDetail;
import dev.sagan.api.BeliefJson.BeliefHistory;
import dev.sagan.api.BeliefJson.BeliefList;
import dev.sagan.api.BeliefJson.BeliefView;
import dev.sagan.api.BeliefJson.OneBelief;
import dev.sagan.api.BeliefJson.UpdateView;
import dev.sagan.knowledge.BeliefStatus;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "belief",
        description = "Keep what the lab believes, and update it from results.",
        subcommands = {
            BeliefCommands.New.class,
            BeliefCommands.ListAll.class,
            BeliefCommands.Show.class,
            BeliefCommands.Edit.class,
            BeliefCommands.History.class,
            BeliefCommands.Confirm.class,
            BeliefCommands.Dismiss.class
        })
final class BeliefCommands {

    private static final String BELIEFS = BeliefName.BELIEFS;

    static final class Standing {

        @Option(
                names = "--status",
                paramLabel = "STATUS",
                description = "draft, active, supported, weakened, falsified, retracted or archived.")
        @Nullable
        String status;

        @Option(names = "--confidence", paramLabel = "LEVEL", description = "low, moderate or high.")
        @Nullable
        String confidence;

        ObjectNode json() {
            return Json.object()
                    .put("status", status == null ? null : status.toLowerCase(Locale.ROOT))
                    .put("confidence", confidence == null ? null : confidence.toUpperCase(Locale.ROOT));
        }
    }

    static final class Fields {

        @Option(names = "--claim", paramLabel = "TEXT", description = "What you believe, in full.")
        @Nullable
        String claim;

        @Option(names = "--kill-criteria", paramLabel = "TEXT", description = "What would make you give it up.")
        @Nullable
        String killCriteria;

        @Option(names = "--next-test", paramLabel = "TEXT")
        @Nullable
        String nextTest;

        @Option(names = "--for", paramLabel = "TEXT", description = "Evidence for it, in your own words.")
        @Nullable
        String evidence;

        @Option(names = "--against", paramLabel = "TEXT", description = "Evidence against it.")
        @Nullable
        String counterevidence;

        @Option(names = "--topic", paramLabel = "TEXT")
        @Nullable
        String topic;

        @Option(names = "--project", paramLabel = "SLUG")
        @Nullable
        String project;

        @Option(
                names = "--public",
                paramLabel = "BOOL",
                arity = "1",
                description = "Whether its project's public page shows it.")
        @Nullable
        Boolean isPublic;

        @Mixin
        Standing standing;

        ObjectNode json(@Nullable String title, ApiClient api) throws IOException, InterruptedException {
            return standing.json()
                    .put("title", title)
                    .put("currentBelief", claim)
                    .put("killCriteria", killCriteria)
                    .put("nextTest", nextTest)
                    .put("evidence", evidence)
                    .put("counterevidence", counterevidence)
                    .put("topic", topic)
                    .put("public", isPublic)
                    .put(
                            "projectId",
                            project == null
                                    ? null
                                    : ProjectCommands.find(api, project).id().toString())
                    .removeNulls();
        }
    }

    abstract static class Reporting extends Subcommand {

        final List<String> heading(BeliefView belief) throws IOException, InterruptedException {
            return List.of(
                    "B" + belief.number() + " " + belief.title(),
                    BeliefLines.standing(belief) + ": " + server().lastingLink(belief.href()));
        }

        final void report(OneBelief reply) throws IOException, InterruptedException {
            output().result(reply, heading(reply.belief()));
        }
    }

    abstract static class OnOne extends Reporting {

        @Parameters(
                index = "0",
                paramLabel = "BELIEF",
                converter = BeliefName.Converter.class,
                description = "As B3, or 3.")
        BeliefName name;

        final String path() throws IOException, InterruptedException {
            return BELIEFS + "/" + name.fetch(api()).belief().id();
        }

        /** The address of the update that has waited longest. */
        final String nextUpdate(BeliefDetail detail) {
            UpdateView update = detail.updates().stream()
                    .findFirst()
                    .orElseThrow(() -> Refusal.conflict(
                            "wrong_status",
                            "No update of B" + name.number() + " waits. To change it, use: sagan belief edit"));
            output().progress(BeliefLines.proposal(update));
            return BELIEFS + "/" + detail.belief().id() + "/updates/" + update.cleanResultId();
        }
    }

    @Command(
            name = "new",
            description = "Write a belief down. It is active, and in the only project, unless you say otherwise.")
    static final class New extends Reporting {

        @Parameters(paramLabel = "TITLE")
        String title;

        @Mixin
        Fields fields;

        @Override
        void run() throws IOException, InterruptedException {
            ObjectNode belief = Json.object().put("status", BeliefStatus.ACTIVE.code());
            ProjectCommands.only(api())
                    .ifPresent(only -> belief.put("projectId", only.id().toString()));
            report(api().post(BELIEFS, belief.setAll(fields.json(title, api())), OneBelief.class));
        }
    }

    @Command(name = "list", description = "List beliefs, last changed first.")
    static final class ListAll extends Subcommand {

        @Option(names = "--status", paramLabel = "STATUS")
        @Nullable
        String status;

        @Option(names = "--project", paramLabel = "SLUG")
        @Nullable
        String project;

        @Override
        void run() throws IOException, InterruptedException {
            String query = "?offset=0" + (status == null ? "" : "&status=" + ApiClient.encode(status))
                    + (project == null
                            ? ""
                            : "&projectId="
                                    + ProjectCommands.find(api(), project).id());
            BeliefList list = api().get(BELIEFS + query, BeliefList.class);
            List<List<String>> rows = list.beliefs().stream()
                    .map(belief -> List.of(
                            "B" + belief.number(),
                            BeliefLines.standing(belief),
                            belief.title()
                                    + (list.flagged().contains(belief.number())
                                            ? "  (rests on a retracted result)"
                                            : "")))
                    .toList();
            output().result(
                            list,
                            rows.isEmpty()
                                    ? List.of("No beliefs. Write one down with: sagan belief new TITLE")
                                    : Output.table(rows));
        }
    }

    @Command(name = "show", description = "Show a belief, with its evidence down to each file's hash.")
    static final class Show extends OnOne {

        @Override
        void run() throws IOException, InterruptedException {
            BeliefDetail detail = name.fetch(api());
            output().result(
                            detail,
                            Stream.concat(heading(detail.belief()).stream(), BeliefLines.body(detail).stream())
                                    .toList());
        }
    }

    @Command(
            name = "edit",
            description = "Change a belief. An empty text clears its field, and the earlier version is kept.")
    static final class Edit extends OnOne {

        @Option(names = "--title", paramLabel = "TEXT")
        @Nullable
        String title;

        @Option(names = "--reason", paramLabel = "TEXT", description = "Kept in its history.")
        @Nullable
        String reason;

        @Mixin
        Fields fields;

        @Override
        void run() throws IOException, InterruptedException {
            ObjectNode change = fields.json(title, api());
            if (change.isEmpty()) {
                throw wrongUsage("Name at least one field to change");
            }
            report(api().call("PATCH", path(), change.put("reason", reason), OneBelief.class));
        }
    }

    @Command(name = "history", description = "List its versions, newest first.")
    static final class History extends OnOne {

        @Override
        void run() throws IOException, InterruptedException {
            BeliefHistory history = api().get(path() + "/versions", BeliefHistory.class);
            output().result(
                            history,
                            Output.table(history.versions().stream()
                                    .map(version -> List.of(
                                            "v" + version.version(),
                                            LocalDate.ofInstant(version.createdAt(), ZoneId.systemDefault())
                                                    .toString(),
                                            BeliefLines.standing(version.snapshot()),
                                            requireNonNullElse(version.reason(), "")))
                                    .toList()));
        }
    }

    @Command(name = "confirm", description = "Confirm the update that has waited longest, as proposed or with changes.")
    static final class Confirm extends OnOne {

        @Option(
                names = "--bearing",
                paramLabel = "SIDE",
                description = "Whether the result counts for it, against it, or neither.")
        @Nullable
        String bearing;

        @Option(names = "--note", paramLabel = "TEXT", description = "Kept in its history.")
        @Nullable
        String note;

        @Mixin
        Standing standing;

        @Override
        void run() throws IOException, InterruptedException {
            BeliefDetail detail = name.fetch(api());
            ObjectNode word = standing.json()
                    .put("bearing", bearing)
                    .put("note", note)
                    .put("baseVersion", detail.belief().version());
            report(api().post(nextUpdate(detail) + "/confirm", word, OneBelief.class));
        }
    }

    @Command(name = "dismiss", description = "Dismiss that update. The belief stays as it is.")
    static final class Dismiss extends OnOne {

        @Override
        void run() throws IOException, InterruptedException {
            report(api().post(nextUpdate(name.fetch(api())) + "/dismiss", Map.of(), OneBelief.class));
        }
    }
}
