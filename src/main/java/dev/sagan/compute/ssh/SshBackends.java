package dev.sagan.compute.ssh;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.backend.Backend;
import dev.sagan.compute.backend.BackendFactory;
import dev.sagan.compute.backend.Shell;
import dev.sagan.compute.remote.JobFolder;
import dev.sagan.compute.remote.ShellBackend;
import dev.sagan.compute.remote.ShellCall;
import dev.sagan.compute.remote.SshHosts;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

@Component
class SshBackends implements BackendFactory {
    private final SshHosts hosts;

    SshBackends(SshHosts hosts) {
        this.hosts = hosts;
    }

    @Override
    public BackendSettings.Kind kind() {
        return BackendSettings.Kind.SSH;
    }

    @Override
    public Backend open(BackendSettings settings) {
        var config = (BackendConfig.Ssh) settings.config();
        return new ShellBackend(hosts.shell(config.host(), config.sshConfig()), config.folder());
    }

    @Override
    public Probe probe(BackendSettings settings) throws IOException {
        var config = (BackendConfig.Ssh) settings.config();
        Shell shell = hosts.shell(config.host(), config.sshConfig());
        String machine = new JobFolder(shell, config.folder()).survey();
        // Where there is no driver, nvidia-smi prints its complaint as if it were the answer.
        List<String[]> gpus = ShellCall.run(shell, "nvidia-smi --query-gpu=index,name --format=csv,noheader || true")
                .lines()
                .filter(line -> line.matches("\\d+, .+"))
                .map(line -> line.split(", ", 2))
                .toList();
        String models = gpus.stream().map(gpu -> gpu[1]).distinct().collect(Collectors.joining(", "));
        return new Probe(
                machine + ", " + Texts.count(gpus.size(), "GPU") + (gpus.isEmpty() ? "" : " (" + models + ")") + ".",
                gpus.stream().map(gpu -> gpu[0]).toList());
    }
}
