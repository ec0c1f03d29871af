package dev.sagan.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.compute.Job;
import dev.sagan.compute.JobState;
import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.projects.Policy;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.spend.PolicyApprovals;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Timeline;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BudgetTest {
    @TempDir
    Path folder;

    private static String report(String usd) {
        return "echo '{\"costUsd\": " + usd + "}' >> \"$SAGAN_PROGRESS_FILE\"";
    }

    private Experiment run(String compute, String budget) {
        return Lab.run(
                Lab.plan(compute) + "```budget\n" + budget + "\n```\n", TestRepository.create(folder.resolve("repo")));
    }

    @Test
    void stopsAJobMidRunAndGoesOnWhenTheOwnerRaisesTheLimit() throws IOException {
        Experiment blocked = run("""
                command: |
                  echo half > part.txt
                  if mkdir "$SAGAN_CACHE/once"; then %s; sleep 600; fi
                  %s
                outputs: [part.txt]
                """.formatted(report("6"), report("1.5")), "{warnUsd: 2, maxUsd: 5}");
        String path = "/api/experiments/" + blocked.id();

        assertThat(blocked.progress().blocker().cause())
                .isEqualTo("The budget is spent: $6.00 spent since approval, of a limit of $5.00.");
        assertThat(Lab.jobs(blocked)).extracting(Job::state).containsExactly(JobState.CANCELLED);
        assertThat(Lab.output(blocked, "part.txt")).isEqualTo("half\n");
        assertThatThrownBy(() -> TestServer.service(Controls.class).retry(blocked.id(), Lab.OWNER))
                .hasMessageContaining("sagan budget " + blocked.number());
        assertThat(TestClient.owner()
                        .send("PUT", path + "/budget", Map.of("maxUsd", 6))
                        .status())
                .isEqualTo(400);

        TestClient.owner().send("PUT", path + "/budget", Map.of("maxUsd", 10)).ok();

        assertThat(Lab.settled(blocked).status()).isEqualTo(Status.AWAITING_PROMOTION);
        assertThat(TestClient.owner()
                        .get(path + "/spend")
                        .ok()
                        .path("jobApiUsd")
                        .asDouble())
                .isEqualTo(7.5);
        assertThat(TestServer.service(Timeline.class).latest(blocked.id(), 100, 0))
                .filteredOn(event -> String.valueOf(event.note()).startsWith("Spending has passed $2.00"))
                .hasSize(1);
        Lab.until(() -> TestClient.owner()
                .get("/api/notifications?unread=true")
                .text()
                .contains("Budget warning: #" + blocked.number() + " "));
    }

    @Test
    void startsNoLaterJobOnceTheBudgetIsSpent() {
        Experiment blocked = run("""
                - name: first
                  command: |
                    %s
                - {name: second, command: "true", needs: [first]}
                """.formatted(report("5")), "maxUsd: 5");

        assertThat(blocked.status()).isEqualTo(Status.BLOCKED);
        assertThat(Lab.jobs(blocked)).extracting(Job::label).containsExactly("first");
    }

    @Test
    void onlyTheApproveScopeLoosensALimit() {
        Experiment experiment = run("command: \"true\"", "maxUsd: 5");
        TestClient weaker = TestClient.withoutApproveScope();

        assertThat(weaker.send("PUT", "/api/experiments/" + experiment.id() + "/budget", Map.of("maxUsd", 500))
                        .status())
                .isEqualTo(403);
        assertThat(weaker.patch(
                                "/api/projects/" + experiment.details().projectId() + "/policy",
                                Map.of("planUsd", 500, "startsFollowUps", true))
                        .status())
                .isEqualTo(403);
        assertThat(weaker.send("PUT", "/api/model-prices", Map.of("model", "claude", "inputUsd", 0, "outputUsd", 0))
                        .status())
                .isEqualTo(403);
    }

    @Test
    void aPolicyCountsEachPlanForTheMostThatItMayUse() {
        TestRepository repository = TestRepository.create(folder.resolve("repo"));
        UUID projectId =
                Lab.propose(Lab.plan("command: x"), repository).details().projectId();
        var policy = new Policy(usd(8), usd(20), usd(10), usd(45), null, false);
        Project project = TestServer.service(Projects.class).setPolicy(projectId, policy);
        Function<PolicyApprovals.Demand, PolicyApprovals.Ruling> claim =
                demand -> TestServer.service(PolicyApprovals.class)
                        .claim(
                                project,
                                Lab.seal(Lab.propose(Lab.plan("command: x"), repository))
                                        .id(),
                                demand);

        assertThat(claim.apply(demand(9, 0, null)))
                .isEqualTo(declined("it may use 9 GPU-hours, and the limit is 8 GPU-hours"));
        assertThat(claim.apply(demand(1, 21, usd(5))))
                .isEqualTo(declined("it may cost $21.00, and the limit is $20.00"));
        assertThat(claim.apply(demand(8, 3, null)))
                .isEqualTo(new PolicyApprovals.Ruling.Granted(policy.rule(), usd(20)));
        assertThat(claim.apply(demand(3, 0, null)))
                .isEqualTo(declined("with it the last 24 hours come to 11 GPU-hours, and the limit is 10 GPU-hours"));
        assertThat(claim.apply(demand(0, 0, usd(15))))
                .isEqualTo(new PolicyApprovals.Ruling.Granted(policy.rule(), usd(15)));
        assertThat(claim.apply(demand(0, 0, null)))
                .isEqualTo(declined("with it the last 24 hours come to $55.00, and the limit is $45.00"));
    }

    @Test
    void stopsTheJobsOfAnExperimentThatIsBlockedForAnotherCause() throws IOException {
        Path go = folder.resolve("go");
        String compute =
                "command: |\n  until [ -e '%s' ]; do sleep 0.1; done\n  %s\n  sleep 600\n".formatted(go, report("6"));
        Experiment experiment = Lab.approve(Lab.propose(
                Lab.plan(compute) + "```budget\nmaxUsd: 5\n```\n", TestRepository.create(folder.resolve("repo"))));
        Lab.until(() -> Lab.current(experiment).status() == Status.RUNNING);
        Mover mover = TestServer.service(Mover.class);
        mover.locked(
                experiment.id(),
                locked -> mover.move(locked, Move.blockInPlace(Blocker.of("Sagan failed.", "Retry."), locked)));

        Files.createFile(go);

        assertThat(Lab.jobs(Lab.settled(experiment))).extracting(Job::state).containsExactly(JobState.CANCELLED);
    }

    @Test
    void aRerunCountsAgainstThePolicysGpuHours() {
        Experiment pending = Lab.propose(Lab.plan("command: x"), TestRepository.create(folder.resolve("repo")));
        Projects projects = TestServer.service(Projects.class);
        projects.setPolicy(pending.details().projectId(), new Policy(BigDecimal.TEN, null, null, null, null, false));
        Project project = projects.get(pending.details().projectId());
        PolicyApprovals approvals = TestServer.service(PolicyApprovals.class);
        UUID sealId = Lab.seal(pending).id();
        BigDecimal four = BigDecimal.valueOf(4);
        approvals.claim(project, sealId, demand(4, 0, null));

        assertThat(approvals.claimRerun(project, sealId, four)).isTrue();
        assertThat(approvals.claimRerun(project, sealId, four)).isFalse();
    }

    private static BigDecimal usd(int amount) {
        return BigDecimal.valueOf(amount);
    }

    private static PolicyApprovals.Demand demand(int gpuHours, int machinesUsd, BigDecimal maxUsd) {
        return new PolicyApprovals.Demand(BigDecimal.valueOf(gpuHours), usd(machinesUsd), maxUsd);
    }

    private static PolicyApprovals.Ruling declined(String why) {
        return new PolicyApprovals.Ruling.Declined(why);
    }
}
