package dev.sagan.compute.runpod;

import static dev.sagan.platform.schema.Tables.RENTALS;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.compute.Job;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Rental;
import dev.sagan.compute.Rentals;
import dev.sagan.compute.runpod.StandInRunPod.Answer;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.spend.Ledger;
import dev.sagan.spend.Source;
import dev.sagan.testing.TestRepository;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.Timeline;
import dev.sagan.workflow.Controls;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever goes wrong, no machine is left unaccounted for, and no output is lost. */
class RunPodSetbacksSystem {
    private static final String SAVES_AND_WAITS = """
            command: echo saved >> early.txt; echo working; until [ -e /workspace/go ]; do sleep 0.1; done
            outputs: [early.txt]
            """;

    private static final String CPU = "gpuCount: 0\nimage: example/python\nestimatedMinutes: 5\nnetworkVolumeId: "
            + StandInRunPod.NETWORK_VOLUME + "\n";

    @TempDir
    Path folder;

    private TestRepository repository;
    private RunPodBench bench;
    private StandInRunPod runpod;

    @BeforeEach
    void open() throws IOException {
        repository = TestRepository.create(folder.resolve("repo"));
        bench = new RunPodBench(folder);
        runpod = bench.runpod;
    }

    @AfterEach
    void close() throws IOException {
        bench.close();
    }

    @Test
    void aStopIsTriedCountedAndReportedForAsLongAsTheProviderIsDownOrIgnoresIt() throws Exception {
        Experiment experiment = working(start(RunPodBench.H100 + SAVES_AND_WAITS));
        Rental rental = bench.rentals().getFirst();

        runpod.trouble = Answer.problem(503, "down for maintenance");
        service(Controls.class).cancel(experiment.id(), Lab.OWNER, null);
        bench.until(() ->
                runpod.calls.stream().filter("POST /pods/pod0/action"::equals).count() >= 3);
        backdate(rental, RENTALS.BILLED_UNTIL, Duration.ofHours(1));
        bench.until(() -> spent(experiment).compareTo(rental.usdPerHour()) >= 0);

        assertThat(bench.alarms()).isNotEmpty().allMatch(alarm -> alarm.contains("down for maintenance"));
        assertThat(statuses()).containsExactly("RUNNING");
        assertThat(Lab.output(experiment, "early.txt")).isEqualTo("saved\n");

        runpod.ignoresStops = true;
        runpod.trouble = null;
        backdate(rental, RENTALS.TOLD_TO_END_AT, Duration.ofHours(1));
        bench.until(() -> bench.alarms().toString().contains("agreed to stop machine " + rental.name()));
        Experiment next = start(RunPodBench.H100 + SAVES_AND_WAITS);
        bench.until(() -> timeline(next).contains("has not ended as it was told to"));
        cancel(next);
        assertThat(statuses()).containsExactly("RUNNING");

        runpod.ignoresStops = false;
        bench.assertAccountedFor();
        bench.until(() -> bench.alarms().isEmpty());
    }

    @Test
    void cancellingBeforeAJobRunsLeavesNoPod() throws Exception {
        runpod.outOfCapacity = request -> true;
        Experiment waiting = start(RunPodBench.H100 + SAVES_AND_WAITS + "matrix: {N: [1, 2, 3, 4, 5, 6, 7, 8, 9]}");
        bench.until(() -> timeline(waiting).contains("Waiting for capacity"));
        assertThat(Lab.jobs(waiting)).extracting(Job::state).contains(JobState.QUEUED, JobState.STARTING);
        cancel(waiting);

        runpod.outOfCapacity = request -> false;
        runpod.slowToStart = true;
        Experiment booting = start(RunPodBench.H100 + SAVES_AND_WAITS);
        bench.until(() -> statuses().size() == 1);
        cancel(booting);

        // The pod is made, but neither the create nor the list says so.
        runpod.mishaps.add(StandInRunPod.Mishap.MADE_BUT_500);
        runpod.troubled = call -> call.equals("GET /pods") && runpod.mishaps.isEmpty();
        runpod.trouble = Answer.problem(500, "internal error");
        Experiment unanswered = start(RunPodBench.H100 + SAVES_AND_WAITS);
        bench.until(() -> timeline(unanswered).contains("No clear answer came"));
        cancel(unanswered);
        runpod.trouble = null;

        bench.assertAccountedFor();
        assertThat(statuses()).containsExactly("TERMINATED", "TERMINATED");
    }

    @Test
    void anOrphanIsStoppedAStrangerIsLeftAloneAndADryRunMakesNothing() throws Exception {
        runpod.plant("my notebook");
        runpod.plant("sagan-of-another-installation");
        runpod.plant(service(Rentals.class).mark() + "-" + bench.name);

        Experiment dryRun = Lab.settled(start(RunPodBench.H100 + SAVES_AND_WAITS + "dryRun: true"));
        bench.until(() -> !bench.rentals().isEmpty());

        bench.assertAccountedFor();
        assertThat(dryRun.progress().blocker().evidence())
                .contains("POST " + runpod.url() + "/pods", "NVIDIA H100 80GB HBM3");
        assertThat(statuses()).containsExactly("RUNNING", "RUNNING", "EXITED");
        assertThat(bench.rentals()).singleElement().matches(Rental::isOrphan);
        assertThat(runpod.calls).noneMatch(call -> call.contains("pod0") || call.contains("pod1"));
    }

