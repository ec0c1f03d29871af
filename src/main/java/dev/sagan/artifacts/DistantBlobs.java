package dev.sagan.artifacts;

import dev.sagan.platform.SaganHome;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** All that the store has beyond the home's folder: its bucket, outputs that were uploaded elsewhere, and the cache of both. */
@Component
class DistantBlobs implements AutoCloseable {
    private final @Nullable StoreBucket bucket;
    private final Uploads uploads;
    private final BlobCache cache;

    DistantBlobs(DSLContext db, SaganHome home, Environment environment, Uploads uploads) {
        StoreSettings settings = StoreSettings.read(environment::getProperty);
        this.bucket = StoreBucket.connect(db, settings.bucket()).orElse(null);
        this.uploads = uploads;
        this.cache = new BlobCache(new BlobFolder(home.artifacts().resolve("cache")), settings.cacheBytes());
    }

    Optional<StoreBucket> bucket() {
        return Optional.ofNullable(bucket);
    }

    BlobCache cache() {
        return cache;
    }

    Optional<DistantCopy> find(String sha256) {
        return bucket().flatMap(store -> store.find(sha256)).or(() -> uploads.find(sha256));
    }

    @Override
    public void close() {
        bucket().ifPresent(StoreBucket::close);
    }
}
