package dev.sagan.compute.kubernetes;

import dev.sagan.compute.backend.Rejected;
import dev.sagan.compute.remote.ShellCall;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.IOException;
import java.util.UUID;

/**
 * A job's secrets, as a Secret that its Pod mounts. It is made only when the job is about to start, so that none waits
 * in a queue, and belongs to the Job, so that Kubernetes deletes it with that.
 */
final class PodSecret {
    static final String FOLDER = "/run/sagan-secrets";

    private static final String EXPORTS = "exports";
    private static final String VERSION = "version";
    private static final int MOST_WAITS = 6;
    // Each wait is well within a shell call's patience.
    private static final String AWAIT = """
            last=$(($(date +%s) + 30))
            until [ "$(cat "$file" 2>/dev/null)" = "$version" ]; do
                [ "$(date +%s)" -lt $last ] || exit 0
                sleep 0.2
            done
            echo arrived
            """;

    private PodSecret() {}

    /** Returns the file in the Pod, once that holds the text. */
    static String deliver(PodShell shell, String text) throws IOException {
        Cluster cluster = shell.cluster();
        Job owner = cluster.job(shell.machine()).orElseThrow(() -> new IOException("its Job is gone"));
        String version = UUID.randomUUID().toString();
        Secret secret = new SecretBuilder()
                .withMetadata(Manifests.partOf(owner, shell.machine()))
                .addToStringData(EXPORTS, text)
                .addToStringData(VERSION, version)
                .build();
        // Replacing one would take the right to read the namespace's other Secrets.
        delete(cluster, shell.machine());
        cluster.ask(api -> api.resource(secret).inNamespace(cluster.namespace()).create());
        // Any change to a Pod has its node refresh the volumes now, rather than within a minute or two.
        cluster.ask(api -> api.pods()
                .inNamespace(cluster.namespace())
                .withName(shell.pod())
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        "{\"metadata\": {\"annotations\": {\"sagan/secrets\": \"" + version + "\"}}}"));
        for (int wait = 0; wait < MOST_WAITS; wait++) {
            if (!ShellCall.run(shell, "file=" + FOLDER + "/" + VERSION + " version=" + version + "\n" + AWAIT)
                    .isBlank()) {
                return FOLDER + "/" + EXPORTS;
            }
        }
        throw new Rejected("Its Secret did not reach the " + shell.name() + " in 3 minutes. See the Pod's events.");
    }

    static void delete(Cluster cluster, String machine) throws IOException {
        cluster.ask(api ->
                api.secrets().inNamespace(cluster.namespace()).withName(machine).delete());
    }
}
