package dev.sagan.deliveries;

import static dev.sagan.platform.schema.Tables.DELIVERIES;
import static java.util.Objects.requireNonNull;

import dev.sagan.agents.AgentRun;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.DeliveriesRecord;
import dev.sagan.projects.Branches;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Entity;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
public class Deliveries {
    private static final int LONGEST_DIFF = 500_000;

    private final DSLContext db;
    private final Transactions transactions;
    private final Changes changes;
    private final Projects projects;

    Deliveries(DSLContext db, Transactions transactions, Changes changes, Projects projects) {
        this.db = db;
        this.transactions = transactions;
        this.changes = changes;
        this.projects = projects;
    }

    public Delivery addReport(Entity scope, AgentRun author, String report) {
        return add(scope, author, new DeliveriesRecord().setReport(report));
    }

    /** For the commit that the run ended at. Adding it twice gives the same delivery. */
    public Delivery addBranch(
            Entity scope, AgentRun author, String report, String baseCommit, @Nullable String checkCommand) {
        Project project = projects.get(author.projectId());
        Branches branches = new Branches(project.repository());
        String commit = requireNonNull(author.headCommit());
        // Noted now: by the time of the merge, the owner may have checked out this very branch to try it.
        String into = Optional.ofNullable(project.settings().baseBranch())
                .or(branches::checkedOut)
                .orElse(null);
        return add(
                scope,
                author,
                new DeliveriesRecord()
                        .setReport(report)
                        .setBranch(author.branchName())
                        .setBaseCommit(baseCommit)
                        .setCommit(commit)
                        .setChangedFiles(
                                branches.changedFiles(baseCommit, commit).toArray(String[]::new))
                        .setCheckCommand(checkCommand)
                        .setMergeInto(into));
    }

    private Delivery add(Entity scope, AgentRun author, DeliveriesRecord row) {
        row.setId(UUID.randomUUID())
                .setScopeKind(scope.kind().code())
                .setScopeId(scope.id())
                .setProjectId(author.projectId())
                .setAgentRunId(author.id());
        db.insertInto(DELIVERIES)
                .set(row)
                .onConflict(DELIVERIES.AGENT_RUN_ID)
                .doNothing()
                .execute();
        return where(DELIVERIES.AGENT_RUN_ID.eq(author.id())).getFirst();
    }

    public Delivery get(UUID id) {
        return where(DELIVERIES.ID.eq(id)).stream().findFirst().orElseThrow(() -> unknown(id));
    }

    /** Newest first. */
    public List<Delivery> of(UUID scopeId) {
        return where(DELIVERIES.SCOPE_ID.eq(scopeId));
    }

    public Optional<Delivery> latest(UUID scopeId) {
        return of(scopeId).stream().findFirst();
    }

    /** The latest, then earlier ones that still wait for the owner. */
    public List<Delivery> current(UUID scopeId) {
        List<Delivery> all = of(scopeId);
        return all.stream()
                .filter(delivery -> delivery.equals(all.getFirst()) || delivery.offersMerge() || delivery.pushFailed())
                .toList();
    }

    /** Those whose merge is on offer, or whose push failed. */
    public List<Delivery> waitingForOwner() {
        return where(DELIVERIES
                .MERGE_STATE
                .eq(Delivery.Merge.State.OFFERED.code())
                .or(DELIVERIES.PUSH_STATE.eq(Delivery.Push.State.FAILED.code())));
    }

    /** Empty for a report. */
    public String diff(Delivery delivery) {
        Delivery.Branch branch = delivery.branch();
        return branch == null
                ? ""
                : projects.get(delivery.projectId())
                        .repository()
                        .diff(branch.baseCommit(), branch.commit(), LONGEST_DIFF);
    }

    /** With the row locked. */
    Delivery update(UUID id, Consumer<DeliveriesRecord> change) {
        return transactions.call(() -> {
            DeliveriesRecord row = db.selectFrom(DELIVERIES)
                    .where(DELIVERIES.ID.eq(id))
                    .forUpdate()
                    .fetchOptional()
                    .orElseThrow(() -> unknown(id));
            change.accept(row);
            row.setUpdatedAt(Instant.now()).update();
            changes.announce(row.getScopeId());
            return Delivery.of(row);
        });
    }

    private List<Delivery> where(Condition condition) {
        return db.selectFrom(DELIVERIES)
                .where(condition)
                .orderBy(DELIVERIES.POSITION.desc())
                .fetch(Delivery::of);
    }

    private static Refusal unknown(UUID id) {
        return Refusal.notFound("There is no delivery " + id + ".");
    }
}
