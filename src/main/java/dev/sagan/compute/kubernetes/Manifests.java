package dev.sagan.compute.kubernetes;

import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.Shape;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.PodFailurePolicy;
import io.fabric8.kubernetes.api.model.batch.v1.PodFailurePolicyBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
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

    /** Where {@link dev.sagan.compute.remote.JobFolder} keeps them. */
    private static final List<String> CACHES = List.of("cache", "agent-cache");

    private static final String GPU = "nvidia.com/gpu";
    private static final Duration KEPT_AFTER_ENDING = Duration.ofDays(7);

    /** As process 1 it must catch TERM to be ended by it, and waiting is what reaps the orphans of jobs. */
    private static final String IDLE = "trap 'exit 143' TERM; while :; do sleep 3600 & wait $!; done";

    /** Autoscalers would otherwise move a running job to save a node. */
    private static final Map<String, String> LEAVE_IN_PLACE = Map.of(
            "cluster-autoscaler.kubernetes.io/safe-to-evict", "false",
            "karpenter.sh/do-not-disrupt", "true");

    private Manifests() {}

    static Job job(MachineProvider.Request request, String image, @Nullable String cacheClaim, GpuNodes nodes) {
        Map<String, String> labels = new TreeMap<>(MANAGED);
        labels.put(MACHINE_LABEL, request.name());
        return new JobBuilder()
                .withNewMetadata()
                .withName(request.name())
                .withLabels(labels)
                .endMetadata()
                .withNewSpec()
                .withBackoffLimit(0)
                .withActiveDeadlineSeconds(secondsBetween(Instant.now(), request.deadline()))
                .withTtlSecondsAfterFinished(Math.toIntExact(KEPT_AFTER_ENDING.toSeconds()))
                .withPodFailurePolicy(recordDisruption())
                .withNewTemplate()
                .withNewMetadata()
                .withLabels(labels)
                .withAnnotations(LEAVE_IN_PLACE)
                .endMetadata()
                .withSpec(podSpec(request.shape(), image, cacheClaim, nodes))
                .endTemplate()
                .endSpec()
                .build();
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

    private static PodSpec podSpec(Shape shape, String image, @Nullable String cacheClaim, GpuNodes nodes) {
        PodSpecBuilder pod = new PodSpecBuilder()
                .withRestartPolicy("Never")
                .withAutomountServiceAccountToken(false)
                .withEnableServiceLinks(false);
        ContainerBuilder container =
                new ContainerBuilder().withName(CONTAINER).withImage(image).withCommand("/bin/sh", "-c", IDLE);
        pod.addNewVolume().withName("work").withNewEmptyDir().endEmptyDir().endVolume();
        container.addNewVolumeMount().withName("work").withMountPath(FOLDER).endVolumeMount();
        // The usual 64 MB is too little for PyTorch's data loaders.
        pod.addNewVolume()
                .withName("shm")
                .withNewEmptyDir()
                .withMedium("Memory")
                .endEmptyDir()
                .endVolume();
        container.addNewVolumeMount().withName("shm").withMountPath("/dev/shm").endVolumeMount();
        if (cacheClaim != null) {
            pod.addNewVolume()
                    .withName("caches")
                    .withNewPersistentVolumeClaim(cacheClaim, false)
                    .endVolume();
            for (String cache : CACHES) {
                container
                        .addNewVolumeMount()
                        .withName("caches")
                        .withSubPath(cache)
                        .withMountPath(FOLDER + "/" + cache)
                        .endVolumeMount();
            }
        }
        if (shape.gpuCount() == 0) {
            // CUDA images set this to "all", which would show a job the GPUs of its neighbours.
            container.addToEnv(new EnvVar("NVIDIA_VISIBLE_DEVICES", "void", null));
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
}
