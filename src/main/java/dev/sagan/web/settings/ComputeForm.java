package dev.sagan.web.settings;

import static java.util.stream.Collectors.joining;

import dev.sagan.compute.BackendChange;
import dev.sagan.compute.BackendSettings;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A back end's settings, as typed. Its key is never in here, as a refused form is shown again. */
public record ComputeForm(
        String name,
        String limit,
        String host,
        String folder,
        String sshConfig,
        String gpus,
        String partition,
        String account,
        String options,
        String setup,
        String kubeconfig,
        String context,
        String namespace,
        String image,
        String cacheClaim,
        String storageClass,
        String accounts,
        String apiUrl) {

    static ComputeForm blank(BackendSettings.Kind kind) {
        return of(kind == BackendSettings.Kind.RUNPOD ? kind.code() : "", "", Json.object());
    }

    static ComputeForm of(BackendSettings backend) {
        return of(backend.name(), String.valueOf(backend.maxParallelJobs()), Json.MAPPER.valueToTree(backend.config()));
    }

    private static ComputeForm of(String name, String limit, JsonNode config) {
        return new ComputeForm(
                name,
                limit,
                text(config, "host"),
                text(config, "folder"),
                text(config, "sshConfig"),
                list(config, "gpus", ", "),
                text(config, "partition"),
                text(config, "account"),
                list(config, "options", "\n"),
                text(config, "setup"),
                text(config, "kubeconfig"),
                text(config, "context"),
                text(config, "namespace"),
                text(config, "image"),
                text(config, "cacheClaim"),
                text(config, "storageClass"),
                list(config, "accounts", ", "),
                text(config, "apiUrl"));
    }

    BackendChange change(BackendSettings.Kind kind, String key) {
        if (!limit.strip().matches("\\d{0,9}")) {
            throw Refusal.invalid("The limit on parallel jobs must be a whole number, such as 2.");
        }
        boolean runpod = kind == BackendSettings.Kind.RUNPOD;
        if (!key.isBlank() && account.isBlank()) {
            throw Refusal.invalid("Name the account that the key is for, and give the key again.");
        }
        return new BackendChange(
                limit.isBlank() ? null : Integer.valueOf(limit.strip()),
                host,
                folder,
                sshConfig,
                words(gpus),
                partition,
                runpod ? null : account,
                options.lines().toList(),
                setup,
                kubeconfig,
                context,
                namespace,
                image,
                cacheClaim,
                storageClass,
                words(accounts),
                apiUrl,
                runpod && !account.isBlank() ? Map.of(account, key) : null);
    }

    private static List<String> words(String typed) {
        return typed.isBlank() ? List.of() : List.of(typed.split("[,\\s]+"));
    }

    private static String text(JsonNode config, String field) {
        return config.hasNonNull(field) ? config.get(field).asString() : "";
    }

    private static String list(JsonNode config, String field, String separator) {
        return config.path(field).valueStream().map(JsonNode::asString).collect(joining(separator));
    }
}
