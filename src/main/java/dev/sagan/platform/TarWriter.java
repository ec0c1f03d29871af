package dev.sagan.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.IOUtils;

/** Writes a tar whose bytes depend only on names and contents, so that the same files always have the same hash. */
public final class TarWriter {
    // Not 1970: Python's wheel and zip tools refuse files older than 1980.
    private static final FileTime FIXED_TIME = FileTime.from(Instant.parse("2000-01-01T00:00:00Z"));

    private final TarArchiveOutputStream tar;

    public TarWriter(OutputStream out) {
        tar = new TarArchiveOutputStream(out, UTF_8.name());
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
        tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
        tar.setAddPaxHeadersForNonAsciiNames(true);
    }

    public void file(String path, Path content, boolean executable) throws IOException {
        try (InputStream in = Files.newInputStream(content)) {
            file(path, Files.size(content), executable, in);
        }
    }

    /** Takes exactly {@code size} bytes from the stream. */
    public void file(String path, long size, boolean executable, InputStream content) throws IOException {
        TarArchiveEntry entry = entry(path, TarConstants.LF_NORMAL, executable);
        entry.setSize(size);
        tar.putArchiveEntry(entry);
        IOUtils.copyLarge(content, tar, 0, size);
        tar.closeArchiveEntry();
    }

    public void folder(String path) throws IOException {
        tar.putArchiveEntry(entry(path + "/", TarConstants.LF_DIR, true));
        tar.closeArchiveEntry();
    }

    public void link(String path, String target) throws IOException {
        TarArchiveEntry entry = entry(path, TarConstants.LF_SYMLINK, true);
        entry.setLinkName(target);
        tar.putArchiveEntry(entry);
        tar.closeArchiveEntry();
    }

    private static TarArchiveEntry entry(String path, byte type, boolean executable) {
        // git never checks such a path out, but a hand-made commit can hold one.
        if (path.startsWith("/") || Arrays.stream(path.split("/", -1)).anyMatch(".."::equals)) {
            throw Refusal.invalid("The path " + path + " leads out of its folder.");
        }
        TarArchiveEntry entry = new TarArchiveEntry(path, type);
        entry.setMode(Integer.parseInt(executable ? "755" : "644", 8));
        entry.setLastModifiedTime(FIXED_TIME);
        return entry;
    }

    /** Ends the archive, and leaves the stream open. Not to be called after a failed entry. */
    public void finish() throws IOException {
        tar.finish();
    }
}
