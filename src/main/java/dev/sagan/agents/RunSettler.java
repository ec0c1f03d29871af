package dev.sagan.agents;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.process.Supervised;
import dev.sagan.platform.process.Supervised.State;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.Projects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.Optional;
import java.util.UUID;
import org.jooq.JSONB;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Decides what came of a run whose processes are over, and takes its commits. */
@Component
class RunSettler {
    private static final String LOST = "The run's process vanished, as it does when the machine restarts. Retry.";

    private final RunStore store;
    private final Projects projects;

    RunSettler(RunStore store, Projects projects) {
        this.store = store;
        this.projects = projects;
    }

    void settle(UUID runId, RunFolder folder) throws IOException {
        AgentRunsRecord row = store.load(runId);
        if (RunWatcher.canSucceed(AgentRun.of(row))) {
            failure(row, folder).ifPresent(message -> store.noteFailure(runId, message));
        }
        AgentRun run = AgentRun.of(store.load(runId));
        String branch = run.branchName();
        if (branch == null || folder.process(Step.AGENT).state() instanceof State.NotStarted) {
            store.settle(runId, null, false);
            return;
        }
        try {
            String target =
                    RunWatcher.canSucceed(run) ? branch : branch + "-unfinished-" + Texts.shortHash(runId.toString());
            store.settle(runId, takeCommits(run, target, folder), false);
        } catch (Refusal refusal) {
            String message =
                    "The agent's work could not be saved (" + refusal.getMessage() + "). " + keptNotice(folder);
            store.log(runId, message);
            store.noteFailure(runId, message + " Put the cause right, then retry.");
            store.settle(runId, null, true);
        }
    }

    static String keptNotice(RunFolder folder) {
        return "Its files are kept in " + folder.cloneFolder() + "; copy what you need, but run no git there.";
    }

    private static Optional<String> failure(AgentRunsRecord row, RunFolder folder) throws IOException {
        Supervised setup = folder.process(Step.SETUP);
        if (!(setup.state() instanceof State.Exited(int setupCode))) {
            return Optional.of(LOST);
        }
        if (setupCode != 0) {
            return Optional.of("The project's setup command failed in the sandbox, with exit code " + setupCode
                    + ". Fix it in the project's settings, or list the folders and hosts that it needs there; then retry.\n"
                    + lastWords(setup));
        }
        Supervised agent = folder.process(Step.AGENT);
        if (!(agent.state() instanceof State.Exited(int agentCode))) {
            return Optional.of(LOST);
        }
        if (agentCode != 0) {
            return Optional.of(("The agent's program ended with exit code " + agentCode
                            + ". Check its path and version in Settings, and the machine's free memory; then retry.\n"
                            + OutputLines.tail(agent.errors()))
                    .strip());
        }
        return answerProblem(AgentRun.of(row).role(), row.getAnswer());
    }

    private static Optional<String> answerProblem(Role role, @Nullable JSONB answer) {
        if (answer == null) {
            return Optional.of("The " + role.words()
                    + " ended without giving its answer. Read the end of the transcript, then retry.");
        }
        return AnswerSchema.firstMistake(role, Json.fromColumn(answer, JsonNode.class))
                .or(() -> brokenRule(role, answer))
                .map(why -> "The " + role.words() + "'s answer cannot be used: " + why + ". Retry.");
    }

    private static Optional<String> brokenRule(Role role, JSONB answer) {
        try {
            Json.fromColumn(answer, role.answerType());
            return Optional.empty();
        } catch (JacksonException e) {
            return Optional.of(String.valueOf(
                    e.getCause() instanceof IllegalArgumentException broken
                            ? broken.getMessage()
                            : e.getOriginalMessage()));
        }
    }

    private String takeCommits(AgentRun run, String branch, RunFolder folder) throws IOException {
        Supervised save = folder.process(Step.SAVE);
        if (!save.state().equals(new State.Exited(0))) {
            throw unsaved(requireNonNullElse(Texts.blankToNull(lastWords(save)), "git was stopped"));
        }
        // The sandbox is gone with every process in it, so the file cannot change between this look and its use.
        if (!Files.exists(folder.bundle(), LinkOption.NOFOLLOW_LINKS)) {
            return run.commit();
        }
        if (!Files.isRegularFile(folder.bundle(), LinkOption.NOFOLLOW_LINKS)) {
            throw unsaved("its bundle is not a regular file");
        }
        GitRepository repository = projects.get(run.projectId()).repository();
        String head = repository.receive(folder.bundle(), branch);
        if (!repository.isAncestor(run.commit(), head)) {
            throw unsaved("its commits do not descend from " + run.commit());
        }
        store.log(run.id(), "Saved commit " + Texts.shortHash(head) + " on branch " + branch + ".");
        return head;
    }

    private static Refusal unsaved(String why) {
        return Refusal.conflict("work_not_saved", why);
    }

    /** The script's own output or, if it never began, the sandbox's complaint. */
    private static String lastWords(Supervised process) throws IOException {
        String output = OutputLines.tail(process.output());
        return output.isEmpty() ? OutputLines.tail(process.errors()) : output;
    }
}
