package dev.sagan.compute;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.artifacts.Blob;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.artifacts.Outgoing;
import dev.sagan.artifacts.Uploads;
import dev.sagan.compute.backend.Channel;
import dev.sagan.compute.backend.Shell;
import dev.sagan.compute.remote.LocalShell;
import dev.sagan.compute.remote.ShellChannel;
import dev.sagan.plans.InputSource;
import dev.sagan.platform.Sha256;
import dev.sagan.projects.NamedSecrets;
import dev.sagan.testing.FaultyLink;
import dev.sagan.testing.SeaweedFs;
import dev.sagan.testing.StandInHub;
import dev.sagan.testing.TestRepository;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A machine behind a shell sends to SeaweedFS and to the stand-in for the Hub. */
class MachineUploadsSystem {
    @TempDir
    Path folder;

    private final String weights = UUID.randomUUID() + "w".repeat(9 << 20);
    private final Blob blob = new Blob(Sha256.of(weights), weights.length());
    private final List<String> scripts = new CopyOnWriteArrayList<>();
    private Uploads.Origin origin;

    private record Watched(List<String> scripts, boolean hasCurl) implements Shell {
        @Override
        public Process start(String script) throws IOException {
            scripts.add(script);
            return new LocalShell().start(hasCurl ? script : script.replace("curl", "no-such-program"));
        }

        @Override
        public String name() {
            return "box";
        }
    }

    @BeforeEach
    void runAJob() throws IOException {
        Files.writeString(folder.resolve("w.bin"), weights);
        Job job = Lab.jobs(Lab.run(Lab.plan("command: 'true'"), TestRepository.create(folder.resolve("repo"))))
                .getFirst();
        origin = new Uploads.Origin(job.launch().projectId(), job.id(), null, "Add weights");
        Map.of(
                        "AWS_ACCESS_KEY_ID",
                        SeaweedFs.KEY_ID,
                        "AWS_SECRET_ACCESS_KEY",
                        SeaweedFs.KEY,
                        "HF_TOKEN",
                        StandInHub.TOKEN)
                .forEach((name, value) -> service(NamedSecrets.class)
                        .allow(service(NamedSecrets.class).set(name, value).name(), origin.projectId()));
    }

    @Test
    void curlSendsToABucketWithNoKeyAndACorruptUploadIsRepeated() throws IOException {
        try (var link = new FaultyLink(SeaweedFs.shared().endpoint())) {
            System.setProperty("SAGAN_S3_ENDPOINT", link.endpoint());
            link.flipByteAfter(1 << 20);

            service(Uploads.class)
                    .send(origin, Map.of("a b/w.bin", outgoing(true)), new InputSource.Bucket("lab", "out"));

            assertThat(scripts).as("two parts, twice").hasSize(4).allMatch(script -> script.contains("curl"));
            assertThat(scripts).noneMatch(script -> script.contains("Signature") || script.contains(SeaweedFs.KEY));
            assertThat(service(Uploads.class).addressOf(origin.jobId(), "a b/w.bin"))
                    .contains("s3://lab/out/" + origin.jobId() + "/a b/w.bin");
            assertThat(service(BlobStore.class).file(blob.sha256())).hasSize(blob.bytes());
        }
    }

    @ParameterizedTest
    @CsvSource({"true, curl null", "false, Java-http-client null"})
    void theServerPassesOnWhatAMachineWithoutCurlCannotSend(boolean hasCurl, String sender) throws IOException {
        Files.writeString(folder.resolve("small.bin"), "one part");
        var small = MachineSender.outgoing(channel(hasCurl), "small.bin", new Blob(Sha256.of("one part"), 8));
        try (var hub = new StandInHub()) {
            System.setProperty("SAGAN_HUB_URL", hub.url());

            service(Uploads.class)
                    .send(
                            origin,
                            Map.of("w.bin", outgoing(hasCurl), "small.bin", small),
                            new InputSource.Hub(true, "lab/data", "main", ""));

            assertThat(hub.uploaders()).hasSize(4).containsOnly(sender);
            service(BlobStore.class).verify(blob.sha256());
        }
    }

    private Outgoing outgoing(boolean hasCurl) {
        return MachineSender.outgoing(channel(hasCurl), "w.bin", blob);
    }

    private Channel channel(boolean hasCurl) {
        return new ShellChannel(new Watched(scripts, hasCurl), folder.toString());
    }
}
