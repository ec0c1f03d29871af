package dev.sagan.workflow;

import static dev.sagan.testing.TestServer.service;
import static dev.sagan.workflow.Lab.OWNER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.ArtifactStatus;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.compute.Backends;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobLogs;
import dev.sagan.compute.JobState;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Verdict;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Status;
import dev.sagan.inbox.Inbox;
import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.SaganHome;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.ResultStatus;
import dev.sagan.results.RunReport;
import dev.sagan.testing.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LightPathTest {
    @TempDir
    Path folder;

    private TestRepository repository;

    @BeforeEach
    void createRepository() {
        repository = TestRepository.create(folder.resolve("my repo"));
    }

    @Test
    void takesAPlanToVerdictsAResultAndPromotion() {
        repository.write(
                "score.sh",
                "mkdir -p out; echo \"score\" > out/score.csv; echo $((SEED * SEED + BONUS * (SEED + 9))) >> out/score.csv");
        String commit = repository.commit();
        Experiment experiment = Lab.run(Lab.plan("""
                name: train
                command: sh score.sh
                matrix: {BONUS: [0, 1], SEED: [1, 2, 3]}
                outputs: [out/score.csv]
                """) + """
                ```predictions
                - id: H1
                  claim: The bonus <b>raises</b> the score
                  data: out/score.csv
                  value: score
                  estimate: difference
                  by: BONUS
                  levels: [1, 0]
                  cluster: SEED
                  expect: "> 0"
                ```
                """, repository);

        assertThat(experiment.status()).as("%s", experiment.progress()).isEqualTo(Status.AWAITING_PROMOTION);
        RunReport report = Lab.report(experiment);
        assertThat(report.commit()).isEqualTo(commit);
        assertThat(report.outputs()).hasSize(6);
        // The paired differences are 10, 11 and 12, and t(0.975, 2) is 4.3027.
        Finding finding = report.findings().getFirst();
        assertThat(finding.verdict()).isEqualTo(Verdict.SUPPORTED);
        assertThat(finding.estimate()).isCloseTo(11, within(1e-9));
        assertThat(finding.low()).isCloseTo(11 - 4.3027 / Math.sqrt(3), within(1e-3));
        CleanResult result =
                service(CleanResults.class).ofExperiment(experiment.id()).getFirst();
        assertThat(result.text().title()).isEqualTo("Supported: The bonus <b>raises</b> the score (LOW confidence)");
        assertThat(result.text().bodyMd())
                .contains("11.0 (95% interval 8.52 to 13.5, n = 3)", CleanResult.figureUrl(result.id(), 1));
        assertThat(result.text().plot(1).orElseThrow()).startsWith("<svg").doesNotContain("<b>");
        assertThat(service(Inbox.class).itemFor(experiment).orElseThrow().href())
                .isEqualTo(result.href());

        Decisions.Promotion promotion = service(Decisions.class).promote(experiment.id(), true, OWNER, null);

        assertThat(promotion.experiment().status()).isEqualTo(Status.COMPLETED);
        assertThat(promotion.runs()).extracting(Run::classification).containsExactly(Run.Classification.USEFUL);
        assertThat(service(CleanResults.class).get(result.id()).status()).isEqualTo(ResultStatus.APPROVED);
    }

    @Test
    void runsWhatWasSealedWhateverChangesAfterwards() throws IOException {
        repository
                .write("code.txt", "committed\n")
                .write(".gitignore", "data/\n")
                .commit();
        repository.write("code.txt", "edited\n").write("data/set/a.txt", "pinned\n");
        Path single = Files.writeString(folder.resolve("single.txt"), "one file\n");
        Experiment experiment = Lab.propose(Lab.plan("""
                command: cat code.txt "$SAGAN_INPUTS/data/set/a.txt" "$SAGAN_INPUTS/one" > seen.txt
                inputs: {data: data, one: '%s'}
                outputs: seen.txt
                """.formatted(single)), repository);
        assertThat(Lab.seal(experiment).uncommittedChanges()).containsExactly("code.txt");

        PrivateFiles.deleteTree(repository.folder());
        Files.writeString(single, "overwritten\n");
        Lab.settled(Lab.approve(experiment));

        assertThat(Lab.output(experiment, "seen.txt")).isEqualTo("committed\npinned\none file\n");
    }

    @Test
    void givesAJobTheOutputsOfThoseItNeedsAfterSetup() throws IOException {
        service(Projects.class)
                .create(
                        "With setup",
                        null,
                        null,
                        ProjectSettings.of(
                                repository.folder().toString(),
                                "echo ready > setup.txt; echo x >> \"$SAGAN_CACHE/uses\"",
                                null));

        Experiment experiment = Lab.run(Lab.plan("""
                - name: part
                  matrix: {WORD: [no, 1e-4]}
                  command: mkdir out; echo "$WORD" > out/word.txt
                  outputs: [out/]
                - name: join
                  needs: [part]
                  command: cat setup.txt "$SAGAN_INPUTS"/part/{0,1}/out/word.txt "$SAGAN_CACHE/uses" > all.txt
                  outputs: [all.txt]
                """), repository);

        assertThat(Lab.output(experiment, "all.txt")).isEqualTo("ready\nno\n1e-4\nx\nx\nx\n");
    }

    @Test
    void keepsValuesAndFileNamesAsText() throws IOException {
        Experiment experiment = Lab.run(Lab.plan("""
                command: |
                  mkdir out
                  printf %s "$VALUE" > 'out/a b$(c) "d" \\e.txt'
                env:
                  VALUE: "it's $(touch hacked) `id` \\\\n é"
                outputs: ["out/*.txt"]
                """), repository);

        assertThat(Lab.output(experiment, "out/a b$(c) \"d\" \\e.txt")).isEqualTo("it's $(touch hacked) `id` \\n é");
    }

    @Test
    void masksSecretsInLogsAndDeletesOnlyAVerifiedDirectory() {
        String token = "hf_" + "k".repeat(34);
        Experiment experiment = Lab.run(
                Lab.plan("{command: 'echo key " + token + " end; echo 1 > a.txt', outputs: a.txt}"), repository);

        Job job = Lab.jobs(experiment).getFirst();
        JobLogs.Chunk log = service(JobLogs.class).read(job.id(), 0);
        assertThat(log.text()).isEqualTo("key " + "*".repeat(token.length()) + " end\n");
        assertThat(log.complete()).isTrue();
        assertThat(service(BlobStore.class).file(job.logSha256())).content().doesNotContain(token);
        Lab.until(() -> !Files.exists(service(SaganHome.class).job(job.id())));
    }

    @Test
    void runsNoMoreJobsAtOnceThanTheLimit() {
        Backends backends = service(Backends.class);
        int before = backends.all().getFirst().maxParallelJobs();
        backends.setMaxParallelJobs(Backends.LOCAL, 1);
        try {
            // mkdir fails if another job is between its own mkdir and rmdir.
            Experiment experiment = Lab.run(Lab.plan("""
                    command: mkdir "$SAGAN_CACHE/busy" && sleep 0.3 && rmdir "$SAGAN_CACHE/busy"
                    matrix: {N: [1, 2, 3]}
                    """), repository);

            assertThat(Lab.jobs(experiment))
                    .extracting(Job::state)
                    .containsOnly(JobState.SUCCEEDED)
                    .hasSize(3);
        } finally {
            backends.setMaxParallelJobs(Backends.LOCAL, before);
        }
    }

    @Test
    void pinnedInputsAndThePlanItselfAreNotUncommittedChanges() {
        String plan = Lab.plan("""
                command: "true"
                inputs: {one: one.txt, set: set, nested: data/a.txt, mixed: mixed/a.txt, all: .}
                """);
        repository.write("set/a.txt", "old\n").commit();
        for (String file : List.of("one.txt", "set/a.txt", "data/a.txt", "mixed/a.txt", "mixed/code.py", "draft.py")) {
            repository.write(file, "new\n");
        }
        repository.write("plans/mine.md", plan.replace("\n", "\r\n"));

        assertThat(Lab.seal(Lab.propose(plan, repository)).uncommittedChanges()).containsExactly("draft.py", "mixed/");
    }

    @Test
    void refusesAnUnknownBackEndAndAMissingInputTogether() {
        String plan = Lab.plan("""
                - {name: a, command: "true", backend: cluster}
                - {name: b, command: "true", inputs: {data: nowhere}}
                """);

        assertThatThrownBy(() -> Lab.propose(plan, repository))
                .isInstanceOf(PlanRefusal.class)
                .hasMessageContaining("Line 6: This server has no back end \"cluster\"")
                .hasMessageContaining("Line 7: The input nowhere does not exist");
    }

    @Test
    void listsALinkAmongTheOutputsAndKeepsWhatItPointsTo() throws IOException {
        Experiment experiment = Lab.run(Lab.plan("""
                - name: build
                  command: mkdir out; echo 'echo built' > out/tool; chmod +x out/tool; echo weights > w.bin; ln -s ../w.bin out/last.bin
                  outputs: out
                - {name: use, needs: build, command: '"$SAGAN_INPUTS/build/out/tool" > said.txt', outputs: said.txt}
                """), repository);

        assertThat(Lab.output(experiment, "said.txt")).isEqualTo("built\n");
        assertThat(Lab.artifacts(experiment))
                .filteredOn(artifact -> artifact.status() != ArtifactStatus.VERIFIED)
                .extracting(Artifact::path)
                .containsExactly("out/last.bin");
        assertThat(service(SaganHome.class)
                        .job(Lab.jobs(experiment).getFirst().id())
                        .resolve("job/work/w.bin"))
                .hasContent("weights");
    }
}
