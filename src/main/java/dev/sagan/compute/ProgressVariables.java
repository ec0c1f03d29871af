package dev.sagan.compute;

import java.net.URI;
import java.util.Map;
import org.springframework.stereotype.Component;

/** What a script needs to push its progress. */
@Component
class ProgressVariables implements JobVariables {
    @Override
    public Map<String, String> of(Job job, URI serverUrl, String token) {
        return Map.of("SAGAN_PROGRESS_URL", serverUrl + "/api/runpods/progress", "SAGAN_POD_PROGRESS_TOKEN", token);
    }
}
