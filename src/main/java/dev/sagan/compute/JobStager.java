package dev.sagan.compute;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sagan.artifacts.BlobStore;
import dev.sagan.compute.backend.Channel;
import dev.sagan.compute.backend.Rejected;
import dev.sagan.plans.OutputPattern;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.projects.NamedSecrets;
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
    private final NamedSecrets secrets;
    private final Checkpoints checkpoints;
    private final JobAccess access;

    JobStager(BlobStore blobs, NamedSecrets secrets, Checkpoints checkpoints, JobAccess access) {
        this.access = access;
        this.blobs = blobs;
        this.secrets = secrets;
        this.checkpoints = checkpoints;
    }

    /** @throws Rejected if a secret has been removed or disallowed since the approval */
    void stage(Job job, Channel channel) throws IOException {
        Launch launch = job.launch();
        channel.requireRoom(bytesNeeded(launch));
        copy(launch.sourceSha256(), channel, "source.tar");
        for (Launch.Input input : launch.inputs()) {
            copy(input.sha256(), channel, input.tar() ? "archives/" + input.path() + ".tar" : "inputs/" + input.path());
        }
        if (launch.setup() != null) {
            write(channel, "setup", launch.setup() + "\n");
        }
        write(channel, "command", launch.command() + "\n");
        String checkpointNotice =
                checkpoints.restore(job, new JobDirectory(channel)).orElse("");
        write(channel, "job.sh", settings(launch, checkpointNotice));
        try (InputStream wrapper = requireNonNull(JobStager.class.getResourceAsStream("/compute/wrapper.sh"));
                OutputStream out = channel.write("wrapper.sh")) {
            wrapper.transferTo(out);
        }
        // Last, so that a staging that fails leaves none behind.
        String exports = secretExports(launch)
                + access.grant(job).entrySet().stream()
                        .map(variable -> export(variable.getKey(), variable.getValue()) + "\n")
                        .collect(joining());
        if (!exports.isEmpty()) {
            channel.writeSecret(JobDirectory.SECRETS, exports);
        }
    }

    /** A tar counts twice, as it is unpacked beside itself. */
    private long bytesNeeded(Launch launch) {
        return 2 * blobs.size(launch.sourceSha256())
                + launch.inputs().stream()
                        .mapToLong(input -> (input.tar() ? 2 : 1) * blobs.size(input.sha256()))
                        .sum();
    }

    private String secretExports(Launch launch) throws Rejected {
        try {
            return launch.secrets().stream()
                    .map(name -> export(name, secrets.require(name, launch.projectId())) + "\n")
                    .collect(joining());
        } catch (Refusal refusal) {
            throw new Rejected(refusal.getMessage());
        }
    }

    private static String export(String name, String value) {
        return "export " + Texts.shellWord(name + "=" + value);
    }

    private String settings(Launch launch, String checkpointNotice) throws IOException {
        Stream<String> exports = new TreeMap<>(launch.environment())
                .entrySet().stream().map(variable -> export(variable.getKey(), variable.getValue()));
        Stream<String> removals =
                committedOutputs(launch).stream().map(path -> "rm -f -- " + Texts.shellWord(path) + " || return");
        return "deadline_seconds=" + launch.deadlineSeconds() + "\n"
                + "has_checkpoints=" + !launch.checkpoints().isEmpty() + "\n"
                + "checkpoint_notice=" + Texts.shellWord(checkpointNotice) + "\n"
                + function("export_variables", exports)
                + function("remove_old_outputs", removals)
                + function("each_output_pattern", forEach(launch.outputPatterns()))
                + function("each_checkpoint_pattern", forEach(launch.checkpointPatterns()));
    }

    /** Calls the function's first argument with each pattern, and then its other arguments. */
    private static Stream<String> forEach(List<OutputPattern> patterns) {
        return Stream.concat(
                Stream.of("action=$1", "shift"),
                patterns.stream().map(pattern -> "\"$action\" " + Texts.shellWord(pattern.findPattern()) + " \"$@\""));
    }

    private static String function(String name, Stream<String> lines) {
        return name + "() {\n" + lines.map(line -> "    " + line + "\n").collect(joining()) + "    :\n}\n";
    }

    /** Files of the commit that match a declared output, and would pass for new results. */
    private List<String> committedOutputs(Launch launch) throws IOException {
        List<OutputPattern> patterns = launch.outputPatterns();
        List<String> paths = new ArrayList<>();
        try (var tar = new TarArchiveInputStream(
                new BufferedInputStream(Files.newInputStream(blobs.fetch(launch.sourceSha256()))), UTF_8.name())) {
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
