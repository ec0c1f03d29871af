package dev.sagan.compute.kubernetes;

import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Plays a node with four H100s. It runs each Pod's own command in bubblewrap, with the Pod's volumes and with this
 * machine's programs for an image, and reports as a kubelet does.
 */
final class StandInNode {
    static final String IMAGE = "registry.invalid/lab:1";

    private static final Logger LOG = LoggerFactory.getLogger(StandInNode.class);
    private static final String NAME = "gpu-node";

    private record Container(Process sandbox, ProcessHandle init, Map<String, String> environment) {}

    private final KubernetesClient api;
    private final Path folder;
    private final KubeletExec kubelet;
    private final Map<String, Container> containers = new ConcurrentHashMap<>();
    private final Map<String, String> versionsSeen = new ConcurrentHashMap<>();
    private final Set<String> outOfMemory = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().factory());

    StandInNode(KubernetesClient api, Path folder) throws IOException {
        this.api = api;
        this.folder = folder;
        kubelet = new KubeletExec(folder.resolve("apiserver.crt"), folder.resolve("apiserver.key"), this::exec);
        api.resource("""
                apiVersion: v1
                kind: Node
                metadata:
                  name: %s
                  labels: {nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3, nvidia.com/gpu.memory: "81559"}
                status:
                  capacity: {cpu: "8", memory: 32Gi, pods: "100", nvidia.com/gpu: "4"}
                  addresses: [{type: InternalIP, address: 127.0.0.1}]
                  daemonEndpoints: {kubeletEndpoint: {Port: %d}}
                """.formatted(NAME, kubelet.port())).create();
        loop.scheduleWithFixedDelay(this::tendPods, 0, 150, TimeUnit.MILLISECONDS);
    }

    /** As the kernel does to a container that passes its memory limit. */
    void killForMemory(String pod) {
        outOfMemory.add(pod);
        containers.get(pod).init().destroyForcibly();
    }

    void stop() throws IOException {
        loop.close();
        kubelet.stop();
        containers.values().forEach(container -> container.init().destroyForcibly());
    }

    private void tendPods() {
        try {
            for (Pod pod : api.pods()
                    .inAnyNamespace()
                    .withField("spec.nodeName", NAME)
                    .list()
                    .getItems()) {
                tend(pod);
            }
        } catch (IOException | RuntimeException e) {
            LOG.info("The node will try again: {}", e.toString());
        }
    }

    private void tend(Pod pod) throws IOException {
        String name = pod.getMetadata().getName();
        Container container = containers.get(name);
        fillSecretVolumes(pod);
        boolean deleted = pod.getMetadata().getDeletionTimestamp() != null;
        if ("Failed".equals(pod.getStatus().getPhase())) {
            if (deleted && pod.getMetadata().getDeletionGracePeriodSeconds() > 0) {
                api.resource(pod).withGracePeriod(0).delete();
            }
        } else if (container == null && deleted) {
            report(pod, "Failed", terminated("ContainerStatusUnknown", 137));
        } else if (container == null) {
            admit(pod);
        } else if (!container.sandbox().isAlive()) {
            report(
                    pod,
                    "Failed",
                    terminated(
                            outOfMemory.contains(name) ? "OOMKilled" : "Error",
                            container.sandbox().exitValue()));
        } else if (deleted) {
            container.init().destroy();
        } else if ("Pending".equals(pod.getStatus().getPhase())) {
            report(
                    pod,
                    "Running",
                    new ContainerStateBuilder().withNewRunning(now()).build());
        }
    }

    /** A kubelet does so when the Pod changes, and now and then. */
    private void fillSecretVolumes(Pod pod) throws IOException {
        String version = pod.getMetadata().getResourceVersion();
        if (version.equals(versionsSeen.put(pod.getMetadata().getUid(), version))) {
            return;
        }
        for (Volume volume : pod.getSpec().getVolumes()) {
            var secret = volume.getSecret() == null
                    ? null
                    : api.secrets()
                            .inNamespace(pod.getMetadata().getNamespace())
                            .withName(volume.getSecret().getSecretName())
                            .get();
            if (secret != null) {
                Path mounted = Files.createDirectories(
                        folder.resolve(pod.getMetadata().getName()).resolve(volume.getName()));
                for (var entry : new TreeMap<>(secret.getData()).entrySet()) {
                    Files.write(
                            mounted.resolve(entry.getKey()), Base64.getDecoder().decode(entry.getValue()));
                }
            }
        }
    }

    private void admit(Pod pod) throws IOException {
        String image = pod.getSpec().getContainers().getFirst().getImage();
        if (IMAGE.equals(image)) {
            containers.put(pod.getMetadata().getName(), run(pod));
        } else if (pod.getStatus().getContainerStatuses().isEmpty()) {
            report(
                    pod,
                    "Pending",
                    new ContainerStateBuilder()
                            .withNewWaiting("Back-off pulling image \"" + image + "\"", "ImagePullBackOff")
                            .build());
        }
    }

    private Container run(Pod pod) throws IOException {
        var spec = pod.getSpec().getContainers().getFirst();
        List<String> command = new ArrayList<>(List.of(
                "bwrap --unshare-pid --unshare-net --as-pid-1 --die-with-parent --proc /proc --dev /dev --tmpfs /tmp --chdir /"
                        .split(" ")));
        for (String system : List.of("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives")) {
            command.addAll(List.of("--ro-bind-try", system, system));
        }
        for (VolumeMount mount : spec.getVolumeMounts()) {
            command.addAll(List.of("--bind", source(pod, mount).toString(), mount.getMountPath()));
        }
        command.addAll(spec.getCommand());
        Map<String, String> environment = new HashMap<>(Map.of("PATH", "/usr/bin:/bin", "HOME", "/tmp"));
        spec.getEnv().forEach(variable -> environment.put(variable.getName(), variable.getValue()));
        Process sandbox = start(command, environment);
        ProcessHandle init = await("the container's first process")
                .pollInterval(Duration.ofMillis(10))
                .until(
                        () -> sandbox.children()
                                .filter(child ->
                                        !child.info().command().orElse("bwrap").endsWith("bwrap"))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        return new Container(sandbox, init, environment);
    }

    private Path source(Pod pod, VolumeMount mount) throws IOException {
        Volume volume = pod.getSpec().getVolumes().stream()
                .filter(each -> each.getName().equals(mount.getName()))
                .findFirst()
                .orElseThrow();
        Path root = volume.getPersistentVolumeClaim() == null
                ? folder.resolve(pod.getMetadata().getName()).resolve(volume.getName())
                : folder.resolve(pod.getMetadata().getNamespace())
                        .resolve(volume.getPersistentVolumeClaim().getClaimName());
        return Files.createDirectories(root.resolve(Objects.toString(mount.getSubPath(), "")));
    }

    private Process exec(String pod, List<String> command) throws IOException {
        Container container = containers.get(pod);
        if (container == null || !container.sandbox().isAlive()) {
            throw new IOException("container not found");
        }
        List<String> entering = new ArrayList<>(List.of(
                "nsenter", "--target=" + container.init().pid(), "--all", "--preserve-credentials", "--root", "--wd"));
        entering.addAll(command);
        return start(entering, container.environment());
    }

    private static Process start(List<String> command, Map<String, String> environment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder.start();
    }

    private void report(Pod pod, String phase, ContainerState state) {
        var spec = pod.getSpec().getContainers().getFirst();
        pod.getStatus().setPhase(phase);
        pod.getStatus().setStartTime(Objects.requireNonNullElse(pod.getStatus().getStartTime(), now()));
        pod.getStatus()
                .setContainerStatuses(List.of(new ContainerStatusBuilder()
                        .withName(spec.getName())
                        .withImage(spec.getImage())
                        .withState(state)
                        .build()));
        api.resource(pod).updateStatus();
    }

    private static ContainerState terminated(String reason, int exitCode) {
        return new ContainerStateBuilder()
                .withNewTerminated()
                .withReason(reason)
                .withExitCode(exitCode)
                .endTerminated()
                .build();
    }

    private static String now() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
