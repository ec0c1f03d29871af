package dev.sagan.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.Backends;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobPlacing;
import dev.sagan.compute.JobState;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlacingTest {
    private final Backends backends = TestServer.service(Backends.class);
    private final BackendSettings before = backends.get(Backends.LOCAL);
    private TestRepository repository;

    @BeforeEach
    void shareOutThreeGpus(@TempDir Path folder) {
        repository = TestRepository.create(folder.resolve("repo"));
        backends.save(Backends.LOCAL, new BackendConfig.Local(List.of("0", "1", "5")), 8);
    }

    @AfterEach
    void putItBack() {
        backends.save(Backends.LOCAL, before.config(), before.maxParallelJobs());
    }

    @Test
    void aJobWaitsUntilItsGpusAreFreeAndGetsThoseAlone() throws IOException {
        Path gate = repository.folder().resolveSibling("go");
        Experiment experiment = Lab.approve(Lab.propose(Lab.plan("""
                - {name: a, gpuCount: 1, outputs: [a], command: "echo $CUDA_VISIBLE_DEVICES > a; until [ -e '%1$s' ]; do sleep 0.1; done"}
                - {name: b, gpuCount: 2, outputs: [b], command: "echo $CUDA_VISIBLE_DEVICES > b; until [ -e '%1$s' ]; do sleep 0.1; done"}
                - {name: c, gpuCount: 3, outputs: [c], command: "echo $CUDA_VISIBLE_DEVICES > c"}
                """.formatted(gate)), repository));
        Lab.until(() -> Lab.jobs(experiment).stream()
                .map(Job::state)
                .toList()
                .equals(List.of(JobState.RUNNING, JobState.RUNNING, JobState.QUEUED)));

        Files.createFile(gate);

        assertThat(Lab.settled(experiment).status()).isEqualTo(Status.AWAITING_PROMOTION);
        assertThat(List.of(Lab.output(experiment, "a"), Lab.output(experiment, "b"), Lab.output(experiment, "c")))
                .containsExactly("0\n", "1,5\n", "0,1,5\n");
    }

    @Test
    void aJobThatCouldNeverHaveItsGpusIsRefusedBeforeApproval() {
        assertThatThrownBy(() -> Lab.propose(Lab.plan("{command: x, gpuCount: 4}"), repository))
                .hasMessageContaining("asks for 4 GPUs, and back end local shares out 3");
    }

    @Test
    void anExtensionReachesTheRunningJob() throws IOException {
        Experiment experiment = Lab.approve(Lab.propose(Lab.plan("""
                command: until [ -s ../extra-seconds ]; do sleep 0.1; done; cp ../extra-seconds told
                outputs: [told]
                """), repository));
        Lab.until(() -> Lab.jobs(experiment).stream().anyMatch(job -> job.state() == JobState.RUNNING));

        TestServer.service(JobPlacing.class).extend(Lab.jobs(experiment).getFirst(), Duration.ofHours(1));

        Lab.settled(experiment);
        assertThat(Lab.output(experiment, "told").strip()).isEqualTo("3600");
        assertThat(Lab.jobs(experiment).getFirst().deadline()).isEqualTo(Duration.ofHours(25));
    }
}
