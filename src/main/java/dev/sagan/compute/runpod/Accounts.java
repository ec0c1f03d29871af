package dev.sagan.compute.runpod;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.backend.Rejected;
import dev.sagan.platform.Secrets;
import java.util.List;
import java.util.Objects;

/** A back end's accounts, and their keys. */
record Accounts(BackendSettings settings, Secrets secrets) {
    private static final String RUNPOD_API = "https://api.runpod.io/v2";

    List<String> names() {
        return config().accounts();
    }

    RunPodApi.Account get(String name) throws Rejected {
        String key = secrets.find(settings.keySecret(name)).orElse("").strip();
        // A key that no header can hold would be quoted in the HTTP client's complaint.
        if (!key.matches("\\p{Graph}+")) {
            throw new Rejected("Back end \"" + settings.name() + "\" has no usable API key for RunPod account \"" + name
                    + "\". Enter one in the back end's settings.");
        }
        return new RunPodApi.Account(
                name, Objects.requireNonNullElse(config().apiUrl(), RUNPOD_API).replaceFirst("/+$", ""), key);
    }

    private BackendConfig.RunPod config() {
        return (BackendConfig.RunPod) settings.config();
    }
}
