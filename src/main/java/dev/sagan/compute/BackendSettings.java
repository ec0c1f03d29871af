package dev.sagan.compute;

import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Texts;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

        public String label() {
            return switch (this) {
                case LOCAL -> "This machine";
                case SSH -> "SSH";
                case SLURM -> "Slurm";
                case KUBERNETES -> "Kubernetes";
                case RUNPOD -> "RunPod";
            };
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

    /** "SSH, me@lab, GPUs 0 1, 2 jobs at a time". */
    public String words() {
        Stream<@Nullable String> place = switch (config) {
            case BackendConfig.Local local -> Stream.of();
            case BackendConfig.Ssh ssh -> Stream.of(ssh.host());
            case BackendConfig.Slurm slurm -> Stream.of(slurm.host(), slurm.partition());
            case BackendConfig.Kubernetes cluster -> Stream.of(cluster.context(), cluster.namespace());
            case BackendConfig.RunPod runpod -> Stream.of(String.join(" and ", runpod.accounts()));
        };
        return kind.label() + ", "
                + place.filter(Objects::nonNull).map(part -> part + ", ").collect(joining())
                + (config.gpus().isEmpty() ? "" : "GPUs " + String.join(" ", config.gpus()) + ", ")
                + Texts.count(maxParallelJobs, "job") + " at a time";
    }
}
