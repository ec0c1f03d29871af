package dev.sagan.compute.remote;

import dev.sagan.compute.backend.Shell;
import dev.sagan.platform.process.Command;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The machines of the owner's ssh config. If that names a shared connection, Sagan uses it in place of its own: a
 * cluster that asks for a second factor can be reached in no other way.
 */
@Component
public class SshHosts {
    private static final Duration FRESH = Duration.ofMinutes(1);

    private record Host(String name, @Nullable String configFile) {}

    private record Known(Shell shell, Instant readAt) {}

    private final Map<Host, Known> known = new ConcurrentHashMap<>();

    /** A null file means the usual config. */
    public Shell shell(String name, @Nullable String configFile) {
        var host = new Host(name, configFile);
        Known found = known.get(host);
        if (found == null || found.readAt().plus(FRESH).isBefore(Instant.now())) {
            found = new Known(new SshShell(name, options(host)), Instant.now());
            known.put(host, found);
        }
        return found.shell();
    }

    private static List<String> options(Host host) {
        List<String> options = new ArrayList<>();
        if (host.configFile() != null) {
            options.addAll(List.of("-F", host.configFile()));
        }
        if (SshShell.isHost(host.name())) {
            List<String> command = new ArrayList<>(List.of("ssh", "-G", "-T"));
            command.addAll(options);
            command.addAll(List.of("--", host.name()));
            String key = "controlpath ";
            Command.run(command)
                    .output()
                    .lines()
                    .filter(line -> line.startsWith(key))
                    .forEach(line -> options.addAll(
                            List.of("-S", line.substring(key.length()).replace("%", "%%"))));
        }
        return List.copyOf(options);
    }
}
