package dev.sagan.workflow;

import static java.util.stream.Collectors.joining;

import dev.sagan.agents.Material;
import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.BackendSettings;
import dev.sagan.platform.Texts;
import java.util.List;

/** The back ends, as a planner is told of them. */
final class BackendNotes {
    private BackendNotes() {}

    static Material of(List<BackendSettings> backends) {
        return new Material(
                "Back ends",
                backends.stream()
                        .map(backend -> backend.name() + ": " + describe(backend.config()) + "; "
                                + Texts.count(backend.maxParallelJobs(), "job") + " at a time")
                        .collect(joining("\n")));
    }

    private static String describe(BackendConfig config) {
        return switch (config) {
            case BackendConfig.Local local ->
                "the server's own machine, which shares out "
                        + Texts.count(local.gpus().size(), "GPU");
            case BackendConfig.Ssh ssh ->
                "one machine, which shares out " + Texts.count(ssh.gpus().size(), "GPU");
            case BackendConfig.Slurm slurm -> "a Slurm cluster";
            case BackendConfig.Kubernetes cluster ->
                "a Kubernetes cluster" + (cluster.image() == null ? ", where a job must name its image" : "");
            case BackendConfig.RunPod runPod -> "RunPod, where each job rents a pod that costs money by the hour";
        };
    }
}
