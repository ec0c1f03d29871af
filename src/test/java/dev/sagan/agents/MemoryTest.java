package dev.sagan.agents;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryTest {
    private static final long GIB = 1L << 30;

    @TempDir
    Path root;

    @Test
    void theTightestGroupAboveTheProcessCountsWithoutItsCachedFiles() throws IOException {
        assertThat(Memory.read(root)).isEmpty();
        write("proc/meminfo", "MemTotal:       67108864 kB\nMemAvailable:   33554432 kB");
        write("proc/self/cgroup", "0::/user.slice/sagan");
        write("sys/fs/cgroup/user.slice/sagan/memory.max", "max");
        assertThat(Memory.read(root)).contains(new Memory(64 * GIB, 32 * GIB));

        write("sys/fs/cgroup/user.slice/memory.max", 8 * GIB);
        write("sys/fs/cgroup/user.slice/memory.current", 8 * GIB);
        assertThat(Memory.read(root).orElseThrow().isShort()).isTrue();

        write("sys/fs/cgroup/user.slice/memory.stat", "inactive_file " + 2 * GIB + "\nactive_file " + GIB);
        assertThat(Memory.read(root)).contains(new Memory(8 * GIB, 3 * GIB));
    }

    @Test
    void aContainerOfVersionOneHasItsLimitAtTheTop() throws IOException {
        write("proc/self/cgroup", "5:cpu:/docker/a\n4:memory:/docker/a");
        write("sys/fs/cgroup/memory/memory.limit_in_bytes", 4 * GIB);
        write("sys/fs/cgroup/memory/memory.usage_in_bytes", GIB);

        assertThat(Memory.read(root)).contains(new Memory(4 * GIB, 3 * GIB));
    }

    private void write(String path, Object content) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), content + "\n");
    }
}
