package dev.sagan.compute;

import dev.sagan.platform.Coded;
import java.util.Arrays;

/** A configured back end. */
public record BackendSettings(String name, Kind kind, int maxParallelJobs, BackendConfig config) {
    public enum Kind implements Coded {
        LOCAL(BackendConfig.Local.class),
        SSH(BackendConfig.Ssh.class),
        SLURM(BackendConfig.Slurm.class),
        KUBERNETES(BackendConfig.Kubernetes.class),
        RUNPOD(BackendConfig.RunPod.class);

        private final Class<? extends BackendConfig> configType;

        Kind(Class<? extends BackendConfig> configType) {
            this.configType = configType;
        }

        public static Kind of(BackendConfig config) {
            return Arrays.stream(values())
                    .filter(kind -> kind.configType.isInstance(config))
                    .findFirst()
                    .orElseThrow();
        }

        public Class<? extends BackendConfig> configType() {
            return configType;
        }

        /** Whether it makes a machine for each job. */
        public boolean rents() {
            return this == KUBERNETES || this == RUNPOD;
        }
    }

    /** The name of the secret that holds an account's key. */
    public String keySecret(String account) {
        return "backends/" + name + "/" + account + "/api-key";
    }
}
