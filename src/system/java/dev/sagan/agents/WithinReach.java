package dev.sagan.agents;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;

/** What a run that is at work could find out about itself. */
final class WithinReach {
    private WithinReach() {}

    /** The environment and arguments of each of its processes, and every file of its folder. */
    static String of(AgentBench bench, UUID runId) throws IOException {
        Stream<Path> ofProcesses = bench.processes(runId).stream()
                .flatMap(process ->
                        Stream.of("environ", "cmdline").map(name -> Path.of("/proc/" + process.pid(), name)));
        try (Stream<Path> files =
                Files.find(bench.folder(runId).root(), 99, (path, attributes) -> attributes.isRegularFile())) {
            return Stream.concat(ofProcesses, files).map(WithinReach::contents).collect(joining("\n"));
        }
    }

    private static String contents(Path file) {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            // A process that has ended, or a file that was only a draft.
            return "";
        }
    }
}
