package dev.sagan.workflow;

import static dev.sagan.testing.TestServer.service;
import static dev.sagan.workflow.Lab.OWNER;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.ArtifactStatus;
import dev.sagan.compute.Backends;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobState;
import dev.sagan.experiments.ApprovalRequest;
import dev.sagan.experiments.ApprovalRequests;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.inbox.Inbox;
import dev.sagan.inbox.InboxItem;
import dev.sagan.platform.Sha256;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.ResultStatus;
import dev.sagan.results.RunReport;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OwnerMovesTest {
    private static final String QUICK = Lab.plan("command: echo 1 > a.txt\noutputs: a.txt");

    private final Decisions decisions = service(Decisions.class);
    private final Controls controls = service(Controls.class);
    private final Proposals proposals = service(Proposals.class);

    @TempDir
    Path folder;

    private TestRepository repository;

    @BeforeEach
    void createRepository() {
        repository = TestRepository.create(folder.resolve("repo"));
    }

    @Test
    void anApprovalOfAnEarlierCommitOrTextIsStale() {
        Experiment experiment = Lab.propose(QUICK, repository);
        Seal first = Lab.seal(experiment);
        repository.write("new.txt", "A later commit.").commit();
        proposals.revise(experiment.id(), QUICK, Route.LIGHT, OWNER);
        assertThatThrownBy(
                        () -> decisions.approve(experiment.id(), new Decisions.Seen(first.hash(), null), OWNER, null))
                .hasFieldOrPropertyWithValue("code", "stale_plan_hash");

        assertThatThrownBy(() -> decisions.approve(
                        experiment.id(), new Decisions.Seen(null, first.plan().planSha256()), OWNER, null))
                .hasMessageContaining("Send the seal");

        service(Records.class).setPlan(experiment.id(), QUICK + "\nOne more line.\n", OWNER);

        assertThatThrownBy(() -> decisions.approve(
                        experiment.id(), new Decisions.Seen(null, first.plan().planSha256()), OWNER, null))
                .hasFieldOrPropertyWithValue("code", "stale_plan_hash");
        assertThat(Lab.seal(experiment).planVersion()).isEqualTo(2);
        assertThat(Lab.jobs(experiment)).isEmpty();
    }

    @Test
    void theSamePlanAndCommitHaveTheSameSeal() {
        assertThat(Lab.seal(Lab.propose(QUICK, repository)).hash())
                .isEqualTo(Lab.seal(Lab.propose(QUICK, repository)).hash());
    }

    @Test
    void approvingManyTimesAtOnceRunsTheJobOnce() {
        Experiment experiment = Lab.propose(QUICK, repository);

        List<CompletableFuture<Boolean>> approvals = IntStream.range(0, 6)
                .mapToObj(ignored -> CompletableFuture.supplyAsync(
                                () -> Lab.approve(experiment), Thread::startVirtualThread)
                        .handle((approved, refusal) -> refusal == null))
                .toList();

        assertThat(approvals).filteredOn(CompletableFuture::join).hasSize(1);
        assertThat(Lab.jobs(Lab.settled(experiment))).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"APPROVED", "RUNNING", "COMPLETED"})
    void noStatusChangeGetsADrivenExperimentPastItsApproval(Status status) {
        Experiment experiment = Lab.propose(QUICK, repository);

        assertThatThrownBy(() -> controls.setStatus(experiment.id(), status, OWNER, null))
                .isInstanceOfSatisfying(
                        IllegalMove.class,
                        refusal -> assertThat(refusal.legalMoves()).contains(OwnerMove.APPROVE, OwnerMove.REJECT));
        assertThat(Lab.current(experiment).status()).isEqualTo(Status.PLAN_PENDING);
    }

    @Test
    void aRecordTakesAnyStatusAndLaunchesNothing() {
        Records records = service(Records.class);
        Experiment record = records.file(Details.of("Kept by a script", null, null, null), Status.PROPOSED, OWNER);
        records.setPlan(record.id(), QUICK, OWNER);

        for (Status status : Status.values()) {
            assertThat(controls.setStatus(record.id(), status, OWNER, null).status())
                    .isEqualTo(status);
        }

        assertThat(service(Seals.class).latest(record.id())).isEmpty();
        assertThat(Lab.jobs(record)).isEmpty();
        assertThatThrownBy(() -> decisions.promote(record.id(), true, OWNER, null))
                .hasFieldOrPropertyWithValue("code", "no_pending_run");
        records.setHasCleanResult(record.id(), true);
        assertThat(decisions
                        .promote(record.id(), false, OWNER, null)
                        .experiment()
                        .status())
                .isEqualTo(Status.COMPLETED);
    }

    @Test
    void aDeferredPlanCanStillBeApproved() {
        Experiment experiment = Lab.propose(QUICK, repository);

        assertThat(decisions.defer(experiment.id(), OWNER, null).status()).isEqualTo(Status.ON_HOLD);

        assertThat(Lab.settled(Lab.approve(experiment)).status()).isEqualTo(Status.AWAITING_PROMOTION);
        assertThat(service(ApprovalRequests.class).of(experiment.id()))
                .extracting(ApprovalRequest::status)
                .containsExactly(ApprovalRequest.State.APPROVED, ApprovalRequest.State.DEFERRED);
    }

    @Test
    void aRejectedPlanWaitsInTheInboxAndCannotBeApproved() {
        Experiment experiment = Lab.propose(QUICK, repository);

        decisions.reject(experiment.id(), OWNER, "Too few seeds.");

        assertThat(service(Inbox.class).items())
                .filteredOn(item -> item.experiment().id().equals(experiment.id()))
                .extracting(InboxItem::ask, InboxItem::context)
                .containsExactly(tuple(InboxItem.Ask.REVISE, "The plan was rejected: Too few seeds."));
        assertThatThrownBy(() -> Lab.approve(experiment)).isInstanceOf(IllegalMove.class);
    }

    @Test
    void pausingStopsTheJobAndResumingRunsItAgain() {
        Experiment experiment = Lab.approve(Lab.propose(Lab.plan("""
                command: echo 1 > a.txt; if mkdir "$SAGAN_CACHE/once"; then echo started; sleep 600; fi
                outputs: a.txt
                """), repository));
        Lab.until(
                () -> Lab.jobs(experiment).stream().anyMatch(job -> job.signs().logBytes() > 0));

        controls.pause(experiment.id(), OWNER, null);
        controls.resume(experiment.id(), OWNER);

        assertThat(Lab.settled(experiment).status()).isEqualTo(Status.AWAITING_PROMOTION);
        assertThat(Lab.jobs(experiment)).extracting(Job::state).containsExactly(JobState.CANCELLED, JobState.SUCCEEDED);
        assertThat(Lab.artifacts(experiment))
                .extracting(Artifact::status)
                .containsExactly(ArtifactStatus.PARTIAL, ArtifactStatus.VERIFIED);
    }

    @Test
    void cancellingEndsRunningAndWaitingJobs() {
        int jobs = service(Backends.class).all().getFirst().maxParallelJobs() + 1;
        String values = IntStream.range(0, jobs).mapToObj(String::valueOf).collect(joining(", "));
        Experiment experiment =
                Lab.approve(Lab.propose(Lab.plan("command: sleep 600\nmatrix: {N: [" + values + "]}"), repository));
        Lab.until(() -> Lab.current(experiment).status() == Status.RUNNING);

        controls.cancel(experiment.id(), OWNER, null);

        assertThat(Lab.settled(experiment).status()).isEqualTo(Status.CANCELLED);
        assertThat(Lab.jobs(experiment))
                .extracting(Job::state)
                .containsOnly(JobState.CANCELLED)
                .hasSize(jobs);
        assertThat(Lab.jobs(experiment).getLast().startedAt()).isNull();
    }

    @Test
    void aFixNeedsANewApprovalAndItsOutputsAreNotPooledWithTheOld() {
        String plan = Lab.plan("command: sh run.sh\nmatrix: {N: [0, 1]}\noutputs: a.txt");
        repository.write("run.sh", "echo old > a.txt; exit $N").commit();
        Experiment blocked = Lab.run(plan, repository);
        String fixed = repository.write("run.sh", "echo new > a.txt").commit();

        assertThat(proposals.revise(blocked.id(), plan, Route.LIGHT, OWNER).status())
                .isEqualTo(Status.PLAN_PENDING);
        RunReport report = Lab.report(Lab.settled(Lab.approve(blocked)));

        assertThat(report.commit()).isEqualTo(fixed);
        assertThat(report.outputs())
                .extracting(output -> output.artifact().sha256())
                .containsExactly(Sha256.of("new\n"), Sha256.of("new\n"));
        assertThat(Lab.artifacts(blocked)).hasSize(4);
    }

    @Test
    void anIdeaDoesNotStartWithoutAnAgentAndSaysHowToEnableOne() {
        Project project = service(Projects.class).forRepository(GitRepository.at(repository.folder()));
        Experiment idea =
                service(Records.class).file(Details.of("An idea", null, null, project.id()), Status.PROPOSED, OWNER);

        assertThatThrownBy(() -> proposals.dispatchPlanner(idea.id(), null, OWNER))
                .hasMessageContaining("sagan agent enable");
        assertThat(Lab.current(idea).isDriven()).isFalse();
    }

    @Test
    void cancellingLeavesNoResultOrRequestWaiting() {
        Experiment finished = Lab.run(QUICK, repository);
        Experiment record =
                service(Records.class).file(Details.of("A record", null, null, null), Status.PLAN_PENDING, OWNER);

        controls.cancel(finished.id(), OWNER, null);
        controls.setStatus(record.id(), Status.ARCHIVED, OWNER, null);

        assertThat(service(CleanResults.class).ofExperiment(finished.id()))
                .extracting(CleanResult::status)
                .containsExactly(ResultStatus.ARCHIVED);
        assertThat(service(ApprovalRequests.class).of(record.id()))
                .extracting(ApprovalRequest::status)
                .containsExactly(ApprovalRequest.State.CANCELLED);
    }

    @Test
    void aThresholdMovedAfterTheVerdictMakesTheResultExploratory() {
        String plan = Lab.plan("command: printf 'v,arm\\n0.5,a\\n0.52,a\\n0.54,a\\n' > r.csv\noutputs: r.csv") + """
                ```predictions
                - {id: H1, claim: It is high, data: r.csv, value: v, where: {arm: a}, estimate: mean, cluster: row, expect: "> 0.9"}
                ```
                """;
        Experiment experiment = Lab.run(plan, repository);
        assertThat(Lab.report(experiment).isExploratory()).isFalse();

        proposals.revise(experiment.id(), plan.replace("> 0.9", "> 0.4"), Route.LIGHT, OWNER);
        assertThat(Lab.seal(experiment).followsARun()).isTrue();
        Lab.settled(Lab.approve(experiment));

        CleanResult result =
                service(CleanResults.class).ofExperiment(experiment.id()).getFirst();
        assertThat(result.text().title()).startsWith("Exploratory. Supported");
        assertThat(result.text().bodyMd()).contains("the mean of v, where arm is a, to be > 0.4");
        assertThat(TestClient.owner().get(result.href()).text())
                .contains("H1 refuted", "are exploratory")
                .doesNotContain("Edited by hand");
        TestClient.owner()
                .patch("/api/clean-results/" + result.id(), Map.of("claim", "It is 9.99."))
                .ok();
        assertThat(TestClient.owner().get(result.href()).text()).contains("Edited by hand");
    }
}
