package dev.sagan.workflow;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.compute.Job;
import dev.sagan.compute.JobLogs;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.platform.SaganHome;
import dev.sagan.testing.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointsTest {
    @TempDir
    Path folder;

    @Test
    void eachRetryGoesOnFromItsOwnJobsLastTryAndSuccessFreesTheSpace() throws IOException {
        Experiment first = run("""
                matrix: {N: [a, b]}
                command: |
                  mkdir -p state; echo "$N" >> "state/the steps"; echo scratch >> other
                  [ $(wc -l < "state/the steps") = 3 ] || exit 3
                  cat "state/the steps" other > $N.txt
                checkpoints: state/*
                outputs: '*.txt'
                """);
        assertThat(retry(first).status()).isEqualTo(Status.BLOCKED);
        assertThat(stored(first)).containsExactlyInAnyOrder("a\na\n", "b\nb\n");

        Experiment done = retry(first);

        assertThat(Lab.output(done, "a.txt")).isEqualTo("a\na\na\nscratch\n");
        assertThat(Lab.output(done, "b.txt")).isEqualTo("b\nb\nb\nscratch\n");
        assertThat(log(Lab.jobs(done).getFirst())).isEmpty();
        assertThat(log(Lab.jobs(done).getLast())).isEqualTo("Sagan restored 1 checkpoint file from an earlier try.\n");
        assertThat(stored(done)).isEmpty();
    }

    @Test
    void aSetIsSavedWhileTheJobRunsAndAHalfWrittenOneDoesNotReplaceIt() throws IOException {
        Path go = folder.resolve("go");
        Experiment running =
                Lab.approve(Lab.propose(Lab.plan("""
                command: |
                  if [ -e model ]; then cp model seen.txt; exit; fi
                  echo whole > model
                  until [ -e '%s' ]; do sleep 0.1; done
                  exec 3> model; printf ha >&3; echo writing; sleep 600
                checkpoints: [model]
                outputs: [seen.txt]
                """.formatted(go)), TestRepository.create(folder.resolve("repo"))));
        Lab.until(() -> !Lab.jobs(running).isEmpty() && !stored(running).isEmpty());
        Files.createFile(go);
        Lab.until(() -> log(Lab.jobs(running).getFirst()).contains("writing"));

        Lab.settled(service(Controls.class).pause(running.id(), Lab.OWNER, null));
        Experiment resumed = Lab.settled(service(Controls.class).resume(running.id(), Lab.OWNER));

        assertThat(Lab.output(resumed, "seen.txt")).isEqualTo("whole\n");
    }

    @Test
    void aRunThatIsOverLosesItsCheckpointsAfterAWeek() throws IOException {
        Experiment blocked = run("command: echo 1 > state; false\ncheckpoints: [state]");
        CheckpointSweeper sweeper = service(CheckpointSweeper.class);
        Duration later = CheckpointSweeper.GRACE.plusHours(1);

        sweeper.sweep(Instant.now().plus(later));
        service(Controls.class).cancel(blocked.id(), Lab.OWNER, null);
        sweeper.sweep(Instant.now());
        assertThat(stored(blocked)).containsExactly("1\n");

        sweeper.sweep(Instant.now().plus(later));
        assertThat(stored(blocked)).isEmpty();
    }

    private Experiment run(String compute) {
        return Lab.run(Lab.plan(compute), TestRepository.create(folder.resolve("repo")));
    }

    private static Experiment retry(Experiment experiment) {
        return Lab.settled(service(Controls.class).retry(experiment.id(), Lab.OWNER));
    }

    private static String log(Job job) {
        return service(JobLogs.class).read(job.id(), 0).text();
    }

    private static List<String> stored(Experiment experiment) throws IOException {
        Path run = service(SaganHome.class)
                .artifacts()
                .resolve("checkpoints/" + Lab.jobs(experiment).getFirst().runId());
        List<String> texts = new ArrayList<>();
        if (Files.exists(run)) {
            try (Stream<Path> files = Files.walk(run)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    texts.add(Files.readString(file));
                }
            }
        }
        return texts;
    }
}
