package dev.sagan.agents;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How much memory is left to this process's children: the least that the machine or any control group over it allows. */
record Memory(long total, long available) {
    private static final long LEAST_AVAILABLE = 512L << 20;

    /** Empty where there is no {@code /proc}. The root is that of the file system. */
    static Optional<Memory> read(Path root) {
        Path info = root.resolve("proc/meminfo");
        Optional<Memory> machine = number(info, "MemTotal:")
                .flatMap(total -> number(info, "MemAvailable:").map(free -> new Memory(total << 10, free << 10)));
        Stream<Memory> groups = text(root.resolve("proc/self/cgroup")).lines().flatMap(line -> groups(root, line));
        return Stream.concat(machine.stream(), groups).min(Comparator.comparingLong(Memory::spare));
    }

    boolean isShort() {
        return spare() < 0;
    }

    /** What is left beyond a tenth of the whole, or half a gibibyte if that is more. */
    private long spare() {
        return available - Math.max(total / 10, LEAST_AVAILABLE);
    }

    String describe() {
        return String.format(Locale.ROOT, "%.1f of %.1f GiB free", Math.max(0, available) / 0x1p30, total / 0x1p30);
    }

    /** A line names a group of version 2 as "0::/path", and one of version 1 as "4:memory:/path". */
    private static Stream<Memory> groups(Path root, String line) {
        String[] parts = line.split(":", 3);
        if (parts.length < 3 || !(parts[1].isEmpty() || parts[1].equals("memory"))) {
            return Stream.empty();
        }
        Path top = root.resolve("sys/fs/cgroup").resolve(parts[1]);
        return Stream.iterate(
                        top.resolve("." + parts[2]).normalize(),
                        group -> group != null && group.startsWith(top),
                        Path::getParent)
                .flatMap(group -> (parts[1].isEmpty()
                                ? group(group, "memory.max", "memory.current", "")
                                : group(group, "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"))
                        .stream());
    }

    /** Cached files count as used, but the kernel gives them up. */
    private static Optional<Memory> group(Path group, String limitFile, String usageFile, String prefix) {
        Path stat = group.resolve("memory.stat");
        long cached = number(stat, prefix + "inactive_file ").orElse(0L)
                + number(stat, prefix + "active_file ").orElse(0L);
        return number(group.resolve(limitFile), "")
                .flatMap(limit ->
                        number(group.resolve(usageFile), "").map(used -> new Memory(limit, limit - used + cached)));
    }

    /** "No limit" is a word, or a number too long to match. */
    private static Optional<Long> number(Path file, String label) {
        return Pattern.compile("^" + label + " *(\\d{1,18})\\b", Pattern.MULTILINE)
                .matcher(text(file))
                .results()
                .findFirst()
                .map(match -> Long.parseLong(match.group(1)));
    }

    private static String text(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            return "";
        }
    }
}
