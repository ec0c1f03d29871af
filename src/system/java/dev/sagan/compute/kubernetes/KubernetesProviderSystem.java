package dev.sagan.compute.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.MachineProvider.Ref;
import dev.sagan.compute.backend.MachineProvider.Request;
import dev.sagan.compute.backend.MachineProvider.Seen;
import dev.sagan.compute.backend.MachineProvider.State;
import dev.sagan.compute.backend.NoCapacity;
import dev.sagan.compute.backend.Rejected;
import dev.sagan.compute.backend.Shape;
import dev.sagan.compute.backend.Shell;
import dev.sagan.plans.Machine;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KubernetesProviderSystem {
    private static final String MARK = "sagan-ours-";
    private static final ConditionFactory SOON = Awaitility.await().atMost(Duration.ofMinutes(2));

    @AutoClose
    private static TestCluster cluster;

    private String namespace;
    private Path kubeconfig;
    private MachineProvider provider;

    @BeforeAll
    static void startCluster() throws Exception {
        cluster = new TestCluster();
    }

    @BeforeEach
    void setUpANamespace() throws IOException {
        namespace = cluster.newNamespace();
        kubeconfig = cluster.kubeconfig(TestCluster.USER);
        provider = provider(null, namespace);
    }

    @AfterEach
    void freeTheNode() {
        cluster.admin().batch().v1().jobs().inNamespace(namespace).delete();
    }

    @Test
    void execCarriesAnyBytesAndTheExitCode() throws Exception {
        Seen machine = running(provider.create(request("exec", null, 0)));
        Shell shell = provider.shell(machine.ref(), machine.address());
        byte[] bytes = new byte[9 << 20];
        new Random(1).nextBytes(bytes);

        Process upload = shell.start("cat >/sagan/blob; echo 'stored: é + 100% & more' >&2; exit 7");
        try (OutputStream input = upload.getOutputStream()) {
            input.write(bytes);
        }
        assertThat(upload.waitFor()).isEqualTo(7);
        assertThat(upload.getErrorStream()).asString(UTF_8).isEqualTo("stored: é + 100% & more\n");

        Process download = shell.start("cat /sagan/blob");
        SOON.until(() -> download.getInputStream().available() >= 1 << 20);
        assertThat(output(shell, "echo a second command")).isEqualTo("a second command\n");
        assertThat(download.getInputStream().available())
                .as("held for a reader who does not read")
                .isLessThan(2 << 20);
        assertThat(Arrays.mismatch(download.getInputStream().readAllBytes(), bytes))
                .isEqualTo(-1);
        assertThat(download.waitFor()).isZero();

        Process endless = shell.start("cat /dev/zero");
        assertThat(endless.getInputStream().read()).isZero();
        endless.destroy();
        assertThat(endless.waitFor()).isEqualTo(Shell.UNREACHABLE);

        provider.delete(machine.ref());
        SOON.until(() -> provider.inspect(machine.ref()).isEmpty());
        assertThat(pods()).isEmpty();
        provider.delete(machine.ref());
        assertThatThrownBy(() -> shell.start("true"))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("the Pod is gone");
    }

    @Test
    void waitsForItsGpusAndIsPreemptedForMoreUrgentWork() throws IOException {
        Request request = request("first", "H100", 4);
        assertThat(provider.quote(request.shape()).orElseThrow().vramGb()).isEqualTo(80);
        assertThat(provider.describe(request)).contains("NVIDIA-H100-80GB-HBM3", "nvidia.com/gpu: \"4\"");
        assertThat(provider.list("default", MARK)).isEmpty();
        Seen first = running(provider.create(request));
        assertThat(provider.create(request)).as("asked twice").isEqualTo(first);
        assertThat(pods().getFirst().getSpec().getVolumes())
                .as("no token")
                .allMatch(volume -> volume.getProjected() == null);

        Ref second = provider.create(request("second", "H100", 1)).ref();
        assertThat(until(second, seen -> seen.detail() != null).detail()).contains("Insufficient nvidia.com/gpu");
        provider.delete(second);
        Ref otherType = provider.create(request("other", "A100", 1)).ref();
        assertThat(until(otherType, seen -> seen.detail() != null).detail())
                .contains("didn't match Pod's node affinity");

        cluster.preemptAllGpus(namespace);
        SOON.until(() ->
                pods().stream().noneMatch(pod -> pod.getMetadata().getName().equals(first.address())));
        assertThat(provider.inspect(first.ref()).orElseThrow().state()).isEqualTo(State.PREEMPTED);
        assertThat(provider.list("default", MARK)).extracting(Seen::ref).contains(first.ref(), otherType);
        assertThat(provider.list("default", "sagan-theirs-")).isEmpty();
    }

    @Test
    void saysWhyAPodFailed() throws IOException {
        Seen greedy = running(provider.create(request("greedy", null, 0)));
        Seen deleted = running(provider.create(request("deleted", null, 0)));
        Shape misspelt =
                new Shape("default", null, 0, Machine.CloudType.SECURE, null, "registry.invalid/typo", 0, 0, null);
        Ref unpulled = provider.create(
                        new Request(MARK + "typo", misspelt, Instant.now().plusSeconds(600)))
                .ref();

        cluster.node().killForMemory(greedy.address());
        cluster.admin()
                .pods()
                .inNamespace(namespace)
                .withName(deleted.address())
                .delete();

        assertThat(until(greedy.ref(), seen -> seen.state() == State.FAILED).detail())
                .contains("out of memory");
        assertThat(until(deleted.ref(), seen -> seen.state() == State.FAILED).detail())
                .contains("deleted from outside");
        assertThat(until(unpulled, seen -> seen.detail() != null).detail())
                .contains("ImagePullBackOff", "registry.invalid/typo");
    }

    @Test
    void endsByItselfAtADeadlineThatCanBeMoved() throws IOException {
        Ref machine = running(provider.create(request("timed", null, 0))).ref();
        Instant later = Instant.now().plus(Duration.ofHours(5));

        provider.extend(machine, later);
        Job job = cluster.admin()
                .batch()
                .v1()
                .jobs()
                .inNamespace(namespace)
                .withName(machine.name())
                .get();
        assertThat(Instant.parse(job.getStatus().getStartTime())
                        .plusSeconds(job.getSpec().getActiveDeadlineSeconds()))
                .isBetween(later, later.plusSeconds(1));

        provider.extend(machine, Instant.now());
        SOON.until(() -> pods().isEmpty());
        assertThat(provider.inspect(machine).orElseThrow().detail()).contains("at its deadline");
    }

    @Test
    void refusalsNameTheirFixAndMakeNothing() throws IOException {
        Request request = request("refused", null, 2);
        provider.check();
        assertThatThrownBy(() -> provider(TestCluster.STRANGER, namespace).create(request))
                .isInstanceOf(Rejected.class)
                .hasMessageContainingAll("create jobs", "get pods/exec", "the Role in docs/kubernetes.md", namespace);
        assertThatThrownBy(() -> provider(TestCluster.STRANGER, namespace).list("default", MARK))
                .isInstanceOf(Rejected.class)
                .hasMessageContaining("the Role in docs/kubernetes.md");
        assertThatThrownBy(() -> provider("admin", "nowhere").check())
                .isInstanceOf(Rejected.class)
                .hasMessageContaining("\"nowhere\" not found");

        cluster.apply(namespace, """
                apiVersion: v1
                kind: ResourceQuota
                metadata: {name: gpus}
                spec: {hard: {requests.nvidia.com/gpu: "1"}}
                """);
        SOON.untilAsserted(() -> assertThat(cluster.admin()
                        .resourceQuotas()
                        .inNamespace(namespace)
                        .withName("gpus")
                        .get()
                        .getStatus()
                        .getUsed())
                .isNotEmpty());
        assertThatThrownBy(() -> provider.create(request))
                .isInstanceOf(NoCapacity.class)
                .hasMessageContaining("exceeded quota: gpus");

        Files.writeString(kubeconfig, Files.readString(kubeconfig).replace("made-up-", "expired-"));
        assertThatThrownBy(() -> provider.create(request))
                .isInstanceOf(Rejected.class)
                .hasMessageContaining("Sign in");
        assertThat(cluster.admin()
                        .batch()
                        .v1()
                        .jobs()
                        .inNamespace(namespace)
                        .list()
                        .getItems())
                .isEmpty();
    }

    @Test
    void aMachineIsStillFoundAfterTheOwnerSwitchesContextAndNamespace() throws IOException {
        Ref machine = provider.create(request("kept", null, 0)).ref();

        kubeconfig = cluster.kubeconfig(TestCluster.STRANGER);

        assertThat(provider(null, "elsewhere").inspect(machine)).isPresent();
    }

    @Test
    void signsInByCertificateOrByAPluginWhoseTokenExpires(@TempDir Path folder) throws Exception {
        String token = cluster.token(TestCluster.USER);
        String byToken = Files.readString(kubeconfig);
        Files.writeString(
                kubeconfig,
                byToken.replace("token: " + token, "client-certificate: client.crt, client-key: client.key"));
        Seen machine = running(provider.create(request("signed", null, 0)));
        assertThat(output(provider.shell(machine.ref(), machine.address()), "echo in"))
                .isEqualTo("in\n");

        Path credential = folder.resolve("credential.json");
        String json =
                "{\"apiVersion\": \"client.authentication.k8s.io/v1\", \"kind\": \"ExecCredential\", \"status\": {\"token\": \"%s\"}}";
        Files.writeString(credential, json.formatted("expired"));
        Files.writeString(
                kubeconfig,
                byToken.replace(
                        "token: " + token,
                        "exec: {apiVersion: client.authentication.k8s.io/v1, command: /bin/cat, args: [" + credential
                                + "]}"));
        Shell shell = provider.shell(machine.ref(), machine.address());
        assertThatThrownBy(() -> shell.start("true")).hasMessageContaining("Sign in");
        Files.writeString(credential, json.formatted(token));
        assertThat(output(shell, "echo in")).isEqualTo("in\n");

        Files.writeString(kubeconfig, "");
        assertThatThrownBy(() -> provider.shell(machine.ref(), machine.address()))
                .isInstanceOf(IOException.class)
                .isNotInstanceOf(Rejected.class);
    }

    private MachineProvider provider(@Nullable String context, String inNamespace) {
        return new KubernetesProvider(
                new BackendConfig.Kubernetes(
                        kubeconfig.toString(), context, inNamespace, StandInNode.IMAGE, null, null),
                new Clusters());
    }

    private static Request request(String name, @Nullable String gpuType, int gpus) {
        Shape shape = new Shape("default", gpuType, gpus, Machine.CloudType.SECURE, null, null, 0, 0, null);
        return new Request(MARK + name, shape, Instant.now().plus(Duration.ofHours(1)));
    }

    private Seen running(Seen created) {
        return until(created.ref(), seen -> seen.state() == State.RUNNING);
    }

    private Seen until(Ref machine, Predicate<Seen> condition) {
        return SOON.until(() -> provider.inspect(machine).orElseThrow(), condition);
    }

    private List<Pod> pods() {
        return cluster.admin().pods().inNamespace(namespace).list().getItems();
    }

    private static String output(Shell shell, String script) throws IOException, InterruptedException {
        Process process = shell.start(script);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor())
                .as(new String(process.getErrorStream().readAllBytes(), UTF_8))
                .isZero();
        return output;
    }
}