    @Test
    void aRestartedContainerRunsNothingTwiceAndWhatItsJobWroteIsKept() throws Exception {
        Experiment experiment = working(start(CPU + SAVES_AND_WAITS));

        runpod.pods().getFirst().crash();

        bench.until(() -> !Lab.current(experiment).isBeingWorkedOn());
        assertThat(Lab.jobs(experiment)).extracting(Job::state).containsExactly(JobState.FAILED);
        assertThat(Lab.output(experiment, "early.txt")).isEqualTo("saved\n");
        assertThat(runpod.pods().getFirst().starts()).isEqualTo(2);
        bench.assertAccountedFor();
    }

    @Test
    void aBudgetStopsASubstitutePodMidRun() throws Exception {
        runpod.outOfCapacity = request -> request.at("/gpu/id").asString().contains("H100");
        String job = RunPodBench.H100 + SAVES_AND_WAITS
                + "substitution_policy: {gpuType: {allowed: [A100], min_vram_gb: 80}}";
        Experiment experiment =
                working(Lab.approve(Lab.propose(plan(job) + "\n```budget\nmaxUsd: 10\n```\n", repository)));

        backdate(bench.rentals().getFirst(), RENTALS.BILLED_UNTIL, Duration.ofHours(7));

        bench.until(() -> Lab.jobs(experiment).getFirst().state().hasEnded());
        assertThat(Lab.settled(experiment).status()).isEqualTo(Status.BLOCKED);
        assertThat(spent(experiment))
                .as("seven hours of an A100")
                .isBetween(new BigDecimal("10.6"), new BigDecimal("11"));
        assertThat(timeline(experiment)).contains("1 × A100", "It takes the place of");
        assertThat(Lab.output(experiment, "early.txt")).isEqualTo("saved\n");
        bench.assertAccountedFor();
    }

    @Test
    void aPodIsStoppedAtItsDeadlineAndRetryResumesItToCollect() throws Exception {
        Experiment experiment = working(start(RunPodBench.H100 + SAVES_AND_WAITS));

        backdate(bench.rentals().getFirst(), RENTALS.DEADLINE, Duration.ofSeconds(1));
        bench.until(() -> !Lab.current(experiment).isBeingWorkedOn());
        bench.assertAccountedFor();
        assertThat(Lab.current(experiment).progress().blocker().cause()).contains("outputs could not be stored");

        service(Controls.class).retry(experiment.id(), Lab.OWNER);

        bench.until(() -> !Lab.current(experiment).isBeingWorkedOn());
        assertThat(Lab.output(experiment, "early.txt")).isEqualTo("saved\n");
        bench.assertAccountedFor();
        assertThat(statuses()).containsExactly("EXITED");
    }

    @Test
    void aJobWithNoPodMovesToTheNextBackEnd() throws Exception {
        runpod.outOfCapacity = request -> true;

        Experiment experiment = Lab.settled(start(CPU + "command: echo here > out.txt\noutputs: [out.txt]\n"
                + "substitution_policy: {backend: {allowed: [local]}}"));

        assertThat(Lab.jobs(experiment)).extracting(Job::backend).containsExactly("local");
        assertThat(Lab.output(experiment, "out.txt")).isEqualTo("here\n");
        assertThat(bench.rentals()).isEmpty();
    }

    @Test
    void aPodThatStoppedItselfWhileNobodyLookedIsResumedToCollect() throws Exception {
        Experiment experiment = working(start(RunPodBench.H100 + SAVES_AND_WAITS));
        Rental rental = bench.rentals().getFirst();
        runpod.trouble = Answer.problem(503, "away");
        bench.until(() -> !bench.alarms().isEmpty());

        runpod.pods().getFirst().end("EXITED");
        backdate(rental, RENTALS.SEEN_AT, Duration.ofHours(8));
        backdate(rental, RENTALS.DEADLINE, Duration.ofMinutes(-1));
        bench.until(() ->
                bench.rentals().getFirst().deadline().isAfter(Instant.now().plus(Duration.ofMinutes(20))));
        runpod.trouble = null;

        bench.until(() -> !Lab.current(experiment).isBeingWorkedOn());
        assertThat(Lab.output(experiment, "early.txt")).isEqualTo("saved\n");
        bench.assertAccountedFor();
    }

    private String plan(String job) {
        return Lab.plan("backend: " + bench.name + "\n" + job);
    }

    private Experiment start(String job) {
        return Lab.approve(Lab.propose(plan(job), repository));
    }

    private Experiment working(Experiment experiment) {
        bench.until(() -> Lab.jobs(experiment).stream()
                .anyMatch(job -> job.state() == JobState.RUNNING && job.signs().logBytes() > 0));
        return experiment;
    }

    private static void cancel(Experiment experiment) {
        service(Controls.class).cancel(experiment.id(), Lab.OWNER, null);
        assertThat(Lab.jobs(Lab.settled(experiment))).extracting(Job::state).containsOnly(JobState.CANCELLED);
    }

    private List<String> statuses() {
        return runpod.pods().stream().map(StandInPod::status).toList();
    }

    private static void backdate(Rental rental, Field<Instant> time, Duration ago) {
        service(DSLContext.class)
                .update(RENTALS)
                .set(time, Instant.now().minus(ago))
                .where(RENTALS.ID.eq(rental.id()))
                .execute();
    }

    private static BigDecimal spent(Experiment experiment) {
        return service(Ledger.class)
                .totals(Entity.experiment(experiment.id()))
                .getOrDefault(Source.MACHINE, BigDecimal.ZERO);
    }

    private static String timeline(Experiment experiment) {
        return service(Timeline.class).latest(experiment.id(), 200, 0).toString();
    }
}
