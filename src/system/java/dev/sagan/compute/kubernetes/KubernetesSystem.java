package dev.sagan.compute.kubernetes;

import static dev.sagan.platform.schema.Tables.CHECKPOINTS;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.BackendContract;
import dev.sagan.compute.BackendSetup;
import dev.sagan.compute.Backends;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Rental;
import dev.sagan.compute.Rentals;
import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.Shape;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.plans.Machine;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jooq.DSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Whole experiments on a cluster, with no rights but those that the manual lists. */
class KubernetesSystem extends BackendContract {
    private static final String BACKEND = "test-cluster";

    private static TestCluster cluster;
    private static BackendConfig.Kubernetes config;

    @BeforeAll
    static void addTheBackEnd() throws Exception {
        cluster = new TestCluster();
        String namespace = cluster.newNamespace();
        cluster.apply(namespace, """
                apiVersion: v1
                kind: PersistentVolume
                metadata: {name: disk}
                spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteMany], hostPath: {path: /unused}}
                ---
                apiVersion: v1
                kind: PersistentVolumeClaim
                metadata: {name: models}
                spec: {volumeName: disk, accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}
                """);
        config = new BackendConfig.Kubernetes(
                cluster.kubeconfig(TestCluster.USER).toString(), null, namespace, StandInNode.IMAGE, "models");
        reconcile();
    }

    @AfterAll
    static void removeTheBackEnd() throws IOException {
        try {
            Lab.until(() -> !service(Backends.class).isInUse(BACKEND));
            service(Backends.class).retire(BACKEND);
        } finally {
            cluster.close();
        }
    }

    @Override
    protected String backend() {
        return BACKEND;
    }

    @Override
    protected void assertReleased(Experiment experiment) {
        List<String> machines = service(Rentals.class).ofExperiment(experiment.id()).stream()
                .map(Rental::name)
                .toList();
        assertThat(machines).isNotEmpty();
        Lab.until(() -> Collections.disjoint(jobNames(), machines));
        assertThat(cluster.admin()
                        .pods()
                        .inNamespace(config.namespace())
                        .withLabelIn(Manifests.MACHINE_LABEL, machines.toArray(String[]::new))
                        .list()
                        .getItems())
                .isEmpty();
    }

    @Test
    void aPreemptedJobWaitsItsTurnAndGoesOnFromItsCheckpointAndCache() throws Exception {
        Experiment experiment = start("""
                gpuType: H100
                gpuCount: 2
                command: |
                  if [ ! -e step ]; then echo weights > "$SAGAN_CACHE/model"; echo 41 > step; echo training; sleep 600; fi
                  cat step "$SAGAN_CACHE/model" > found.txt
                checkpoints: [step]
                outputs: [found.txt]
                """);
        Job first = awaitLog(experiment, "training");
        Lab.until(() -> service(DSLContext.class).fetchExists(CHECKPOINTS, CHECKPOINTS.RUN_ID.eq(first.runId())));

        cluster.preemptAllGpus(config.namespace());
        Lab.until(() -> {
            reconcile();
            return String.valueOf(Lab.jobs(experiment).getLast().placing().notice())
                    .contains("Insufficient nvidia.com/gpu");
        });
        cluster.admin()
                .batch()
                .v1()
                .jobs()
                .inNamespace(config.namespace())
                .withName("urgent")
                .delete();

        assertThat(Lab.settled(experiment).status()).isEqualTo(Status.AWAITING_PROMOTION);
        assertThat(Lab.jobs(experiment)).extracting(Job::state).containsExactly(JobState.FAILED, JobState.SUCCEEDED);
        assertThat(Lab.output(experiment, "found.txt")).isEqualTo("41\nweights\n");
        assertReleased(experiment);
    }

    @Test
    void aJobWhosePodRunsOutOfMemorySaysSo() {
        Experiment experiment = start("command: echo growing; sleep 600");
        awaitLog(experiment, "growing");

        cluster.node()
                .killForMemory(service(Rentals.class)
                        .ofExperiment(experiment.id())
                        .getFirst()
                        .address());
        Lab.until(() -> {
            reconcile();
            return Lab.current(experiment).status() == Status.BLOCKED;
        });

        assertThat(Lab.current(experiment).progress().blocker().cause()).contains("ran out of memory");
        assertReleased(experiment);
    }

    @Test
    void removesItsOwnOrphanAndNobodyElsesJob() throws IOException {
        String mark = service(Rentals.class).mark();
        MachineProvider provider = new KubernetesProvider(config, new Clusters());
        Shape shape = new Shape("default", null, 0, Machine.CloudType.SECURE, null, null, 0, 0, null);
        Instant deadline = Instant.now().plus(Duration.ofHours(1));
        provider.create(new MachineProvider.Request("sagan-another-installation", shape, deadline));
        cluster.apply(config.namespace(), """
                apiVersion: batch/v1
                kind: Job
                metadata: {name: %s-named-alike}
                spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: theirs}]}}}
                """.formatted(mark));
        provider.create(new MachineProvider.Request(mark + "-orphan", shape, deadline));

        reconcile();

        Lab.until(() -> !jobNames().contains(mark + "-orphan"));
        assertThat(cluster.admin()
                        .batch()
                        .v1()
                        .jobs()
                        .inNamespace(config.namespace())
                        .list()
                        .getItems())
                .filteredOn(job -> !job.isMarkedForDeletion())
                .extracting(job -> job.getMetadata().getName())
                .contains("sagan-another-installation", mark + "-named-alike");
    }

    @Test
    void aDryRunShowsTheManifestAndMakesNothing() {
        Experiment experiment = Lab.settled(start("command: echo ran\ndryRun: true\ngpuType: H100\ngpuCount: 2"));

        assertThat(experiment.progress().blocker().evidence())
                .contains("kind: \"Job\"", "NVIDIA-H100-80GB-HBM3", StandInNode.IMAGE);
        assertThat(service(Rentals.class).ofExperiment(experiment.id())).isEmpty();
        assertThat(service(BackendSetup.class).check(BACKEND).ok()).isTrue();
    }

    /** Saving a back end brings the reconciler's next pass forward. */
    private static void reconcile() {
        service(Backends.class).save(BACKEND, config, 4);
    }

    private static List<String> jobNames() {
        return cluster.admin().batch().v1().jobs().inNamespace(config.namespace()).list().getItems().stream()
                .map(job -> job.getMetadata().getName())
                .toList();
    }
}
