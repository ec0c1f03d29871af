package dev.sagan.mlflow;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.tracking.MetricRun;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in MLflow's artifact proxy: {@code <experiment>/<run>/artifacts/<path>}. The empty path is the run's top folder. */
record ArtifactPath(UUID runId, String path) {
    /** Tells the client to go through the tracking server. */
    static final String SCHEME = "mlflow-artifacts:/";

    private static final Pattern SHAPE =
            Pattern.compile("/?\\d+/([0-9a-f]{32})/artifacts(?:/(.*?))?/?", Pattern.DOTALL);

    static String rootUri(long groupId, UUID runId) {
        return SCHEME + groupId + "/" + Wire.hex(runId) + "/artifacts";
    }

    static ArtifactPath parse(String text) {
        Matcher parts = SHAPE.matcher(text);
        if (!parts.matches()) {
            throw Refusal.invalid("Artifacts are kept only under a run's artifact_uri, and \"" + Texts.cut(text, 200)
                    + "\" is not there.");
        }
        return new ArtifactPath(MetricRun.parseId(parts.group(1)), requireNonNullElse(parts.group(2), ""));
    }
}
