package dev.sagan.literature.outside;

import dev.sagan.platform.Texts;
import dev.sagan.references.WebAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/** Lets one request at a time go to each host, and none before the host's pause is over. */
public final class Turns {
    interface Sleeper {
        void sleep(Duration duration) throws InterruptedException;
    }

    private static final class Host {
        private final ReentrantLock lock = new ReentrantLock(true);
        private volatile Instant nextAt = Instant.MIN;
    }

    /** Closing it starts the pause. */
    final class Turn implements AutoCloseable {
        private final Host host;
        private Duration pause;

        private Turn(Host host, Duration pause) {
            this.host = host;
            this.pause = pause;
        }

        void pauseAtLeast(Duration longer) {
            pause = Collections.max(List.of(pause, longer));
        }

        @Override
        public void close() {
            host.nextAt = clock.instant().plus(pause);
            host.lock.unlock();
        }
    }

    private final Map<String, Host> hosts = new ConcurrentHashMap<>();
    private final InstantSource clock;
    private final Sleeper sleeper;

    public Turns() {
        this(InstantSource.system(), Thread::sleep);
    }

    Turns(InstantSource clock, Sleeper sleeper) {
        this.clock = clock;
        this.sleeper = sleeper;
    }

    Instant now() {
        return clock.instant();
    }

    /** Fails, and asks nothing, if the turn is further off than {@code patience}. */
    Turn await(WebAddress address, Duration pause, Duration patience) throws FetchFailure {
        Host host = hosts.computeIfAbsent(address.origin(), origin -> new Host());
        try {
            if (!host.lock.tryLock(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                throw FetchFailure.passing(
                        "Sagan is already waiting for " + address.host() + ". Try again in a minute.");
            }
            boolean granted = false;
            try {
                Instant now = now();
                Duration wait = host.nextAt.isAfter(now) ? Duration.between(now, host.nextAt) : Duration.ZERO;
                if (wait.compareTo(patience) > 0) {
                    throw FetchFailure.passing(
                            address.host() + " is busy or limits its callers, and is left alone for another "
                                    + Texts.duration(wait) + ". Try again then.");
                }
                sleeper.sleep(wait);
                granted = true;
                return new Turn(host, pause);
            } finally {
                if (!granted) {
                    host.lock.unlock();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The server is stopping", e);
        }
    }
}
