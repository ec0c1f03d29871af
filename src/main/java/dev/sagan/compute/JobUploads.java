package dev.sagan.compute;

import dev.sagan.artifacts.Blob;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.artifacts.Outgoing;
import dev.sagan.artifacts.Uploads;
import dev.sagan.plans.OutputPattern;
import dev.sagan.plans.Upload;
import dev.sagan.plans.UploadTarget;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Sends outputs from their machine to where the plan's {@code upload} says. */
@Component
class JobUploads {
    // Up to this size they are collected as well, and so parsed: a model's config.json, say.
    private static final long LARGEST_ALSO_COLLECTED = 10L << 20;

    private final BlobStore blobs;
    private final Uploads uploads;
    private final JobLinks links;
    private final RentalStore notes;

    JobUploads(BlobStore blobs, Uploads uploads, JobLinks links, RentalStore notes) {
        this.blobs = blobs;
        this.uploads = uploads;
        this.links = links;
        this.notes = notes;
    }

    /** Returns those that are verified there and need no collecting, by path. One that fails is left to be collected. */
    Map<String, Blob> send(Job job, JobDirectory directory) throws IOException {
        Map<String, Blob> sent = new HashMap<>();
        for (var target : filesByTarget(job.launch(), directory).entrySet()) {
            Map<String, Outgoing> files = target.getValue();
            try {
                send(job, files, UploadTarget.of(target.getKey()));
                files.forEach((path, file) -> sent.put(path, file.blob()));
            } catch (InterruptedIOException stopping) {
                throw stopping;
            } catch (IOException | Refusal e) {
                notes.note(
                        job.scopeId(),
                        "Job " + job.label() + " could not upload to " + target.getKey() + " (" + e.getMessage()
                                + "). Those outputs are collected into the store instead.");
            }
        }
        sent.values().removeIf(blob -> blob.bytes() <= LARGEST_ALSO_COLLECTED);
        return sent;
    }

    private void send(Job job, Map<String, Outgoing> files, UploadTarget target) throws IOException {
        if (files.keySet().stream()
                .allMatch(path -> uploads.addressOf(job.id(), path).isPresent())) {
            return;
        }
        var origin = new Uploads.Origin(
                job.launch().projectId(),
                job.id(),
                job.name().index(),
                "Add the outputs of " + job.label() + " at "
                        + Texts.shortHash(job.launch().commit()));
        switch (target) {
            case UploadTarget.Store() -> {
                for (Outgoing file : files.values()) {
                    blobs.putFrom(job.id(), file);
                }
            }
            case UploadTarget.Bucket(var folder) -> uploads.send(origin, files, folder);
            case UploadTarget.Hub(var folder) -> {
                String page = uploads.send(origin, files, folder).toString();
                links.add(job, List.of(new JobLink(JobLink.Site.HUB, page, JobLink.Origin.UPLOADED, job.label())));
            }
        }
    }

    /** A file goes where the first pattern that matches it says. */
    private static Map<String, Map<String, Outgoing>> filesByTarget(Launch launch, JobDirectory directory)
            throws IOException {
        Map<String, Map<String, Outgoing>> files = new TreeMap<>();
        Map<String, String> manifest = launch.uploads().isEmpty() ? Map.of() : directory.manifest();
        for (Map.Entry<String, String> listed : manifest.entrySet()) {
            String path = JobDirectory.WORK + "/" + listed.getKey();
            Optional<Upload> upload = launch.uploads().stream()
                    .filter(asked -> OutputPattern.of(asked.output()).matches(listed.getKey()))
                    .findFirst();
            long bytes = upload.isPresent() ? directory.channel().size(path) : 0;
            if (bytes > 0) {
                files.computeIfAbsent(upload.orElseThrow().to(), target -> new TreeMap<>())
                        .put(
                                listed.getKey(),
                                MachineSender.outgoing(directory.channel(), path, new Blob(listed.getValue(), bytes)));
            }
        }
        return files;
    }
}
