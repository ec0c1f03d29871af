package dev.sagan.platform.postgres;

import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.StartupException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/** Unpacks the PostgreSQL programs that ship as a library of the build. */
final class PostgresBinaries {
    /** Names the folder, so that a newer build is unpacked afresh. Keep it equal to the version in the POM. */
    static final String VERSION = "18.4.0";

    private PostgresBinaries() {}

    /** Returns the folder that holds {@code initdb} and {@code postgres}. */
    static Path install(Path parent) throws IOException {
        Path installed = parent.resolve(VERSION);
        if (!Files.isDirectory(installed)) {
            Path draft = parent.resolve(VERSION + ".draft");
            PrivateFiles.deleteTree(draft);
            unpack(draft);
            Files.move(draft, installed, StandardCopyOption.ATOMIC_MOVE);
        }
        return installed.resolve("bin");
    }

    private static void unpack(Path folder) throws IOException {
        try (var tar = new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(archive())))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path target = entry.resolveIn(folder);
                Files.createDirectories(entry.isDirectory() ? target : Objects.requireNonNull(target.getParent()));
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(target, Path.of(entry.getLinkName()));
                } else if (!entry.isDirectory()) {
                    Files.copy(tar, target);
                    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwxr-xr-x"));
                }
            }
        }
    }

    private static InputStream archive() {
        String system = System.getProperty("os.name", "").startsWith("Mac") ? "darwin" : "linux";
        String processor = "aarch64".equals(System.getProperty("os.arch")) ? "arm_64" : "x86_64";
        InputStream archive =
                PostgresBinaries.class.getResourceAsStream("/postgres-" + system + "-" + processor + ".txz");
        if (archive == null) {
            throw new StartupException("This build has no PostgreSQL for " + system + " on " + processor
                    + ". Build Sagan on this machine, or set SAGAN_DATABASE_URL.");
        }
        return archive;
    }
}
