package dev.sagan.compute.runpod;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.SaganServer;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.cli.TestShell;
import dev.sagan.compute.JobLinks;
import dev.sagan.compute.Jobs;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Sha256;
import dev.sagan.testing.SeaweedFs;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server whose store is a bucket of SeaweedFS, and a pod that can reach that bucket. */
class PodUploadsSystem {
    private static final int LARGE = 11 << 20;

    // The job puts a curl of its own first on the pod's path, to count the sends that went well.
    private static final String JOB = """
            backend: runpod
            command: |
              echo '/usr/bin/curl "$@" && echo sent >> /workspace/sends' > /opt/image/bin/curl; chmod +x /opt/image/bin/curl
              echo "View run at https://wandb.ai/lab/screen/runs/r1"
              until [ -e /workspace/go ]; do sleep 0.1; done
              for name in a b; do head -c %d /dev/zero | tr '\\0' $name > $name.bin; done
            outputs: [a.bin, b.bin]
            upload: {a.bin: store, b.bin: 's3://lab/published'}
            """.formatted(LARGE);

    @TempDir
    Path folder;

    @Test
    void thePodItselfSendsToTheStoreAndToTheOwnersBucket() throws IOException {
        URI s3 = URI.create(SeaweedFs.shared().endpoint());
        try (StandInRunPod runpod = new StandInRunPod(folder);
                SaganServer server = serveFrom(s3)) {
            runpod.reachable.add(new InetSocketAddress(s3.getHost(), s3.getPort()));
            TestShell shell = TestShell.onHome(folder, folder.resolve("home"));
            start(shell, runpod);
            Experiments experiments = server.service(Experiments.class);
            UUID id = experiments.byNumber(1).id();

            Lab.until(() -> server.service(Jobs.class).ofExperiment(id).stream()
                    .anyMatch(job ->
                            !server.service(JobLinks.class).ofRun(job.runId()).isEmpty()));
            Files.createFile(folder.resolve("pod0/volume/go"));
            Lab.until(() -> !experiments.byNumber(1).isBeingWorkedOn());

            assertThat(experiments.byNumber(1).status()).isEqualTo(Status.AWAITING_PROMOTION);
            assertThat(Files.readAllLines(folder.resolve("pod0/volume/sends")))
                    .as("two parts of each")
                    .hasSize(4);
            BlobStore blobs = server.service(BlobStore.class);
            for (String name : List.of("a", "b")) {
                String sha256 = Sha256.of(name.repeat(LARGE));
                assertThat(blobs.isAtHand(sha256)).isFalse();
                blobs.verify(sha256);
            }
            assertThat(shell.run("doctor").out()).containsPattern("ok .*" + s3 + "/lab/pods");
            Lab.until(() -> runpod.pods().getFirst().status().equals("TERMINATED"));
        }
    }

    private SaganServer serveFrom(URI s3) {
        Map<String, String> store = Map.of(
                "SAGAN_STORE_URL",
                s3 + "/lab/pods",
                "SAGAN_STORE_KEY_ID",
                SeaweedFs.KEY_ID,
                "SAGAN_STORE_KEY",
                SeaweedFs.KEY);
        System.setProperty("SAGAN_S3_ENDPOINT", s3.toString());
        store.forEach(System::setProperty);
        try {
            return TestServer.start(folder.resolve("home"));
        } finally {
            store.keySet().forEach(System::clearProperty);
        }
    }

    private void start(TestShell shell, StandInRunPod runpod) throws IOException {
        String repository =
                TestRepository.create(folder.resolve("repo")).folder().toString();
        shell.piping(StandInRunPod.key("team"))
                .run("backend", "add", "runpod", "--account", "team", "--api-url", runpod.url())
                .succeeded();
        shell.run("project", "add", "Pods", "--repo", repository).succeeded();
        shell.piping(SeaweedFs.KEY_ID)
                .run("secret", "set", "AWS_ACCESS_KEY_ID", "--project", "pods")
                .succeeded();
        shell.piping(SeaweedFs.KEY)
                .run("secret", "set", "AWS_SECRET_ACCESS_KEY", "--project", "pods")
                .succeeded();
        Path plan = Files.writeString(folder.resolve("plan.md"), Lab.plan(JOB + RunPodBench.H100));
        shell.run("run", plan.toString(), "--repo", repository, "--yes", "--detach", "--delete-disks")
                .succeeded();
    }
}
