package dev.sagan.tracking;

import dev.sagan.platform.database.Changes;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Tells open pages of a run's changes at most once a second, as a training loop may log thousands of times in one. */
@Component
class MetricNews {
    private static final Executor IN_A_SECOND =
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Thread::startVirtualThread);
    private static final Logger LOG = LoggerFactory.getLogger(MetricNews.class);

    private final Changes changes;
    private final Set<UUID> due = ConcurrentHashMap.newKeySet();

    MetricNews(Changes changes) {
        this.changes = changes;
    }

    /** A run that belongs to an experiment is announced as that experiment. */
    void changed(UUID runId, @Nullable UUID experimentId) {
        UUID record = experimentId == null ? runId : experimentId;
        if (due.add(record)) {
            IN_A_SECOND.execute(() -> announce(record));
        }
    }

    private void announce(UUID record) {
        due.remove(record);
        try {
            changes.announce(record);
        } catch (RuntimeException e) {
            LOG.debug("Pages read themselves again once the database is back", e);
        }
    }
}
