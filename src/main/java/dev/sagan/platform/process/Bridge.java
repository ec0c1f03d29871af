package dev.sagan.platform.process;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A sandbox's one way out: a port on its own loopback, which socat joins to a Unix socket of the server.
 *
 * @param folder holds the socket. The folder is what is mounted, so the socket of a later server shows too.
 * @param allowedHosts what the project allows, as the owner wrote it
 */
public record Bridge(Path folder, List<String> allowedHosts) {
    // Not 127.0.0.1, which has to go through the proxy if the project allows that address of the server.
    public static final String HOST = "127.0.0.2";
    public static final int PORT = 18_573;
    public static final String URL = "http://" + HOST + ":" + PORT;

    static final String MOUNT_POINT = "/run/sagan";
    static final String SOCAT = "/run/socat";

    // While no server listens, a connection waits two minutes for the next one.
    private static final String START = """
            bridge=$("$1" "TCP4-LISTEN:$3,bind=$2,fork,backlog=128" "UNIX-CONNECT:$4,retry=240,interval=0.5" >/dev/null 2>&1 & echo $!)
            until grep -q ":$(printf %04X "$3") " /proc/net/tcp; do
                kill -0 "$bridge" 2>/dev/null || { echo "socat could not listen in the sandbox" >&2; exit 1; }
                sleep 0.01
            done
            shift 4
            exec "$@"
            """;

    /** The words that go before a command in the sandbox. */
    static final List<String> STARTER =
            List.of("/bin/sh", "-c", START, "sh", SOCAT, HOST, String.valueOf(PORT), MOUNT_POINT + "/socket");

    public Path socket() {
        return folder.resolve("socket");
    }

    Map<String, String> environment() {
        // Servers that confined code starts for itself are on the sandbox's own loopback.
        String direct = Stream.of(HOST, "localhost", "127.0.0.1")
                .filter(own -> own.equals(HOST)
                        || allowedHosts.stream().noneMatch(host -> host.equals(own) || host.startsWith(own + ":")))
                .collect(joining(","));
        return Map.of(
                "HTTP_PROXY",
                URL,
                "http_proxy",
                URL,
                "HTTPS_PROXY",
                URL,
                "https_proxy",
                URL,
                "NO_PROXY",
                direct,
                "no_proxy",
                direct);
    }
}
