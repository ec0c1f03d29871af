package dev.sagan.results;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.Job;
import dev.sagan.compute.Packages;
import dev.sagan.compute.RanOn;
import dev.sagan.compute.Rental;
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

    /** In the machine's own words if it gave any, and otherwise as it was rented. Empty for no GPU. */
    String gpus() {
        RanOn ranOn = job.ranOn();
        if (ranOn != null && !ranOn.gpus().isEmpty()) {
            return ranOn.gpuWords();
        }

        return machine == null || gpuCount() == 0
                ? ""
                : gpuCount() + " × " + requireNonNullElse(machine.gpuType(), "GPU");
    }

    /** On a merged pod, its own share. */
    int gpuCount() {

        return machine == null ? job.launch().gpuCount() : machine.gpuCountOf(job.id());
    }

    String driver() {
        return job.ranOn() == null ? "" : job.ranOn().driver();
    }

    String system() {
        return job.ranOn() == null ? "" : job.ranOn().system();
    }

    /** Empty if it ran in no container, or in its back end's own choice of one. */
    String image() {

        return machine == null ? "" : requireNonNullElse(machine.image(), "");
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
