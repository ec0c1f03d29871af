package dev.sagan.platform.process;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sagan.platform.SaganHome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Confines agents, and code that they wrote, with bubblewrap. Inside are the system's programs, the GPUs and the
 * folders that are listed, each at its usual path. It has no network but its {@link Bridge}.
 */
@Component
public class Sandbox {
    /**
     * What a sandbox can reach.
     *
     * @param writable folders that the caller has made
     * @param readOnly anything outside the home, which stays hidden if one of them holds it
     * @param given folders of the home that can be read but not changed
     */
    public record Access(
            List<Path> writable,
            List<Path> readOnly,
            List<Path> given,
            @Nullable Bridge bridge) {
        /** With no network at all. */
        public Access(List<Path> writable, List<Path> readOnly) {
            this(writable, readOnly, List.of(), null);
        }
    }

    private static final String SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";

    private static final List<String> SYSTEM = List.of("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/sys");

    // Not all of /etc: a server that runs as root would show its password hashes and host keys.
    private static final String SETTINGS = "{passwd,group,hosts,resolv.conf,nsswitch.conf,localtime,os-release,"
            + "alternatives,ld.so.*,ca-certificates*,crypto-policies,java*,maven,fonts,python*,R,mime.types}";
    private static final List<String> CERTIFICATES =
            List.of("/etc/ssl/certs", "/etc/ssl/openssl.cnf", "/etc/pki/ca-trust", "/etc/pki/tls/certs");

    private final SaganHome home;

    public Sandbox(SaganHome home) {
        this.home = home;
    }

    /** Why no sandbox can start on this machine, and the fix. */
    public Optional<String> problem() {
        Command.Result probe = Command.run(wrap(new Access(List.of(), List.of()), List.of("true")));
        if (probe.succeeded()) {
            return program("socat").isAbsolute()
                    ? Optional.empty()
                    : Optional.of(
                            "A sandbox reaches the server through socat, which is not installed. Install it: apt install socat");
        }
        return Optional.of(
                probe.exitCode() == Command.NOT_FOUND
                        ? "Agents need Linux with bubblewrap, which is not installed. Install it: apt install bubblewrap"
                        : "bubblewrap cannot start (" + probe.lastLine()
                                + "). Allow unprivileged user namespaces for it.");
    }

    /** The command starts in {@code /}, and dies with its parent, which must therefore be a supervisor. */
    public List<String> wrap(Access access, List<String> command) {
        List<String> words = new ArrayList<>(
                List.of(program("bwrap").toString(), "--unshare-user", "--uid", "1000", "--gid", "1000"));
        words.addAll(List.of("--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-net", "--cap-drop", "ALL"));
        words.addAll(List.of("--die-with-parent", "--new-session", "--chdir", "/"));
        words.addAll(List.of("--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"));
        List<Path> visible = new ArrayList<>(entries("/etc", SETTINGS));
        Stream.concat(SYSTEM.stream(), CERTIFICATES.stream()).map(Path::of).forEach(visible::add);
        visible.addAll(access.readOnly());
        visible.forEach(path -> mount(words, "--ro-bind-try", path));
        entries("/dev", "{nvidia*,dri,kfd}").forEach(device -> mount(words, "--dev-bind-try", device));
        hide(words, visible, List.of(home.root(), ownCode()));
        access.given().forEach(path -> mount(words, "--ro-bind", path));
        access.writable().forEach(path -> mount(words, "--bind", path));
        Bridge bridge = access.bridge();
        if (bridge == null) {
            words.add("--");
        } else {
            words.addAll(List.of(
                    "--ro-bind",
                    program("socat").toString(),
                    Bridge.SOCAT,
                    "--ro-bind",
                    bridge.folder().toString(),
                    Bridge.MOUNT_POINT,
                    "--"));
            words.addAll(Bridge.STARTER);
        }
        words.addAll(command);
        return words;
    }

    /** All that confined code starts with. Programs on the server's path are found if their folder is listed. */
    public Map<String, String> environment(Access access, Path homeFolder) {
        Stream<String> listed =
                searchPath().filter(folder -> access.readOnly().stream().anyMatch(Path.of(folder)::startsWith));
        String path = Stream.concat(listed, Stream.of(SYSTEM_PATH)).collect(joining(":"));
        Map<String, String> environment =
                new HashMap<>(Map.of("PATH", path, "HOME", homeFolder.toString(), "LANG", "C.UTF-8"));
        if (access.bridge() != null) {
            environment.putAll(access.bridge().environment());
        }
        return environment;
    }

    /** A visible folder may hold a secret one, under whichever name it is mounted. */
    private static void hide(List<String> words, List<Path> visible, List<Path> secrets) {
        for (Path folder : visible) {
            Path real = realPath(folder);
            secrets.stream()
                    .map(Sandbox::realPath)
                    .filter(secret -> Files.isDirectory(secret) && secret.startsWith(real))
                    .forEach(secret -> words.addAll(List.of(
                            "--tmpfs", folder.resolve(real.relativize(secret)).toString())));
        }
    }

    private static void mount(List<String> words, String how, Path path) {
        words.addAll(List.of(how, path.toString(), path.toString()));
    }

    // By full path, as the command is started with the sandbox's own short PATH.
    private static Path program(String name) {
        return searchPath()
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElse(Path.of(name));
    }

    private static Stream<String> searchPath() {
        return Arrays.stream(System.getenv().getOrDefault("PATH", SYSTEM_PATH).split(":", -1))
                .filter(folder -> folder.startsWith("/"));
    }

    /** The checkout whose {@code target} folder holds the running code. */
    private static Path ownCode() {
        try {
            Path code = Path.of(Sandbox.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            Path folder = requireNonNull(code.getParent());
            return folder.endsWith("target") ? requireNonNull(folder.getParent()) : folder;
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Path realPath(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return path;
        }
    }

    private static List<Path> entries(String folder, String glob) {
        try (var matches = Files.newDirectoryStream(Path.of(folder), glob)) {
            List<Path> found = new ArrayList<>();
            matches.forEach(found::add);
            return found;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
