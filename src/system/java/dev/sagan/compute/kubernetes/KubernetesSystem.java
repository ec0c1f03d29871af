package dev.sagan.compute.kubernetes;

import static dev.sagan.platform.schema.Tables.CHECKPOINTS;
import static dev.sagan.platform.schema.Tables.RENTALS;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.ArtifactStatus;
import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.BackendContract;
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
import dev.sagan.platform.Sha256;
import dev.sagan.workflow.Lab;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.client.dsl.MixedOperation;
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
        for (int volume = 0; volume < 20; volume++) {
            cluster.apply(namespace, """
                    apiVersion: v1
                    kind: PersistentVolume
                    metadata: {name: fast-%1$d}
                    spec: {storageClassName: fast, capacity: {storage: 1Ti}, accessModes: [ReadWriteOnce], hostPath: {path: /unused}}
                    """.formatted(volume));
        }
        config = new BackendConfig.Kubernetes(
                cluster.kubeconfig(TestCluster.USER).toString(), null, namespace, StandInNode.IMAGE, "models", "fast");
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
        for (Rental machine : service(Rentals.class).ofExperiment(experiment.id())) {
            Lab.until(() -> service(Rentals.class).get(machine.id()).isKeptDisk());
            assertThat(names(cluster.admin().persistentVolumeClaims()))
                    .as("kept, as the owner gave no consent")
                    .contains(machine.name());
            service(Rentals.class).delete(machine.id());
        }
        Lab.until(() -> Collections.disjoint(jobNames(), machines)
                && Collections.disjoint(names(cluster.admin().secrets()), machines)
                && Collections.disjoint(names(cluster.admin().persistentVolumeClaims()), machines));
        Lab.until(() -> cluster.admin()
                .pods()
                .inNamespace(config.namespace())
                .withLabelIn(Manifests.MACHINE_LABEL, machines.toArray(String[]::new))
                .list()
                .getItems()
                .isEmpty());
    }

    @Test
    void aPreemptedJobWaitsItsTurnAndGoesOnFromItsCheckpointAndCache() throws Exception {
        Experiment experiment = start("""
                gpuType: H100
                gpuCount: 2
                command: |
                  echo half > found.txt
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
        keepsItsPlaceInTheQueue(lastMachine(experiment));
        cluster.admin()
                .batch()
                .v1()
                .jobs()
                .inNamespace(config.namespace())
                .withName("urgent")
                .delete();

        assertThat(Lab.settled(experiment).status()).isEqualTo(Status.AWAITING_PROMOTION);
        assertThat(Lab.jobs(experiment)).extracting(Job::state).containsExactly(JobState.FAILED, JobState.SUCCEEDED);
        assertThat(Lab.artifacts(experiment))
                .as("the first try's, from its claim, and the second's")
                .extracting(Artifact::status, Artifact::sha256)
                .containsExactly(
                        tuple(ArtifactStatus.PARTIAL, Sha256.of("half\n")),
                        tuple(ArtifactStatus.VERIFIED, Sha256.of("41\nweights\n")));
        assertThat(service(Rentals.class).ofExperiment(experiment.id())).hasSize(2);
        assertReleased(experiment);
    }

    @Test
    void aJobWhosePodRunsOutOfMemorySaysSoAndItsFilesAreRescued() throws IOException {
        Experiment experiment = start("command: echo half > part.txt; echo growing; sleep 600\noutputs: part.txt");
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
        assertThat(Lab.output(experiment, "part.txt")).isEqualTo("half\n");
        assertReleased(experiment);
    }

    @Test
    void aPodHasOnlyItsOwnSecretAndCacheAndItsFilesOutliveItsDeadline() throws IOException {
        Experiment experiment = start(
                "secrets: " + allowSecret() + "\ncommand: echo 7 > out.txt; echo working; sleep 600\noutputs: out.txt");
        Job job = awaitLog(experiment, "working");
        String name = lastMachine(experiment).name();
        var made = cluster.admin()
                .batch()
                .v1()
                .jobs()
                .inNamespace(config.namespace())
                .withName(name);

        assertThat(cluster.admin()
                        .secrets()
                        .inNamespace(config.namespace())
                        .withName(name)
                        .get()
                        .hasOwnerReferenceFor(made.get()))
                .isTrue();
        assertThat(made.get()
                        .getSpec()
                        .getTemplate()
                        .getSpec()
                        .getContainers()
                        .getFirst()
                        .getVolumeMounts())
                .filteredOn(mount -> mount.getName().equals("caches"))
                .extracting(mount -> mount.getSubPath())
                .containsExactly("cache/" + job.launch().projectId());

        // A deadline that the reconciler has yet to tell the cluster would undo the short one.
        Lab.until(() -> {
            reconcile();
            return service(DSLContext.class)
                    .fetchExists(RENTALS, RENTALS.NAME.eq(name), RENTALS.DEADLINE_TOLD.eq(RENTALS.DEADLINE));
        });
        new KubernetesProvider(config, new Clusters())
                .extend(
                        new MachineProvider.Ref(
                                "default", name, lastMachine(experiment).providerId()),
                        Instant.now());
        Lab.until(() -> {
            reconcile();
            return Lab.current(experiment).status() == Status.BLOCKED;
        });

        assertThat(Lab.current(experiment).progress().blocker().cause()).contains("at its deadline");
        assertThat(Lab.output(experiment, "out.txt")).isEqualTo("7\n");
        assertReleased(experiment);
    }

    @Test
    void aJobThatNamesNoHardwareGetsTheUsualDiskWhichGoesWithConsent() {
        Experiment experiment = propose("command: echo 7 > out.txt\noutputs: out.txt");
        assertThat(shell().run("approve", String.valueOf(experiment.number()), "--yes", "--detach", "--delete-disks")
                        .succeeded()
                        .err())
                .contains("Each disk is deleted");
        assertThat(Lab.settled(experiment).status()).isEqualTo(Status.AWAITING_PROMOTION);
        assertThat(lastMachine(experiment).shape().volumeGb()).isEqualTo(200);
        Lab.until(() -> !names(cluster.admin().persistentVolumeClaims())
                .contains(lastMachine(experiment).name()));
    }

    @Test
    void stopsItsOwnOrphanAndNobodyElsesJob() throws IOException {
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

        Lab.until(() -> service(Rentals.class).open().stream()
                .anyMatch(machine -> machine.name().equals(mark + "-orphan") && machine.isKeptDisk()));
        service(Rentals.class).open().stream()
                .filter(machine -> machine.name().equals(mark + "-orphan"))
                .forEach(machine -> service(Rentals.class).delete(machine.id()));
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
        assertThat(check()).contains("The cluster answers.").doesNotContain("no storage class");
    }

    /** Saving a back end brings the reconciler's next pass forward. */
    private static void reconcile() {
        service(Backends.class).save(BACKEND, config, 4);
    }

    /** As if it had waited for 20 minutes, which would be the end of a rented pod. */
    private static void keepsItsPlaceInTheQueue(Rental waiting) {
        Instant deadline = waiting.deadline().minus(Duration.ofMinutes(20));
        service(DSLContext.class)
                .update(RENTALS)
                .set(RENTALS.CREATED_AT, waiting.createdAt().minus(Duration.ofMinutes(20)))
                .set(RENTALS.DEADLINE, deadline)
                .where(RENTALS.ID.eq(waiting.id()))
                .execute();
        reconcile();
        Lab.until(() -> service(Rentals.class).get(waiting.id()).deadline().isAfter(waiting.deadline()));
    }

    private static Rental lastMachine(Experiment experiment) {
        return service(Rentals.class).ofExperiment(experiment.id()).getLast();
    }

    private static List<String> jobNames() {
        return names(cluster.admin().batch().v1().jobs());
    }

    private static List<String> names(
            MixedOperation<? extends HasMetadata, ? extends KubernetesResourceList<? extends HasMetadata>, ?> kind) {
        return kind.inNamespace(config.namespace()).list().getItems().stream()
                .map(item -> item.getMetadata().getName())
                .toList();
    }
}
