package dev.sagan.workflow;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sagan.experiments.Experiment;
import dev.sagan.platform.process.Command;
import dev.sagan.projects.NamedSecrets;
import dev.sagan.projects.Project;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.testing.TestRepository;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against SeaweedFS, filled by curl. */
class BucketInputsSystem {
    private static final String KEY_ID = "made-up-key-id";
    private static final String KEY = "a-made-up-secret-key";

    @TempDir
    Path folder;

    private Process weed;
    private String endpoint;

    @BeforeEach
    void startServer() throws IOException {
        Path config = Files.writeString(folder.resolve("s3.json"), """
                {"identities": [{"name": "lab", "credentials": [{"accessKey": "%s", "secretKey": "%s"}], "actions": ["Admin"]}]}
                """.formatted(KEY_ID, KEY));
        String tools = System.getenv()
                .getOrDefault("SAGAN_TEST_TOOLS", System.getProperty("user.home") + "/.cache/sagan-test-tools");
        List<String> command = new ArrayList<>(List.of(
                tools + "/bin/weed",
                "server",
                "-s3",
                "-dir=" + folder,
                "-s3.config=" + config,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.peers=none",
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=8",
                "-volume.minFreeSpace=0",
                "-s3.port.iceberg=0"));
        List<ServerSocket> held = new ArrayList<>();
        for (String part : List.of("s3", "master", "volume", "filer")) {
            for (String port : List.of(".port=", ".port.grpc=")) {
                held.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
                command.add("-" + part + port + held.getLast().getLocalPort());
            }
        }
        endpoint = "http://127.0.0.1:" + held.getFirst().getLocalPort();
        for (ServerSocket socket : held) {
            socket.close();
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("weed.log").toFile());
        builder.environment().clear();
        builder.environment().put("HOME", folder.toString());
        weed = builder.start();
        put("", "");
        System.setProperty("SAGAN_S3_ENDPOINT", endpoint);
    }

    @AfterEach
    void stopServer() throws InterruptedException {
        weed.destroyForcibly().waitFor();
    }

    @Test
    void anObjectOrAFolderIsPinnedWhenProposed() throws IOException {
        put("/corpus/a%20b.txt", "first ");
        put("/corpus/deep/c.txt", "deep ");
        put("/corpus-old/d.txt", "beside");
        TestRepository repository = TestRepository.create(folder.resolve("repo"));
        Project project = service(Projects.class)
                .create(
                        "Bucket " + UUID.randomUUID(),
                        null,
                        null,
                        ProjectSettings.of(repository.folder().toString(), null, null));
        String plan = Lab.plan("""
                command: (cd "$SAGAN_INPUTS"; cat "all/a b.txt" all/deep/c.txt one; ls all) > seen.txt
                inputs: {all: "s3://lab/corpus", one: "s3://lab/corpus-old/d.txt"}
                outputs: [seen.txt]
                """);
        assertThatThrownBy(() -> Lab.propose(plan, repository)).hasMessageContaining("AWS_ACCESS_KEY_ID");
        NamedSecrets secrets = service(NamedSecrets.class);
        secrets.allow(secrets.set("AWS_ACCESS_KEY_ID", KEY_ID).name(), project.id());
        secrets.allow(secrets.set("AWS_SECRET_ACCESS_KEY", "the wrong key").name(), project.id());
        assertThatThrownBy(() -> Lab.propose(plan, repository)).hasMessageContaining("403");
        secrets.set("AWS_SECRET_ACCESS_KEY", KEY);
        assertThatThrownBy(() -> Lab.propose(plan.replace("d.txt", "d"), repository))
                .hasMessageContaining("no such object");

        Experiment proposed = Lab.propose(plan, repository);
        put("/corpus/a%20b.txt", "second ");

        assertThat(Lab.output(Lab.settled(Lab.approve(proposed)), "seen.txt"))
                .isEqualTo("first deep besidea b.txt\ndeep\n");
        assertThat(Lab.output(Lab.run(plan, repository), "seen.txt")).startsWith("second deep");
    }

    private void put(String key, String text) {
        List<String> curl = List.of(
                "curl",
                "-qfsS",
                "--noproxy",
                "*",
                "-X",
                "PUT",
                "--aws-sigv4",
                "aws:amz:us-east-1:s3",
                "-u",
                KEY_ID + ":" + KEY,
                "-H",
                "x-amz-content-sha256: UNSIGNED-PAYLOAD",
                "-H",
                "Content-Type: text/plain",
                "--data-binary",
                text,
                endpoint + "/lab" + key);
        await().atMost(Duration.ofMinutes(2))
                .failFast(() -> assertThat(weed.isAlive())
                        .as(Files.readString(folder.resolve("weed.log")))
                        .isTrue())
                .until(() -> Command.run(curl).succeeded());
    }
}
