package dev.sagan.results;

import static java.util.Objects.requireNonNull;

import dev.sagan.platform.Texts;
import java.util.List;
import java.util.Map;

/**
 * The index of a bundle: what a run published, and the hash of all that it stored. Beside it lie the plan, the seal and the data.
 *
 * @param skipped the names of the jobs that a gate skipped, each with the reason
 */
public record Bundle(
        int format,
        int experiment,
        String commit,
        String seal,
        List<Entry> outputs,
        Map<String, String> skipped,
        List<Measurement> predictions) {
    static final int FORMAT = 1;
    static final String INDEX = "bundle.json";
    static final String PLAN = "plan.md";
    static final String SEAL = "seal.json";
    static final String DATA = "data";

    public Bundle {
        requireNonNull(commit);
        requireNonNull(seal);
        requireNonNull(skipped);
        outputs = List.copyOf(outputs);
        predictions = List.copyOf(predictions);
    }

    /** A large file that no prediction reads is listed, but not included. */
    public record Entry(String job, String path, long bytes, String sha256, boolean included) {
        public Entry {
            requireNonNull(job);
            requireNonNull(path);
        }

        String location() {
            return DATA + "/" + job + "/" + path;
        }
    }

    /** Of the zip, less its ending, and of the one folder in it. */
    public String name() {
        return "sagan-" + experiment + "-" + Texts.shortHash(seal);
    }
}
