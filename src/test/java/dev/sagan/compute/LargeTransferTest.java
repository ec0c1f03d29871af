package dev.sagan.compute;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.artifacts.BlobStore;
import dev.sagan.compute.remote.LocalShell;
import dev.sagan.compute.remote.ShellChannel;
import dev.sagan.platform.process.Command;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeTransferTest {
    private static final int HEAP_MIB = 24;
    private static final long BYTES = (10L * HEAP_MIB) << 20;

    @Test
    void aFileOfTenTimesTheHeapComesThroughAShell(@TempDir Path folder) throws IOException {
        try (var file = new RandomAccessFile(folder.resolve("weights").toFile(), "rw")) {
            file.setLength(BYTES);
        }

        Command.Result copied = Command.run(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + HEAP_MIB + "m",
                "-cp",
                System.getProperty("java.class.path"),
                InASmallHeap.class.getName(),
                folder.toString()));

        assertThat(copied.succeeded()).as("%s", copied).isTrue();
        assertThat(folder.resolve("stored")).hasSize(BYTES);
    }

    static final class InASmallHeap {
        private InASmallHeap() {}

        public static void main(String[] arguments) throws IOException {
            Path folder = Path.of(arguments[0]);
            BlobStore store = BlobStore.in(folder.resolve("store"));
            var transfer = new Transfer(new ShellChannel(new LocalShell(), folder.toString()), store);
            var stored = (Transfer.Stored) transfer.fetch("weights", null);
            Files.move(store.file(stored.blob().sha256()), folder.resolve("stored"));
        }
    }
}
