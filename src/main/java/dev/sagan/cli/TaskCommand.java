package dev.sagan.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.api.TodoJson.TodoDetail;
import dev.sagan.api.TodoJson.TodoView;
import dev.sagan.experiments.Blocker;
import dev.sagan.todos.Phase;
import dev.sagan.workflow.TodoMove;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that moves a task, and reports where it then stands. */
abstract class TaskCommand extends Subcommand {
    static final String TODOS = "/api/todos";

    final TodoDetail move(UUID id, String move, Object body) throws IOException, InterruptedException {
        return api().post(TODOS + "/" + id + "/" + move, body, TodoDetail.class);
    }

    final @Nullable UUID projectId(@Nullable String slug) throws IOException, InterruptedException {
        return slug == null ? null : ProjectCommands.find(api(), slug).id();
    }

    final void report(TodoDetail moved, WorkCommand.Following following) throws IOException, InterruptedException {
        TodoDetail now = moved;
        if (now.todo().working() && following.isWanted(server())) {
            api().outlastOutages();
            String shown = "";
            while (now.todo().working()) {
                if (!shown.equals(now.todo().phase().words())) {
                    shown = now.todo().phase().words();
                    output().progress("T" + now.todo().number() + " " + shown);
                }
                Thread.sleep(Follower.PAUSE);
                now = api().get(TODOS + "/" + now.todo().id(), TodoDetail.class);
            }
            if (now.todo().blocker() != null) {
                exitWithFailure();
            }
        }
        report(now);
    }

    final void report(TodoDetail detail) throws IOException, InterruptedException {
        TodoView todo = detail.todo();
        List<String> lines = new ArrayList<>(List.of(
                "T" + todo.number() + " " + todo.text(),
                todo.status().code() + " (" + todo.phase().words() + "): " + server().lastingLink(todo.href())));
        Blocker blocker = todo.blocker();
        if (blocker != null) {
            lines.add(blocker.cause());
            requireNonNullElse(blocker.evidence(), "").lines().forEach(line -> lines.add("  | " + line));
            lines.add(blocker.fix());
        } else if (detail.questions() != null) {
            lines.add(detail.questions());
        } else if (todo.phase() == Phase.PLAN_PENDING) {
            lines.addAll(List.of("", requireNonNull(todo.planMd()), "", "Plan hash: " + todo.planHash()));
        } else if (detail.delivery() != null && !todo.working()) {
            lines.addAll(DeliveryCommands.describe(detail.delivery(), new RecordName(true, todo.number())));
        }
        output().result(detail, lines);
        output().progress("You can: sagan task "
                + todo.moves().stream().map(TodoMove::code).collect(joining("|")) + " " + todo.number());
        if (todo.working() && server().isOwn()) {
            output().progress("No server is running now; the work goes on with: " + server().serveCommand());
        }
    }

    /** A command about one task. */
    abstract static class OnOne extends TaskCommand {
        @Parameters(
                index = "0",
                paramLabel = "N",
                converter = RecordName.Converter.class,
                description = "The task's number, as 12 or T12.")
        RecordName name;

        final TodoDetail fetch() throws IOException, InterruptedException {
            return api().get(TODOS + "/by-number/" + name.number(), TodoDetail.class);
        }

        final TodoDetail move(String move, Object body) throws IOException, InterruptedException {
            return move(fetch().todo().id(), move, body);
        }
    }

    static final class AgentOptions {
        @Option(names = "--project", paramLabel = "SLUG", description = "Whose code. Not needed if there is only one.")
        @Nullable
        String project;

        @Option(names = "--role", paramLabel = "NAME", description = "One of the project's own roles.")
        @Nullable
        String role;
    }
}
