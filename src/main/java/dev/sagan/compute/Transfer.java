package dev.sagan.compute;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.artifacts.Blob;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.artifacts.NoRoom;
import dev.sagan.artifacts.Outgoing;
import dev.sagan.artifacts.ResumingStream;
import dev.sagan.compute.backend.Channel;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Copies files from a job directory into a store. */
record Transfer(Channel channel, BlobStore store) {
    static final int MOST_FETCHES = 3;

    sealed interface Result {}

    record Stored(Blob blob) implements Result {}

    /** There is no regular file of that name. */
    record Absent() implements Result {}

    /** Every copy differed from the hash. None is kept. */
    record Corrupt() implements Result {}

    /** What an earlier transfer has stored under this hash is not fetched again. */
    Result fetch(String path, @Nullable String sha256) throws IOException {
        Optional<Blob> stored = sha256 == null ? Optional.empty() : store.findIntact(sha256);
        if (stored.isPresent()) {
            return new Stored(stored.get());
        }
        long size = channel.size(path);
        if (size == 0 && !exists(path)) {
            return new Absent();
        }
        try {
            store.requireRoom(size);
        } catch (NoRoom full) {
            if (sha256 == null || !store.hasBucket()) {
                throw full;
            }
            var blob = new Blob(sha256, size);
            store.putFrom(
                    UUID.nameUUIDFromBytes(channel.location().getBytes(UTF_8)),
                    Outgoing.relayed(blob, offset -> open(path, offset)));
            return new Stored(blob);
        }
        BlobStore.Content content = out -> {
            try (var in = new ResumingStream(offset -> open(path, offset), size)) {
                in.transferTo(out);
            }
        };
        if (sha256 == null) {
            return new Stored(store.put(content));
        }
        for (int fetches = 0; fetches < MOST_FETCHES; fetches++) {
            Optional<Blob> blob = store.putIfItHas(sha256, content);
            if (blob.isPresent()) {
                return new Stored(blob.get());
            }
        }
        return new Corrupt();
    }

    private boolean exists(String path) throws IOException {
        Optional<InputStream> file = channel.read(path, 0);
        if (file.isPresent()) {
            file.get().close();
        }
        return file.isPresent();
    }

    private InputStream open(String path, long offset) throws IOException {
        return channel.read(path, offset).orElseThrow(() -> new IOException(path + " vanished while it was copied"));
    }
}
