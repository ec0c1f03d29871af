package dev.sagan.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.BackendChange;
import dev.sagan.compute.BackendSettings;
import dev.sagan.platform.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code backend add} and {@code backend set} take. An empty value goes back to the default. */
final class BackendOptions {
    @Option(names = "--max-parallel", paramLabel = "N", description = "How many jobs may run at once.")
    @Nullable
    Integer maxParallel;

    @Option(names = "--host", paramLabel = "HOST", description = "ssh, slurm: a name from ssh's config, or user@host.")
    @Nullable
    String host;

    @Option(
            names = "--folder",
            paramLabel = "PATH",
            description = "ssh, slurm: where jobs and caches go (sagan-jobs, in the home there).")
    @Nullable
    String folder;

    @Option(names = "--ssh-config", paramLabel = "FILE", description = "ssh, slurm: in place of ~/.ssh/config.")
    @Nullable
    String sshConfig;

    @Option(
            names = "--gpus",
            paramLabel = "IDS",
            description = "local, ssh: the GPUs to share out among jobs, such as 0,1.")
    @Nullable
    String gpus;

    @Option(names = "--partition", paramLabel = "NAME", description = "slurm: the partition.")
    @Nullable
    String partition;

    @Option(
            names = "--account",
            paramLabel = "NAME",
            description =
                    "slurm: the one to charge. runpod: one to add or give a new key, from standard input or --key-env.")
    @Nullable
    String account;

    @Option(
            names = "--sbatch",
            paramLabel = "OPTION",
            description = "slurm: one more option, as in --sbatch=--mem=32G. Repeat it for more.")
    @Nullable
    List<String> sbatch;

    @Option(names = "--setup", paramLabel = "LINES", description = "slurm: shell lines to run before each job.")
    @Nullable
    String setup;

    @Option(names = "--kubeconfig", paramLabel = "FILE", description = "kubernetes: in place of the usual one.")
    @Nullable
    String kubeconfig;

    @Option(names = "--context", paramLabel = "NAME", description = "kubernetes: in place of the current one.")
    @Nullable
    String context;

    @Option(names = "--namespace", paramLabel = "NAME", description = "kubernetes: in place of the context's.")
    @Nullable
    String namespace;

    @Option(names = "--image", paramLabel = "IMAGE", description = "kubernetes: for jobs that name none.")
    @Nullable
    String image;

    @Option(names = "--cache-claim", paramLabel = "NAME", description = "kubernetes: a volume claim that keeps caches.")
    @Nullable
    String cacheClaim;

    @Option(
            names = "--storage-class",
            paramLabel = "NAME",
            description = "kubernetes: gives each job a volume that outlives its Pod.")
    @Nullable
    String storageClass;

    @Option(
            names = "--key-env",
            paramLabel = "VARIABLE",
            description = "runpod: the name of the environment variable that holds the account's key.")
    @Nullable
    String keyVariable;

    @Option(names = "--api-url", paramLabel = "URL", description = "runpod: in place of RunPod's own.")
    @Nullable
    String apiUrl;

    BackendChange change(BackendSettings.Kind kind, @Nullable List<String> accounts, Shell shell) throws IOException {
        boolean runpod = kind == BackendSettings.Kind.RUNPOD;
        Map<String, String> keys = runpod && account != null ? Map.of(account, key(shell)) : null;
        if (keyVariable != null && keys == null) {
            throw Refusal.invalid("--key-env is for an account of a runpod back end. Name that with --account.");
        }
        return new BackendChange(
                maxParallel,
                host,
                folder,
                absolute(sshConfig, shell),
                gpus == null ? null : List.of(gpus.split(",")),
                partition,
                runpod ? null : account,
                sbatch,
                setup,
                absolute(kubeconfig, shell),
                context,
                namespace,
                image,
                cacheClaim,
                storageClass,
                accounts,
                apiUrl,
                keys);
    }

    private String key(Shell shell) throws IOException {
        return requireNonNullElse(shell.secret("API key", keyVariable), "");
    }

    private static @Nullable String absolute(@Nullable String path, Shell shell) {
        return path == null || path.isBlank()
                ? path
                : shell.workingFolder().resolve(path).normalize().toString();
    }
}
