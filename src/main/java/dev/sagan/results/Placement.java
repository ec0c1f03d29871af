package dev.sagan.results;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.Job;
import dev.sagan.compute.Packages;
import dev.sagan.compute.RanOn;
import dev.sagan.compute.Rental;
import dev.sagan.compute.backend.Shape;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where the last try of a job really ran.
 *
 * @param machine null unless one was rented for it
 */
record Placement(Job job, @Nullable Rental machine, Packages packages) {
    String name() {
        return job.name().name();
    }

    @Nullable
    Shape shape() {
        return machine == null ? null : machine.shape();
    }

    /** In the machine's own words if it gave any, and otherwise as it was rented. Empty for no GPU. */
    String gpus() {
        RanOn ranOn = job.ranOn();
        if (ranOn != null && !ranOn.gpus().isEmpty()) {
            return ranOn.gpuWords();
        }
        Shape shape = shape();
        return shape == null || gpuCount() == 0 ? "" : gpuCount() + " × " + requireNonNullElse(shape.gpuType(), "GPU");
    }

    /** On a merged pod, its own share. */
    int gpuCount() {
        Shape shape = shape();
        return machine == null || shape == null || machine.seats().size() > 1
                ? job.launch().gpuCount()
                : shape.gpuCount();
    }

    String driver() {
        return job.ranOn() == null ? "" : job.ranOn().driver();
    }

    String system() {
        return job.ranOn() == null ? "" : job.ranOn().system();
    }

    /** Empty if it ran in no container, or in its back end's own choice of one. */
    String image() {
        Shape shape = shape();
        return shape == null ? "" : requireNonNullElse(shape.image(), "");
    }

    Duration time() {
        return job.startedAt() == null || job.endedAt() == null
                ? Duration.ZERO
                : Duration.between(job.startedAt(), job.endedAt());
    }

    /** Its pod, or else its host. Empty if neither is known. */
    String machineName() {
        if (machine != null) {
            return machine.name();
        }
        return job.ranOn() == null ? "" : job.ranOn().host();
    }
}
