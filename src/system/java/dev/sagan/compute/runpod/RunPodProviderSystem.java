package dev.sagan.compute.runpod;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.MachineProvider.Quote;
import dev.sagan.compute.backend.MachineProvider.Ref;
import dev.sagan.compute.backend.MachineProvider.Request;
import dev.sagan.compute.backend.MachineProvider.Seen;
import dev.sagan.compute.backend.MachineProvider.State;
import dev.sagan.compute.backend.NoCapacity;
import dev.sagan.compute.backend.Rejected;
import dev.sagan.compute.backend.Shape;
import dev.sagan.compute.backend.Shell;
import dev.sagan.compute.remote.ShellCall;
import dev.sagan.compute.runpod.StandInRunPod.Answer;
import dev.sagan.plans.Machine.CloudType;
import dev.sagan.platform.Json;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Secrets;
import dev.sagan.testing.TestServer;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The provider alone, with nothing above it. */
class RunPodProviderSystem {
    private static final Shape H100 = gpus("H100", 1, CloudType.SECURE, null);

    @TempDir
    Path folder;

    private final String mark = "test-" + UUID.randomUUID() + "-";
    private final Secrets secrets = TestServer.service(Secrets.class);
    private StandInRunPod runpod;
    private BackendSettings settings;
    private MachineProvider provider;

    @BeforeEach
    void open() throws IOException {
        runpod = new StandInRunPod(folder);
        settings = new BackendSettings(
                mark, BackendSettings.Kind.RUNPOD, 1, new BackendConfig.RunPod(StandInRunPod.ACCOUNTS, runpod.url()));
        StandInRunPod.ACCOUNTS.forEach(
                account -> secrets.put(settings.keySecret(account), StandInRunPod.key(account) + "\n"));
        provider = open(Duration.ofMinutes(1));
    }

    private MachineProvider open(Duration patience) {
        return new RunPodFactory(secrets, new SaganHome(folder.resolve("a \"100%\" home")), patience).open(settings);
    }

    @AfterEach
    void close() throws IOException {
        runpod.close();
    }

    @Test
    void aPodAnswersWithItsImagesEnvironmentThroughRestartsAndStopsItselfAtItsDeadline() throws Exception {
        Shape bare = new Shape("team", "H100", 1, CloudType.SECURE, null, StandInPod.BARE_IMAGE, 0, 50, null);
        Ref ref = provider.create(request("a", bare)).ref();
        StandInPod pod = runpod.pods().getFirst();

        assertThat(run(ref, "env; cat /tmp/apt.log; echo kept >/workspace/file; echo lost >/root/file"))
                .contains("CUDA_HOME=/opt/the image's cuda", "PATH=/opt/image/bin:", "openssh-server")
                .doesNotContain("SAGAN_POD", "RUNPOD_API_KEY");
        assertThat(pod.request.toString())
                .doesNotContain(
                        StandInRunPod.key("team"),
                        secrets.find("machines/" + ref.name() + "/client-key").orElseThrow());

        pod.crash();
        assertThat(run(ref, "cat /workspace/file /root/file; true")).isEqualTo("kept\n");

        provider.extend(ref, Instant.now().minusSeconds(1));
        await().atMost(Duration.ofMinutes(1)).until(() -> pod.status().equals("EXITED"));
        provider.stop(ref);
        assertThat(provider.inspect(ref).orElseThrow().usdPerHour())
                .as("10 GB, stopped")
                .isEqualTo("0.002740");

        runpod.outOfCapacity = request -> true;
        assertThatThrownBy(() -> provider.resume(ref)).isInstanceOf(NoCapacity.class);
        runpod.outOfCapacity = request -> false;
        provider.resume(ref);
        provider.resume(ref);
        assertThat(run(ref, "cat /workspace/file")).isEqualTo("kept\n");

        provider.delete(ref);
        provider.delete(ref);
        provider.forget(ref.name());
        assertThat(provider.inspect(ref)).isEmpty();
        assertThatThrownBy(() -> provider.shell(ref, "127.0.0.1:1")).hasMessageContaining("no longer has the SSH keys");
    }

    @Test
    void refusesAnotherPodAtAPodsAddress() throws Exception {
        Ref first = provider.create(request("a", H100)).ref();
        Ref second = provider.create(request("b", H100)).ref();
        run(second, "true");

        Shell misled =
                provider.shell(first, provider.inspect(second).orElseThrow().address());

        assertThatThrownBy(() -> ShellCall.run(misled, "true")).hasMessageContaining("Host key verification failed");
    }

