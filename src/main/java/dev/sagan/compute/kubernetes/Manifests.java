package dev.sagan.compute.kubernetes;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.Shape;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.PodFailurePolicy;
import io.fabric8.kubernetes.api.model.batch.v1.PodFailurePolicyBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What Sagan asks a cluster to make. */
final class Manifests {
    static final String CONTAINER = "job";
    static final String FOLDER = "/sagan";
    static final Map<String, String> MANAGED = Map.of("app.kubernetes.io/managed-by", "sagan");

    /** The machine's name, which starts with the installation's mark. */
    static final String MACHINE_LABEL = "app.kubernetes.io/instance";

    /** On a Job that Sagan has stopped, whatever else had become of it. */
    static final String STOPPED = "sagan/stopped";

    private static final String WORK = "work";

    private static final String GPU = "nvidia.com/gpu";
    private static final Duration KEPT_AFTER_ENDING = Duration.ofDays(7);

    /** As process 1 it must catch TERM to be ended by it, and waiting is what reaps the orphans of jobs. */
    private static final String IDLE = "trap 'exit 143' TERM; while :; do sleep 3600 & wait $!; done";

    /** Autoscalers would otherwise move a running job to save a node. */
    private static final Map<String, String> LEAVE_IN_PLACE = Map.of(
            "cluster-autoscaler.kubernetes.io/safe-to-evict", "false",
            "karpenter.sh/do-not-disrupt", "true");

    private Manifests() {}

    static Job job(MachineProvider.Request request, String image, BackendConfig.Kubernetes config, GpuNodes nodes) {
        Map<String, String> labels = labels(request.name());
        return new JobBuilder()
                .withNewMetadata()
                .withName(request.name())
                .withLabels(labels)
                .endMetadata()
                .withNewSpec()
                .withBackoffLimit(0)
                .withActiveDeadlineSeconds(secondsBetween(Instant.now(), request.deadline()))
                // A Job takes its claim with it, and that may hold the only copy of an output.
                .withTtlSecondsAfterFinished(
                        config.storageClass() == null ? Math.toIntExact(KEPT_AFTER_ENDING.toSeconds()) : null)
                .withPodFailurePolicy(recordDisruption())
                .withNewTemplate()
                .withNewMetadata()
                .withLabels(labels)
                .withAnnotations(LEAVE_IN_PLACE)
                .endMetadata()
                .withSpec(podSpec(request, image, config, nodes))
                .endTemplate()
                .endSpec()
                .build();
    }

    /** For a job's files. It has the machine's name, and no owner until its Job is made. */
    static PersistentVolumeClaim claim(MachineProvider.Request request, String storageClass) {
        return new PersistentVolumeClaimBuilder()
                .withNewMetadata()
                .withName(request.name())
                .endMetadata()
                .withNewSpec()
                .withStorageClassName(storageClass)
                .withAccessModes("ReadWriteOnce")
                .withNewResources()
                .addToRequests(
                        "storage", new Quantity(Math.max(1, request.shape().volumeGb()) + "G"))
                .endResources()
                .endSpec()
                .build();
    }

    static boolean hasClaim(Job job) {
        return job.getSpec().getTemplate().getSpec().getVolumes().stream()
                .anyMatch(volume -> WORK.equals(volume.getName()) && volume.getPersistentVolumeClaim() != null);
    }

    /** A Job with no GPUs and no secrets, through which the claim of one that has ended is read. */
    static Job reader(Job ended, Duration life) {
        String name = ended.getMetadata().getName();
        PodSpec before = ended.getSpec().getTemplate().getSpec();
        return new JobBuilder()
                .withMetadata(partOf(ended, readerName(name)))
                .withNewSpec()
                .withBackoffLimit(0)
                .withActiveDeadlineSeconds(life.toSeconds())
                .withNewTemplate()
                .withNewMetadata()
                .withLabels(labels(name))
                .withAnnotations(LEAVE_IN_PLACE)
                .endMetadata()
                .withSpec(idlePod(name)
                        .withTolerations(before.getTolerations())
                        .withContainers(
                                idleContainer(before.getContainers().getFirst().getImage())
                                        .addToEnv(noGpus())
                                        .build())
                        .build())
                .endTemplate()
                .endSpec()
                .build();
    }

    static boolean isReader(Job job) {
        return job.getMetadata()
                .getName()
                .equals(readerName(job.getMetadata().getLabels().getOrDefault(MACHINE_LABEL, "")));
    }

    static String readerName(String machine) {
        return machine + "-reader";
    }

