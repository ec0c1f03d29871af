package dev.sagan.compute;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.artifacts.BlobStore;
import dev.sagan.compute.backend.Channel;
import dev.sagan.experiments.Experiment;
import dev.sagan.platform.Sha256;
import dev.sagan.testing.TestRepository;
import dev.sagan.workflow.Lab;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Collects a real job directory again, through a channel with a fault. */
class CollectionTest {
    private static final String OUTPUT = "work/result.txt";

    @TempDir
    Path folder;

    private Job job;
    private Channel sound;
    private String text;

    /** The link keeps the directory, and the stored copy is removed so that it has to be fetched. */
    @BeforeEach
    void runAJob() throws IOException {
        text = UUID.randomUUID().toString();
        Experiment experiment = Lab.run(
                Lab.plan("command: printf " + text + " > result.txt; ln -s result.txt link.txt\noutputs: ['*.txt']"),
                TestRepository.create(folder.resolve("repo")));
        job = Lab.jobs(experiment).getFirst();
        sound = service(Backends.class).of(job).channel(job);
        Files.delete(stored());
    }

    @Test
    void aCorruptTransferIsRepeatedAndOneThatStaysCorruptIsNotBlamedOnTheJob() throws IOException {
        Ending garbled = collect(new Faulty(sound, new AtomicInteger(Transfer.MOST_FETCHES), 0));

        assertThat(garbled.failure().kind()).isEqualTo(JobFailure.Kind.COLLECTION);
        assertThat(garbled.failure().cause())
                .contains("result.txt did not have the hash that the machine took, in 3 transfers");
        assertThat(stored()).doesNotExist();

        assertThat(collect(new Faulty(sound, new AtomicInteger(Transfer.MOST_FETCHES - 1), 0))
                        .state())
                .isEqualTo(JobState.SUCCEEDED);
        assertThat(stored()).hasContent(text);

        AtomicInteger unused = new AtomicInteger(1);
        assertThat(collect(new Faulty(sound, unused, 0)).state()).isEqualTo(JobState.SUCCEEDED);
        assertThat(unused).as("what is stored is not fetched again").hasValue(1);
    }

    @Test
    void anOutputThatTheDiskCannotTakeWaitsOnItsMachine() throws IOException {
        Ending full = collect(new Faulty(sound, new AtomicInteger(), 1L << 60));

        assertThat(full.failure().kind()).isEqualTo(JobFailure.Kind.COLLECTION);
        assertThat(full.failure().cause()).contains("the server's disk is full");
        assertThat(collect(sound).state()).isEqualTo(JobState.SUCCEEDED);
        assertThat(stored()).hasContent(text);
    }

    private Ending collect(Channel channel) throws IOException {
        return service(JobCollector.class).collect(job, new JobDirectory(channel));
    }

    private Path stored() {
        return service(BlobStore.class).file(Sha256.of(text));
    }

    private record Faulty(Channel sound, AtomicInteger corruptReads, long addedBytes) implements Channel {
        @Override
        public Optional<InputStream> read(String path, long offset) throws IOException {
            if (!path.equals(OUTPUT) || corruptReads.getAndDecrement() <= 0) {
                return sound.read(path, offset);
            }
            try (InputStream in = sound.read(path, offset).orElseThrow()) {
                byte[] bytes = in.readAllBytes();
                bytes[0] ^= 1;
                return Optional.of(new ByteArrayInputStream(bytes));
            }
        }

        @Override
        public long size(String path) throws IOException {
            return sound.size(path) + (path.equals(OUTPUT) ? addedBytes : 0);
        }

        @Override
        public OutputStream write(String path) throws IOException {
            return sound.write(path);
        }

        @Override
        public List<String> list(String folder) throws IOException {
            return sound.list(folder);
        }

        @Override
        public String location() {
            return sound.location();
        }
    }
}