    @Test
    void quotesLivePricesWithDisksAndDescribesWithoutMakingAnything() throws Exception {
        assertThat(provider.quote(gpus("h100", 2, CloudType.SECURE, null)))
                .contains(new Quote(new BigDecimal("5.400548"), 80, true));
        assertThat(provider.quote(gpus("A100-SXM", 2, CloudType.SECURE, null))
                        .orElseThrow()
                        .usdPerHour())
                .isEqualTo("3.000548");
        assertThat(runpod.calls).as("the catalog is cached").hasSize(1);
        assertThat(provider.quote(gpus("H100", 1, CloudType.SECURE, "US-TX-3"))
                        .orElseThrow()
                        .available())
                .isFalse();
        assertThat(provider.quote(gpus("B200", 1, CloudType.COMMUNITY, null))).isEmpty();
        assertThat(provider.quote(gpus("H1000", 1, CloudType.SECURE, null))).isEmpty();

        assertThat(provider.quote(cpus(StandInRunPod.NETWORK_VOLUME))
                        .orElseThrow()
                        .usdPerHour())
                .as("8 vCPUs in stock")
                .isEqualTo("0.286849");
        assertThatThrownBy(() -> provider.quote(cpus(null)))
                .isInstanceOf(Rejected.class)
                .hasMessageContaining("networkVolumeId");
        assertThatThrownBy(() -> provider.quote(cpus("typo")))
                .isInstanceOf(Rejected.class)
                .hasMessageContaining("no network volume \"typo\"");

        assertThat(provider.describe(request("a", H100)))
                .contains("POST " + runpod.url() + "/pods", "NVIDIA H100 80GB HBM3", "(made for this pod)");
        assertThat(provider.describe(request("a", cpus(StandInRunPod.NETWORK_VOLUME))))
                .contains("cpu5c", "EU-RO-1");
        assertThat(runpod.calls).allMatch(call -> call.startsWith("GET"));
    }

    @Test
    void tellsRefusalsApartFromNotKnowing() throws Exception {
        runpod.outOfCapacity = request -> true;
        assertThatThrownBy(() -> provider.create(request("a", H100))).isInstanceOf(NoCapacity.class);

        Map.of(
                        400,
                        "Check the job's image",
                        401,
                        "a current API key",
                        402,
                        "Add credit",
                        403,
                        "write access",
                        422,
                        "Check the job's image")
                .forEach((status, fix) -> {
                    runpod.trouble = Answer.problem(status, "its own words");
                    assertThatThrownBy(() -> provider.create(request("a", H100)))
                            .isInstanceOf(Rejected.class)
                            .hasMessageContainingAll("its own words", fix);
                });

        Ref ref = new Ref("team", mark + "a", "pod0");
        for (int status : List.of(200, 404, 502)) {
            runpod.trouble = new Answer(status, Json.object());
            assertThatThrownBy(() -> provider.inspect(ref)).isExactlyInstanceOf(IOException.class);
            assertThatThrownBy(() -> provider.list("team", mark)).isExactlyInstanceOf(IOException.class);
        }

        runpod.trouble = Answer.problem(429, "rate limit exceeded");
        assertThatThrownBy(() -> provider.inspect(ref)).hasMessageContaining("rate limit");
        runpod.trouble = null;
        assertThatThrownBy(() -> provider.inspect(ref)).hasMessageContaining("rate limit");
        assertThat(provider.list("personal", mark)).isEmpty();

        secrets.delete(settings.keySecret("personal"));
        assertThatThrownBy(() -> provider.list("personal", mark)).hasMessageContaining("no usable API key");
    }

    @Test
    void listsAPodWhoseCreateNeverAnsweredAmongPagesOfStrangers() throws Exception {
        for (String name : List.of("notebook", "someone's " + mark, "another", "and another")) {
            runpod.plant(name);
        }
        runpod.slowToStart = true;
        runpod.mishaps.add(StandInRunPod.Mishap.MADE_BUT_NO_ANSWER);
        MachineProvider hasty = open(Duration.ofSeconds(1));

        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            assertThatThrownBy(() -> hasty.create(request("a", H100)))
                    .isExactlyInstanceOf(IOException.class)
                    .hasMessageContaining("did not answer");
            assertThat(runpod.calls).contains("POST /pods");
        });

        Lab.until(() -> runpod.mishaps.isEmpty());
        assertThat(provider.list("team", mark))
                .extracting(Seen::ref, Seen::state)
                .containsExactly(tuple(new Ref("team", mark + "a", "pod4"), State.STARTING));
        assertThat(provider.list("personal", mark)).isEmpty();
    }

    private Request request(String name, Shape shape) {
        return new Request(mark + name, shape, Instant.now().plus(Duration.ofHours(1)));
    }

    private static Shape gpus(String type, int count, CloudType cloud, String dataCenter) {
        return new Shape("team", type, count, cloud, dataCenter, null, 100, 50, null);
    }

    private static Shape cpus(String networkVolume) {
        return new Shape("team", null, 0, CloudType.SECURE, null, null, 100, 50, networkVolume);
    }

    /** Once the pod answers. */
    private String run(Ref ref, String script) {
        return await().atMost(Duration.ofMinutes(1))
                .ignoreExceptionsInstanceOf(IOException.class)
                .until(
                        () -> ShellCall.run(
                                provider.shell(
                                        ref, provider.inspect(ref).orElseThrow().address()),
                                script),
                        Objects::nonNull);
    }
}
