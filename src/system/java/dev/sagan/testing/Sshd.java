package dev.sagan.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.platform.process.Command;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A real sshd on loopback, with keys and a home folder of its own. It lets in the user who runs the tests. */
public final class Sshd implements AutoCloseable {
    /** Its name in {@link #clientConfig}. */
    public static final String HOST = "lab-box";

    private static final String PROGRAM = "/usr/sbin/sshd";

    private final Path folder;
    private final int port;
    private Process daemon;

    /** Starts one whose sessions have these variables too. */
    public Sshd(Path folder, Map<String, String> environment) throws IOException {
        this.folder = folder;
        Files.createDirectories(home());
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        for (String key : List.of("host-key", "user-key")) {
            Command.Result made = Command.run(List.of(
                    "ssh-keygen",
                    "-q",
                    "-t",
                    "ed25519",
                    "-N",
                    "",
                    "-f",
                    folder.resolve(key).toString()));
            assertThat(made.exitCode()).as(made.errors()).isZero();
        }
        Files.writeString(folder.resolve("known-hosts"), HOST + " " + Files.readString(folder.resolve("host-key.pub")));
        String variables = environment.entrySet().stream()
                .map(variable -> " \"" + variable.getKey() + "=" + variable.getValue() + "\"")
                .collect(Collectors.joining());
        Files.writeString(folder.resolve("sshd.conf"), """
                ListenAddress 127.0.0.1:%2$d
                HostKey "%1$s/host-key"
                AuthorizedKeysFile "%1$s/user-key.pub"
                AuthenticationMethods publickey
                PidFile none
                StrictModes no
                PermitUserRC no
                SetEnv "HOME=%3$s"%4$s
                """.formatted(folder, port, home(), variables));
        Files.writeString(clientConfig(), """
                Host %3$s
                  HostName 127.0.0.1
                  Port %2$d
                  HostKeyAlias %3$s
                  IdentityFile "%1$s/user-key"
                  IdentitiesOnly yes
                  IdentityAgent none
                  UserKnownHostsFile "%1$s/known-hosts"
                  GlobalKnownHostsFile /dev/null
                """.formatted(folder, port, HOST));
        start();
    }

    /** What sshd needs before root may run it, and a system's own service would have made. */
    private static void prepareMachine() throws IOException {
        if (System.getProperty("user.name").equals("root")) {
            Files.createDirectories(Path.of("/run/sshd"));
        }
    }

    /** For {@code ssh -F}. */
    public Path clientConfig() {
        return folder.resolve("ssh.conf");
    }

    public Path home() {
        return folder.resolve("home");
    }

    /** Starts it again after {@link #close}, at the same address. */
    public void start() throws IOException {
        prepareMachine();
        Path log = folder.resolve("sshd.log");
        daemon = new ProcessBuilder(
                        PROGRAM, "-D", "-e", "-f", folder.resolve("sshd.conf").toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> Files.readString(log).contains("listening") || !daemon.isAlive());
        assertThat(daemon.isAlive()).as(Files.readString(log)).isTrue();
    }

    /** Ends it and every connection. What was detached from a session goes on. */
    @Override
    public void close() {
        List<ProcessHandle> connections = daemon.descendants()
                .filter(process -> process.info().command().orElse("sshd").contains("sshd"))
                .toList();
        daemon.destroyForcibly().onExit().join();
        connections.forEach(ProcessHandle::destroyForcibly);
    }
}
