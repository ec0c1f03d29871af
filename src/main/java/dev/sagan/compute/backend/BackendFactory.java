package dev.sagan.compute.backend;

import dev.sagan.compute.BackendSettings;
import java.io.IOException;
import java.util.List;

/** Makes the back ends of one kind whose machines are there already. Each kind is one bean. */
public interface BackendFactory {
    BackendSettings.Kind kind();

    /** Cheap: it is called for every look at a job. */
    Backend open(BackendSettings settings);

    /** Tries the back end without running a job, and says what it found. Throws with the cause and the fix. */
    Probe probe(BackendSettings settings) throws IOException;

    /**
     * What a back end turned out to be.
     *
     * @param gpus the ids of GPUs that Sagan could share out, as {@code CUDA_VISIBLE_DEVICES} takes them
     */
    record Probe(String summary, List<String> gpus) {}
}
