package dev.sagan.compute.runpod;

import static dev.sagan.testing.TestServer.service;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.sagan.artifacts.ArtifactStatus;
import dev.sagan.compute.Job;
import dev.sagan.compute.Rentals;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Verdict;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.SealedGate;
import dev.sagan.experiments.Status;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.NamedSecrets;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.Reproducibilities;
import dev.sagan.results.Reproducibility;
import dev.sagan.results.RunAudits;
import dev.sagan.testing.TestRepository;
import dev.sagan.timeline.Timeline;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A whole plan of four pods and a gate. Scripts stand in for its trainings; screen.py says what they must find. */
class FactorScreenSystem {
    private static final String TOKEN = "a-made-up-hub-token";
    // Student's t with 94 degrees of freedom.
    private static final double T_975 = 1.985523;
    private static final double T_95 = 1.661226;

    @TempDir
    Path folder;

    private TestRepository repository;

    @BeforeEach
    void commitTheScripts() throws IOException {
        repository = TestRepository.create(folder.resolve("repo"));
        repository
                .write("screen.py", resource("/runpod/screen.py"))
                .write("repeat.py", resource("/runpod/repeat.py"))
                .commit();
        Project project = service(Projects.class).forRepository(GitRepository.at(repository.folder()));
        service(NamedSecrets.class).set("HF_TOKEN", TOKEN);
        service(NamedSecrets.class).allow("HF_TOKEN", project.id());
    }

    @Test
    void itRunsWholeThoughOnePodIsOutOfCapacityAndACreateErrs() throws Exception {
        try (RunPodBench bench = new RunPodBench(folder, "runpod")) {
            StandInRunPod runpod = bench.runpod;
            AtomicInteger creates = new AtomicInteger();
            runpod.outOfCapacity = request -> creates.incrementAndGet() == 3;
            Experiment experiment = Lab.propose(resource("/plans/factor-screen.md"), repository);
            Seal seal = Lab.seal(experiment);
            service(Rentals.class).consentToDeleteDisks(experiment.id(), seal.hash());

            Lab.approve(experiment);
            bench.until(() -> statuses(runpod).equals(List.of("TERMINATED", "TERMINATED")));
            runpod.mishaps.add(StandInRunPod.Mishap.MADE_BUT_500);
            bench.until(() ->
                    Lab.jobs(experiment).size() == 4 || !Lab.current(experiment).isBeingWorkedOn());
            bench.until(() -> !Lab.current(experiment).isBeingWorkedOn());

            assertThat(Lab.current(experiment).status())
                    .as("%s", Lab.current(experiment).progress())
                    .isEqualTo(Status.AWAITING_PROMOTION);
            assertThat(service(Timeline.class).latest(experiment.id(), 200, 0).toString())
                    .contains(
                            "Waiting for capacity",
                            "they start together",
                            "No clear answer came",
                            "repeats goes ahead: G1 is supported");
            SealedGate gate = seal.plan().gates().getFirst();
            assertThat(List.of(gate.costBefore().gpuHours(), gate.costAhead().gpuHours()))
                    .containsExactly(54.0, 18.0);
            assertKnownVerdicts(Lab.report(experiment).findings());
            assertThat(service(RunAudits.class).of(Lab.report(experiment)).flags())
                    .isEmpty();

            assertThat(Lab.artifacts(experiment))
                    .hasSize(7)
                    .allMatch(output -> output.status() == ArtifactStatus.VERIFIED);
            assertThat(Lab.output(experiment, "results/repeats.jsonl")).isEqualTo("{\"rows\": 3200}\n".repeat(3));
            assertThat(Lab.output(experiment, "adapters/surgeon.safetensors")).isEqualTo("surgeon\n");
            bench.assertAccountedFor();
            assertThat(statuses(runpod))
                    .as("two rolled back, three to screen and one to repeat")
                    .hasSize(6)
                    .containsOnly("TERMINATED");
            assertThat(runpod.pods()).noneMatch(pod -> pod.request.toString().contains(TOKEN));

            Reproducibility.Compute compute = service(Reproducibilities.class)
                    .of(resultOf(experiment))
                    .run()
                    .compute();
            assertThat(compute.machineUsd()).isPositive();
            assertThat(compute.settings())
                    .extracting(
                            Reproducibility.Setting::job,
                            Reproducibility.Setting::gpus,
                            setting -> setting.machines().size())
                    .containsExactly(tuple("screen", "1 × H100", 3), tuple("repeats", "1 × H100", 1));
        }
    }

    @Test
    void ifTheMarkerIsNotLearnedTheRepeatsAreNotRun() throws IOException {
        repository.write("unlearned", "").commit();
        String local = resource("/plans/factor-screen.md")
                .replaceAll("(?m)^  (backend|gpuType|gpuCount|cloudType|volumeGb):.*\\R", "")
                .replace("command: python ", "command: python3 ");

        Experiment experiment = Lab.run(local, repository);

        assertThat(experiment.status()).as("%s", experiment.progress()).isEqualTo(Status.AWAITING_PROMOTION);
        assertThat(Lab.jobs(experiment)).extracting(Job::label).containsExactly("screen/0", "screen/1", "screen/2");
        List<Finding> findings = Lab.report(experiment).findings();
        assertThat(findings.getFirst().estimate()).isCloseTo(0.01, within(1e-12));
        assertThat(findings.subList(1, 4))
                .extracting(Finding::reason)
                .containsOnly("It requires G1, which is refuted.");
        assertThat(service(RunAudits.class).of(Lab.report(experiment)).lines())
                .containsExactly(
                        "3 of 4 planned jobs finished. 1 of 4 predictions was tested.",
                        "Job repeats was skipped: G1 is refuted.");
        assertThat(resultOf(experiment).text().bodyMd()).contains("Job repeats was skipped: G1 is refuted.");
    }

    /** Each arm has 48 trainings, whose counts of 50 have a variance of 1.25, and of 25 more where both losses are in it. */
    private static void assertKnownVerdicts(List<Finding> findings) {
        double error = Math.sqrt(2 * 1.25 / 47) / 50;
        assertThat(findings).extracting(Finding::verdict).containsOnly(Verdict.SUPPORTED);
        assertThat(findings).extracting(Finding::n).containsExactly(96, 48, 48, 48);
        assertThat(findings.getFirst().estimate()).isCloseTo(0.33, within(1e-12));
        // The bootstrap's interval is near that of the normal distribution.
        assertInterval(findings.get(1), 0.2, 1.96 * error, 1e-3);
        assertInterval(findings.get(2), 0.12, T_975 * error, 1e-6);
        assertInterval(findings.get(3), 0, T_95 * Math.sqrt(2 * 26.25 / 47) / 50, 1e-6);
    }

    private static void assertInterval(Finding finding, double estimate, double halfWidth, double tolerance) {
        assertThat(finding.estimate()).as(finding.id()).isCloseTo(estimate, within(1e-12));
        assertThat(finding.low()).as(finding.id()).isCloseTo(estimate - halfWidth, within(tolerance));
        assertThat(finding.high()).as(finding.id()).isCloseTo(estimate + halfWidth, within(tolerance));
    }

    private static CleanResult resultOf(Experiment experiment) {
        return service(CleanResults.class).ofExperiment(experiment.id()).getFirst();
    }

    private static List<String> statuses(StandInRunPod runpod) {
        return runpod.pods().stream().map(StandInPod::status).toList();
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = FactorScreenSystem.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
