package dev.sagan.mlflow;

import dev.sagan.compute.Job;
import dev.sagan.compute.JobVariables;
import java.net.URI;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Points a job's MLflow client at this server. It names no experiment or run, so the script's own choices stand. */
@Component
class MlflowVariables implements JobVariables {
    private static final String URI_VARIABLE = "MLFLOW_TRACKING_URI";

    @Override
    public Map<String, String> of(Job job, URI serverUrl, String token) {
        // A plan with a tracking server of its own must not send it our token.
        boolean hasOwn = job.launch().environment().containsKey(URI_VARIABLE)
                || job.launch().secrets().contains(URI_VARIABLE);
        return hasOwn ? Map.of() : Map.of(URI_VARIABLE, serverUrl.toString(), "MLFLOW_TRACKING_TOKEN", token);
    }
}
