package dev.sagan.compute.runpod;

import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.ProviderFactory;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Secrets;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/** Opens RunPod back ends, which share one HTTP client, its rate limits and the cached catalog. */
@Component
final class RunPodFactory implements ProviderFactory {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Secrets secrets;
    private final PodKeys keys;
    private final RunPodApi api;
    private final Catalog catalog;

    @Autowired
    RunPodFactory(Secrets secrets, SaganHome home) {
        this(secrets, home, PATIENCE);
    }

    RunPodFactory(Secrets secrets, SaganHome home, Duration patience) {
        this.secrets = secrets;
        this.keys = new PodKeys(secrets, home);
        this.api = new RunPodApi(patience);
        this.catalog = new Catalog(api);
    }

    @Override
    public BackendSettings.Kind kind() {
        return BackendSettings.Kind.RUNPOD;
    }

    @Override
    public MachineProvider open(BackendSettings settings) {
        return new RunPodProvider(new Accounts(settings, secrets), api, catalog, keys);
    }
}
