package dev.sagan.agents;

import static dev.sagan.platform.schema.Tables.AGENT_RUNS;

import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import dev.sagan.projects.GitRepository;
import java.util.Objects;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

/** The commits of a run that failed or was cancelled, which the next run on its branch starts from. */
@Component
class UnfinishedWork {
    // A clone has this many commits, and must hold the one that the run's work is measured from.
    private static final int CLONE_DEPTH = 50;

    private final DSLContext db;
    private final RunStore store;

    UnfinishedWork(DSLContext db, RunStore store) {
        this.db = db;
        this.store = store;
    }

    static String branchOf(AgentRun run) {
        return run.branchName() + "-unfinished-" + Texts.shortHash(run.id().toString());
    }

    static Condition earlierOnBranch(AgentRunsRecord row) {
        return AGENT_RUNS
                .SCOPE_ID
                .eq(row.getScopeId())
                .and(AGENT_RUNS.BRANCH_NAME.eq(row.getBranchName()))
                .and(AGENT_RUNS.CREATED_AT.lt(row.getCreatedAt()));
    }

    /** The commit for the run's clone. It goes by the branch as it is now, so the owner can amend or delete the work. */
    String takeOver(AgentRun run, GitRepository repository) {
        Optional<AgentRun> earlier = db
                .selectFrom(AGENT_RUNS)
                .where(earlierOnBranch(store.load(run.id())), AGENT_RUNS.CLONE_USED.isTrue())
                .orderBy(AGENT_RUNS.CREATED_AT.desc())
                .fetch(AgentRun::of)
                .stream()
                .takeWhile(other -> other.headCommit() == null)
                .filter(other -> repository.isAncestor(run.commit(), branchOf(other)))
                .findFirst()
                .filter(other -> !repository.isAncestor(run.commit(), branchOf(other) + "~" + CLONE_DEPTH));
        String commit = earlier.map(other -> repository.commit(branchOf(other))).orElse(null);
        store.update(run.id(), row -> row.setInheritedCommit(commit));
        earlier.ifPresent(
                other -> store.log(run.id(), "Starting from the unfinished work on " + branchOf(other) + "."));
        return Objects.requireNonNullElse(commit, run.commit());
    }
}
