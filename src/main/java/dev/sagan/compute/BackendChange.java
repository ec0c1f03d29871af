package dev.sagan.compute;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What the owner types to add or change a back end. A field that is null stays as it is, and one that is empty goes back
 * to its default. {@link BackendConfig} says what each means.
 *
 * @param keys by account; one that {@code accounts} does not list yet is added at the end
 */
public record BackendChange(
        @Nullable Integer maxParallelJobs,
        @Nullable String host,
        @Nullable String folder,
        @Nullable String sshConfig,
        @Nullable List<String> gpus,
        @Nullable String partition,
        @Nullable String account,
        @Nullable List<String> options,
        @Nullable String setup,
        @Nullable String kubeconfig,
        @Nullable String context,
        @Nullable String namespace,
        @Nullable String image,
        @Nullable String cacheClaim,
        @Nullable String storageClass,
        @Nullable List<String> accounts,
        @Nullable String apiUrl,
        @Nullable Map<String, String> keys) {

    static final String DEFAULT_FOLDER = "sagan-jobs";

    /** What a new back end's fields are applied to. */
    static BackendConfig defaults(BackendSettings.Kind kind) {
        return switch (kind) {
            case LOCAL -> new BackendConfig.Local(List.of());
            case SSH -> new BackendConfig.Ssh("", DEFAULT_FOLDER, null, List.of());
            case SLURM -> new BackendConfig.Slurm(null, DEFAULT_FOLDER, null, null, null, List.of(), null);
            case KUBERNETES -> new BackendConfig.Kubernetes(null, null, null, null, null, null);
            case RUNPOD -> new BackendConfig.RunPod(List.of(), null);
        };
    }

    BackendConfig appliedTo(BackendConfig before) {
        refuseFieldsForeignTo(BackendSettings.Kind.of(before));
        return switch (before) {
            case BackendConfig.Local local -> new BackendConfig.Local(list(gpus, local.gpus(), BackendValues::gpu));
            case BackendConfig.Ssh ssh -> {
                String reached = text(host, ssh.host(), BackendValues::host);
                if (reached == null || reached.isEmpty()) {
                    throw Refusal.invalid("An ssh back end needs a host: a name from ssh's config, or user@host.");
                }
                yield new BackendConfig.Ssh(
                        reached,
                        folderOr(ssh.folder()),
                        text(sshConfig, ssh.sshConfig(), BackendValues::file),
                        list(gpus, ssh.gpus(), BackendValues::gpu));
            }
            case BackendConfig.Slurm slurm ->
                new BackendConfig.Slurm(
                        text(host, slurm.host(), BackendValues::host),
                        folderOr(slurm.folder()),
                        text(sshConfig, slurm.sshConfig(), BackendValues::file),
                        text(partition, slurm.partition(), BackendValues::slurmName),
                        text(account, slurm.account(), BackendValues::slurmName),
                        list(options, slurm.options(), BackendValues::sbatchOption),
                        text(setup, slurm.setup(), lines -> lines.replace("\r\n", "\n")));
            case BackendConfig.Kubernetes cluster ->
                new BackendConfig.Kubernetes(
                        text(kubeconfig, cluster.kubeconfig(), BackendValues::file),
                        text(context, cluster.context(), BackendValues::context),
                        text(namespace, cluster.namespace(), BackendValues::kubernetesName),
                        text(image, cluster.image(), BackendValues::image),
                        text(cacheClaim, cluster.cacheClaim(), BackendValues::kubernetesName),
                        text(storageClass, cluster.storageClass(), BackendValues::kubernetesName));
            case BackendConfig.RunPod runpod ->
                new BackendConfig.RunPod(accountsAfter(runpod), text(apiUrl, runpod.apiUrl(), BackendValues::apiUrl));
        };
    }

    /** The keys that were typed. An empty one keeps the last. */
    Map<String, String> newKeys() {
        Map<String, String> typed = new LinkedHashMap<>();
        if (keys != null) {
            keys.forEach((owner, key) -> {
                String given = Texts.blankToNull(key);
                if (given != null) {
                    typed.put(BackendValues.account(owner.strip()), BackendValues.key(given));
                }
            });
        }
        return typed;
    }

    private List<String> accountsAfter(BackendConfig.RunPod before) {
        Stream<String> keyed =
                keys == null ? Stream.of() : keys.keySet().stream().map(String::strip);
        List<String> all = Stream.concat(
                        list(accounts, before.accounts(), BackendValues::account).stream(),
                        keyed.map(BackendValues::account))
                .distinct()
                .toList();
        if (all.isEmpty()) {
            throw Refusal.invalid("A runpod back end needs an account: give it a name, such as team, and its API key.");
        }
        return all;
    }

    private String folderOr(String before) {
        return requireNonNullElse(text(folder, before, BackendValues::folder), DEFAULT_FOLDER);
    }

    private void refuseFieldsForeignTo(BackendSettings.Kind kind) {
        List<String> known = Stream.of(kind.configType().getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
        Json.MAPPER.valueToTree(this).properties().forEach(field -> {
            String name = field.getKey().equals("keys") ? "accounts" : field.getKey();
            JsonNode value = field.getValue();
            boolean given = value.isString() ? !value.asString().isBlank() : !value.isEmpty();
            if (given && !known.contains(name)) {
                throw Refusal.invalid("A back end of the kind " + kind.code() + " has no `" + field.getKey()
                        + "`. It has: " + String.join(", ", known) + ".");
            }
        });
    }

    private static @Nullable String text(@Nullable String typed, @Nullable String before, UnaryOperator<String> check) {
        if (typed == null) {
            return before;
        }
        return typed.isBlank() ? null : check.apply(typed.strip());
    }

    private static List<String> list(@Nullable List<String> typed, List<String> before, UnaryOperator<String> check) {
        return typed == null
                ? before
                : typed.stream()
                        .map(Texts::blankToNull)
                        .filter(Objects::nonNull)
                        .map(check)
                        .distinct()
                        .toList();
    }

    @Override
    public String toString() {
        return "BackendChange[it may hold keys]";
    }
}
