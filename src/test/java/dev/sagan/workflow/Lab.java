package dev.sagan.workflow;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.Artifacts;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.compute.Job;
import dev.sagan.compute.Jobs;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import dev.sagan.testing.TestRepository;
import dev.sagan.timeline.Actor;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** Drives experiments on the shared server as an owner would. */
public final class Lab {
    public static final Actor OWNER = new Actor("user", null);

    private Lab() {}

    public static String plan(String compute) {
        return "## Goal\n\nSee what happens.\n\n```compute\n" + compute.strip() + "\n```\n";
    }

    public static Experiment propose(String plan, TestRepository repository) {
        return service(Proposals.class).propose(plan, repository.folder(), OWNER);
    }

    public static Seal seal(Experiment experiment) {
        return service(Seals.class).latest(experiment.id()).orElseThrow();
    }

    public static Experiment approve(Experiment experiment) {
        return service(Decisions.class)
                .approve(experiment.id(), new Decisions.Seen(seal(experiment).hash(), null), OWNER, null);
    }

    /** Proposes, approves, and waits until it is the owner's turn again. */
    public static Experiment run(String plan, TestRepository repository) {
        return settled(approve(propose(plan, repository)));
    }

    public static Experiment settled(Experiment experiment) {
        until(() -> !current(experiment).isBeingWorkedOn()
                && jobs(experiment).stream().allMatch(job -> job.state().hasEnded()));
        return current(experiment);
    }

    public static Experiment current(Experiment experiment) {
        return service(Experiments.class).get(experiment.id());
    }

    public static List<Job> jobs(Experiment experiment) {
        return service(Jobs.class).ofExperiment(experiment.id());
    }

    public static List<Artifact> artifacts(Experiment experiment) {
        return service(Artifacts.class).ofExperiment(experiment.id());
    }

    public static RunReport report(Experiment experiment) {
        return service(RunReports.class).current(experiment.id()).orElseThrow();
    }

    /** The stored text of the one output with this path. */
    public static String output(Experiment experiment, String path) throws IOException {
        List<Artifact> found = artifacts(experiment).stream()
                .filter(artifact -> artifact.path().equals(path))
                .toList();
        assertThat(found).as("%s of %s", path, current(experiment).progress()).hasSize(1);
        return Files.readString(service(BlobStore.class).file(found.getFirst().sha256()));
    }

    public static void until(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofMinutes(2))
                .until(condition);
    }
}
