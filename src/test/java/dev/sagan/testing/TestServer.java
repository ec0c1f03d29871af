package dev.sagan.testing;

import dev.sagan.SaganServer;
import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.postgres.UnpackedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * A real server in this JVM, on its own home and embedded PostgreSQL. Starting one takes seconds, so tests share
 * {@link #shared()} and look only at the records that they made.
 */
public final class TestServer {
    private static SaganServer shared;

    private TestServer() {}

    public static synchronized SaganServer shared() {
        if (shared == null) {
            Path folder = scratchFolder();
            SaganServer server = start(folder.resolve("a home with spaces"));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                server.close();
                delete(folder);
            }));
            shared = server;
        }
        return shared;
    }

    public static <T> T service(Class<T> type) {
        return shared().service(type);
    }

    /** A server of the caller's own, to be closed by it. */
    public static SaganServer start(Path home) {
        UnpackedPostgres.copyInto(new SaganHome(home));
        return SaganServer.start(new SaganServer.Options(new SaganHome(home), "127.0.0.1", 0, Map.of()));
    }

    private static Path scratchFolder() {
        try {
            return Files.createTempDirectory("sagan-test").toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void delete(Path folder) {
        try {
            PrivateFiles.deleteTree(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
