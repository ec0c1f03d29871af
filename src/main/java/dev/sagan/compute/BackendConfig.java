package dev.sagan.compute;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the owner says of a back end, by its kind. Stored as JSON, and never holds a secret. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = BackendConfig.Local.class, name = "local"),
    @JsonSubTypes.Type(value = BackendConfig.Ssh.class, name = "ssh"),
    @JsonSubTypes.Type(value = BackendConfig.Slurm.class, name = "slurm"),
    @JsonSubTypes.Type(value = BackendConfig.Kubernetes.class, name = "kubernetes"),
    @JsonSubTypes.Type(value = BackendConfig.RunPod.class, name = "runpod")
})
public sealed interface BackendConfig {
    /** GPUs that Sagan shares out among jobs, by the ids that {@code CUDA_VISIBLE_DEVICES} takes. */
    default List<String> gpus() {
        return List.of();
    }

    record Local(List<String> gpus) implements BackendConfig {}

    /**
     * A machine that the server's own ssh reaches.
     *
     * @param host as ssh takes it: a name from its config, or {@code user@host}
     * @param folder for job directories and caches; one that is relative is under the remote home
     * @param sshConfig a file to read in place of {@code ~/.ssh/config}
     */
    record Ssh(String host, String folder, @Nullable String sshConfig, List<String> gpus) implements BackendConfig {}

    /**
     * A Slurm cluster.
     *
     * @param host its login node, as for {@link Ssh}; null if the server's own machine is one
     * @param folder on a file system that the compute nodes share
     * @param options more of sbatch's, one to an item
     * @param setup shell lines that run before each job, such as {@code module load}
     */
    record Slurm(
            @Nullable String host,
            String folder,
            @Nullable String sshConfig,
            @Nullable String partition,
            @Nullable String account,
            List<String> options,
            @Nullable String setup)
            implements BackendConfig {}

    /**
     * A Kubernetes cluster. What is null is as the usual kubeconfig has it.
     *
     * @param image for jobs that name none
     * @param cacheClaim a persistent volume claim that keeps {@code $SAGAN_CACHE}
     * @param storageClass of the claim that each job gets for its files, so that they outlive its Pod
     */
    record Kubernetes(
            @Nullable String kubeconfig,
            @Nullable String context,
            @Nullable String namespace,
            @Nullable String image,
            @Nullable String cacheClaim,
            @Nullable String storageClass)
            implements BackendConfig {}

    /**
     * RunPod.
     *
     * @param accounts the default first; each one's key is the secret that {@link BackendSettings#keySecret} names
     * @param apiUrl in place of RunPod's own
     */
    record RunPod(List<String> accounts, @Nullable String apiUrl) implements BackendConfig {}
}
