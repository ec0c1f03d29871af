package dev.sagan.compute.slurm;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.backend.Backend;
import dev.sagan.compute.backend.BackendFactory;
import dev.sagan.compute.backend.Shell;
import dev.sagan.compute.remote.JobFolder;
import dev.sagan.compute.remote.LocalShell;
import dev.sagan.compute.remote.SshHosts;
import java.io.IOException;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
class SlurmBackends implements BackendFactory {
    private final SshHosts hosts;

    SlurmBackends(SshHosts hosts) {
        this.hosts = hosts;
    }

    @Override
    public BackendSettings.Kind kind() {
        return BackendSettings.Kind.SLURM;
    }

    @Override
    public Backend open(BackendSettings settings) {
        return backend(settings);
    }

    @Override
    public Probe probe(BackendSettings settings) throws IOException {
        return new Probe(backend(settings).survey(), List.of());
    }

    private SlurmBackend backend(BackendSettings settings) {
        var config = (BackendConfig.Slurm) settings.config();
        Shell shell = config.host() == null ? new LocalShell() : hosts.shell(config.host(), config.sshConfig());
        return new SlurmBackend(new JobFolder(shell, config.folder()), new Sbatch(config));
    }
}