    /** Kubernetes deletes what has this metadata together with the Job. */
    static ObjectMeta partOf(Job owner, String name) {
        return new ObjectMetaBuilder()
                .withName(name)
                .withLabels(labels(owner.getMetadata().getName()))
                .addNewOwnerReference()
                .withApiVersion(owner.getApiVersion())
                .withKind(owner.getKind())
                .withName(owner.getMetadata().getName())
                .withUid(owner.getMetadata().getUid())
                .endOwnerReference()
                .build();
    }

    private static Map<String, String> labels(String machine) {
        Map<String, String> labels = new TreeMap<>(MANAGED);
        labels.put(MACHINE_LABEL, machine);
        return labels;
    }

    /** The Pod that the Job controller would make. */
    static Pod podOf(Job job) {
        return new PodBuilder()
                .withNewMetadataLike(job.getSpec().getTemplate().getMetadata())
                .withName(job.getMetadata().getName())
                .endMetadata()
                .withSpec(job.getSpec().getTemplate().getSpec())
                .build();
    }

    /** Rounded up, and at least the 1 that the API takes. */
    static long secondsBetween(Instant start, Instant deadline) {
        return Math.max(0, Duration.between(start, deadline).toSeconds()) + 1;
    }

    /** A pre-empted Pod is deleted. With this rule the Job still says why it failed. */
    private static PodFailurePolicy recordDisruption() {
        return new PodFailurePolicyBuilder()
                .addNewRule()
                .withAction("FailJob")
                .addNewOnPodCondition()
                .withType(Standing.DISRUPTION)
                .withStatus("True")
                .endOnPodCondition()
                .endRule()
                .build();
    }

    private static PodSpec podSpec(
            MachineProvider.Request request, String image, BackendConfig.Kubernetes config, GpuNodes nodes) {
        Shape shape = request.shape();
        PodSpecBuilder pod = idlePod(config.storageClass() == null ? null : request.name());
        ContainerBuilder container = idleContainer(image);
        pod.addNewVolume()
                .withName("secrets")
                .withNewSecret()
                .withSecretName(request.name())
                .withOptional()
                .endSecret()
                .endVolume();
        container
                .addNewVolumeMount()
                .withName("secrets")
                .withMountPath(PodSecret.FOLDER)
                .withReadOnly()
                .endVolumeMount();
        // The usual 64 MB is too little for PyTorch's data loaders.
        pod.addNewVolume()
                .withName("shm")
                .withNewEmptyDir()
                .withMedium("Memory")
                .endEmptyDir()
                .endVolume();
        container.addNewVolumeMount().withName("shm").withMountPath("/dev/shm").endVolumeMount();
        String cache = request.cache();
        if (config.cacheClaim() != null && cache != null) {
            pod.addNewVolume()
                    .withName("caches")
                    .withNewPersistentVolumeClaim(config.cacheClaim(), false)
                    .endVolume();
            container
                    .addNewVolumeMount()
                    .withName("caches")
                    .withSubPath(cache)
                    .withMountPath(FOLDER + "/" + cache)
                    .endVolumeMount();
        }
        if (shape.gpuCount() == 0) {
            container.addToEnv(noGpus());
        } else {
            container
                    .withNewResources()
                    .addToLimits(GPU, new Quantity(String.valueOf(shape.gpuCount())))
                    .endResources();
            pod.addNewToleration()
                    .withKey(GPU)
                    .withOperator("Exists")
                    .withEffect("NoSchedule")
                    .endToleration();
            if (shape.gpuType() != null) {
                pod.withAffinity(nodes.affinity(shape.gpuType()));
            }
        }
        return pod.withContainers(container.build()).build();
    }

    private static PodSpecBuilder idlePod(@Nullable String claim) {
        VolumeBuilder work = new VolumeBuilder().withName(WORK);
        return new PodSpecBuilder()
                .withRestartPolicy("Never")
                .withAutomountServiceAccountToken(false)
                .withEnableServiceLinks(false)
                .withVolumes((claim == null
                                ? work.withNewEmptyDir().endEmptyDir()
                                : work.withNewPersistentVolumeClaim(claim, false))
                        .build());
    }

    private static ContainerBuilder idleContainer(String image) {
        return new ContainerBuilder()
                .withName(CONTAINER)
                .withImage(image)
                .withCommand("/bin/sh", "-c", IDLE)
                .addNewVolumeMount()
                .withName(WORK)
                .withMountPath(FOLDER)
                .endVolumeMount();
    }

    /** CUDA images set this to "all", which would show a job the GPUs of its neighbours. */
    private static EnvVar noGpus() {
        return new EnvVar("NVIDIA_VISIBLE_DEVICES", "void", null);
    }
}
