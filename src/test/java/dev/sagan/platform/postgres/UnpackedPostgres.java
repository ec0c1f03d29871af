package dev.sagan.platform.postgres;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.process.Command;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Unpacking PostgreSQL is a third of a first start, so the tests do it once and copy it. The demo's test unpacks its own. */
public final class UnpackedPostgres {
    private static final Path FOLDER = Path.of("target/test-postgres");

    private UnpackedPostgres() {}

    public static synchronized void copyInto(SaganHome home) {
        if (Files.exists(home.postgres())) {
            return;
        }
        try (FileChannel otherJvms =
                FileChannel.open(Files.createDirectories(FOLDER).resolve("lock"), CREATE, WRITE)) {
            otherJvms.lock();
            Path unpacked = PostgresBinaries.install(FOLDER).getParent();
            PrivateFiles.createDirectories(home.root());
            PrivateFiles.createDirectories(home.postgres());
            Command.Result copy = Command.run(
                    List.of("cp", "-RPp", unpacked.toString(), home.postgres().toString()));
            assertThat(copy.succeeded()).as(copy.lastLine()).isTrue();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
