package dev.sagan.agents;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.process.Supervised;
import dev.sagan.platform.process.Supervised.State;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import dev.sagan.projects.Branches;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.Projects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Ends a run whose processes are over, and takes its commits. */
@Component
class RunSettler {
    private final RunStore store;
    private final Projects projects;

    RunSettler(RunStore store, Projects projects) {
        this.store = store;
        this.projects = projects;
    }

    void settle(UUID runId, RunFolder folder) throws IOException {
        AgentRunsRecord row = store.load(runId);
        AgentRun run = AgentRun.of(row);
        String branch = run.branchName();
        if (branch == null || !row.getCloneUsed()) {
            store.settle(runId, null, false);
            return;
        }
        try {
            String target = RunWatcher.canSucceed(run) ? branch : UnfinishedWork.branchOf(run);
            store.settle(runId, takeCommits(run, target, folder), false);
        } catch (Refusal refusal) {
            RunFailure failure = new RunFailure(
                    FailureKind.WORK_NOT_SAVED,
                    "The agent's work could not be saved (" + refusal.getMessage() + ").",
                    keptNotice(folder) + " Put the cause right and save it again from the run's page, then retry.",
                    null);
            store.log(runId, failure.message());
            store.noteFailure(runId, failure);
            store.settle(runId, null, true);
        }
    }

    static String keptNotice(RunFolder folder) {
        return "Its files are kept in " + folder.cloneFolder() + "; copy what you need, but run no git there.";
    }

    private String takeCommits(AgentRun run, String branch, RunFolder folder) throws IOException {
        Supervised save = folder.process(Step.SAVE);
        if (!save.state().equals(new State.Exited(0))) {
            throw unsaved(requireNonNullElse(Texts.blankToNull(RunDiagnosis.lastWords(save)), "git was stopped"));
        }
        // The sandbox is gone with every process in it, so the file cannot change between this look and its use.
        if (!Files.exists(folder.bundle(), LinkOption.NOFOLLOW_LINKS)) {
            return run.commit();
        }
        if (!Files.isRegularFile(folder.bundle(), LinkOption.NOFOLLOW_LINKS)) {
            throw unsaved("its bundle is not a regular file");
        }
        GitRepository repository = projects.get(run.projectId()).repository();
        String head = repository.receive(folder.bundle());
        if (!repository.isAncestor(run.commit(), head)) {
            throw unsaved("its commits do not descend from " + run.commit());
        }
        new Branches(repository)
                .set(branch, head)
                .ifPresent(aside -> store.log(
                        run.id(), branch + " had commits that this work lacks. They are kept on " + aside + "."));
        store.log(run.id(), "Saved commit " + Texts.shortHash(head) + " on branch " + branch + ".");
        return head;
    }

    private static Refusal unsaved(String why) {
        return Refusal.conflict("work_not_saved", why);
    }
}
