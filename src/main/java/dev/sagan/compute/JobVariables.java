package dev.sagan.compute;

import java.net.URI;
import java.util.Map;

/**
 * A bean of this type adds variables to each planned job that can reach the server. They travel as secrets do, and
 * give way to the plan's own variables and secrets of the same name.
 */
public interface JobVariables {
    /**
     * Asked each time that the job's directory is filled.
     *
     * @param serverUrl as this job reaches it, with no slash at the end
     * @param token what {@link JobTokens#jobOf} turns back into the job
     */
    Map<String, String> of(Job job, URI serverUrl, String token);
}
