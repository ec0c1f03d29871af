package dev.sagan.compute.kubernetes;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.ProviderFactory;
import org.springframework.stereotype.Component;

@Component
class KubernetesFactory implements ProviderFactory {
    private final Clusters clusters = new Clusters();

    @Override
    public BackendSettings.Kind kind() {
        return BackendSettings.Kind.KUBERNETES;
    }

    @Override
    public MachineProvider open(BackendSettings settings) {
        return new KubernetesProvider((BackendConfig.Kubernetes) settings.config(), clusters);
    }
}
