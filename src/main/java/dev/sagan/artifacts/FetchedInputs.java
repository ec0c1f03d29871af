package dev.sagan.artifacts;

import static dev.sagan.platform.schema.Tables.FETCHED_INPUTS;

import dev.sagan.platform.Sha256;
import dev.sagan.platform.TarWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** Copies a file or folder of some source into the store, once for each version of it. */
@Service
public class FetchedInputs {
    /** A folder is stored as a tar. */
    public record Fetched(Blob blob, boolean isFolder) {}

    private final DSLContext db;
    private final BlobStore blobs;

    FetchedInputs(DSLContext db, BlobStore blobs) {
        this.db = db;
        this.blobs = blobs;
    }

    /** One of our own, as a file of a source. */
    public SourceFile asSource(Artifact artifact, String path) {
        return new SourceFile(path, artifact.bytes(), artifact.sha256(), () -> blobs.openVerified(artifact.sha256()));
    }

    /** The file with this path, or else those under it. Empty if there are none. */
    public Optional<Fetched> fetch(String address, List<SourceFile> listed, String path) throws IOException {
        Optional<SourceFile> single =
                listed.stream().filter(file -> file.path().equals(path)).findFirst();
        String folder = path.isEmpty() ? "" : path + "/";
        List<SourceFile> files = single.map(List::of)
                .orElseGet(() -> listed.stream()
                        .filter(file -> file.path().startsWith(folder))
                        .sorted(Comparator.comparing(SourceFile::path))
                        .toList());
        if (files.isEmpty()) {
            return Optional.empty();
        }
        String version = Sha256.of(address
                + files.stream()
                        .map(file -> "\0" + file.path() + "\0" + file.version())
                        .collect(Collectors.joining()));
        Blob blob = db.fetchOptional(FETCHED_INPUTS, FETCHED_INPUTS.VERSION.eq(version))
                .flatMap(row -> blobs.findIntact(row.getSha256()))
                .orElse(null);
        if (blob == null) {
            blobs.requireRoom(files.stream().mapToLong(SourceFile::bytes).sum());
            blob = blobs.put(single.isPresent() ? out -> copy(single.get(), out) : out -> pack(files, folder, out));
            db.insertInto(FETCHED_INPUTS)
                    .set(FETCHED_INPUTS.VERSION, version)
                    .set(FETCHED_INPUTS.SHA256, blob.sha256())
                    .onConflictDoNothing()
                    .execute();
        }
        return Optional.of(new Fetched(blob, single.isEmpty()));
    }

    private static void copy(SourceFile file, OutputStream out) throws IOException {
        try (InputStream in = file.opener().open()) {
            in.transferTo(out);
        }
    }

    private static void pack(List<SourceFile> files, String folder, OutputStream out) throws IOException {
        TarWriter tar = new TarWriter(out);
        for (SourceFile file : files) {
            try (InputStream in = file.opener().open()) {
                // No source keeps modes, and a file may be a program.
                tar.file(file.path().substring(folder.length()), file.bytes(), true, in);
            }
        }
        tar.finish();
    }
}
