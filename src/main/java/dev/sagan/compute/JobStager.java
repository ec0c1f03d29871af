package dev.sagan.compute;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sagan.artifacts.BlobStore;
import dev.sagan.compute.backend.Channel;
import dev.sagan.plans.OutputPattern;
import dev.sagan.platform.Texts;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.springframework.stereotype.Component;

/** Fills a job directory with all that the wrapper needs. */
@Component
class JobStager {
    private final BlobStore blobs;

    JobStager(BlobStore blobs) {
        this.blobs = blobs;
    }

    void stage(Launch launch, Channel channel) throws IOException {
        copy(launch.sourceSha256(), channel, "source.tar");
        for (Launch.Input input : launch.inputs()) {
            copy(input.sha256(), channel, input.tar() ? "archives/" + input.path() + ".tar" : "inputs/" + input.path());
        }
        if (launch.setup() != null) {
            write(channel, "setup", launch.setup() + "\n");
        }
        write(channel, "command", launch.command() + "\n");
        write(channel, "job.sh", settings(launch));
        try (InputStream wrapper = requireNonNull(JobStager.class.getResourceAsStream("/compute/wrapper.sh"));
                OutputStream out = channel.write("wrapper.sh")) {
            wrapper.transferTo(out);
        }
    }

    private String settings(Launch launch) throws IOException {
        Stream<String> exports = new TreeMap<>(launch.environment())
                .entrySet().stream()
                        .map(variable -> "export " + Texts.shellWord(variable.getKey() + "=" + variable.getValue()));
        Stream<String> removals =
                committedOutputs(launch).stream().map(path -> "rm -f -- " + Texts.shellWord(path) + " || return");
        Stream<String> patterns =
                launch.outputPatterns().stream().map(pattern -> "\"$1\" " + Texts.shellWord(pattern.findPattern()));
        return "deadline_seconds=" + launch.deadlineSeconds() + "\n"
                + function("export_variables", exports)
                + function("remove_old_outputs", removals)
                + function("each_output_pattern", patterns);
    }

    private static String function(String name, Stream<String> lines) {
        return name + "() {\n" + lines.map(line -> "    " + line + "\n").collect(joining()) + "    :\n}\n";
    }

    /** Files of the commit that match a declared output, and would pass for new results. */
    private List<String> committedOutputs(Launch launch) throws IOException {
        List<OutputPattern> patterns = launch.outputPatterns();
        List<String> paths = new ArrayList<>();
        try (var tar = new TarArchiveInputStream(
                new BufferedInputStream(Files.newInputStream(blobs.file(launch.sourceSha256()))), UTF_8.name())) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                String path = entry.getName();
                if (patterns.stream().anyMatch(pattern -> pattern.matches(path))) {
                    paths.add(path);
                }
            }
        }
        return paths;
    }

    private void copy(String sha256, Channel channel, String path) throws IOException {
        try (OutputStream out = channel.write(path)) {
            blobs.copy(sha256, out);
        }
    }

    private static void write(Channel channel, String path, String text) throws IOException {
        try (OutputStream out = channel.write(path)) {
            out.write(text.getBytes(UTF_8));
        }
    }
}
