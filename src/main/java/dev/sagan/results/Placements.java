package dev.sagan.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.artifacts.BlobStore;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Packages;
import dev.sagan.compute.Rental;
import dev.sagan.compute.Rentals;
import dev.sagan.platform.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

@Component
class Placements {
    private static final Logger LOG = LoggerFactory.getLogger(Placements.class);

    private final Rentals rentals;
    private final BlobStore blobs;

    Placements(Rentals rentals, BlobStore blobs) {
        this.rentals = rentals;
        this.blobs = blobs;
    }

    /** Of the jobs that succeeded. */
    List<Placement> of(RunReport report) {
        Map<UUID, Rental> machines = new HashMap<>();
        rentals.ofExperiment(report.run().experimentId()).stream()
                .filter(Rental::used)
                .forEach(rental -> rental.jobIds().forEach(jobId -> machines.put(jobId, rental)));
        Map<String, Packages> lists = new HashMap<>();
        return report.jobs().stream()
                .filter(job -> job.state() == JobState.SUCCEEDED)
                .map(job -> {
                    String list = job.ranOn() == null ? null : job.ranOn().packagesSha256();
                    return new Placement(
                            job,
                            machines.get(job.id()),
                            list == null ? Packages.UNKNOWN : lists.computeIfAbsent(list, this::read));
                })
                .toList();
    }

    private Packages read(String sha256) {
        var text = new ByteArrayOutputStream();
        try {
            blobs.copy(sha256, text);
            return Packages.parse(text.toString(UTF_8));
        } catch (IOException | Refusal e) {
            // The result must stay readable, and shows the versions as not known.
            LOG.warn("A job's list of packages cannot be read", e);
            return Packages.UNKNOWN;
        }
    }
}
