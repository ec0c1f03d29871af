package dev.sagan.platform;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One server to a home. The kernel drops the lock when its holder dies, so it is never stale. */
public final class HomeLock implements AutoCloseable {
    // Closing any channel on a file drops all of a process's locks on it, so a holder must not probe its own.
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final SaganHome home;
    private final FileChannel channel;

    private HomeLock(SaganHome home, FileChannel channel) {
        this.home = home;
        this.channel = channel;
    }

    /** Empty if a server holds the home. */
    public static synchronized Optional<HomeLock> tryAcquire(SaganHome home) throws IOException {
        if (HELD_HERE.contains(home.root())) {
            return Optional.empty();
        }
        PrivateFiles.createDirectories(home.root());
        FileChannel channel = FileChannel.open(home.lockFile(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock(0, 1, false) == null) {
            channel.close();
            return Optional.empty();
        }
        Files.deleteIfExists(home.serverUrlFile());
        // Probes test this second byte, so that a probe can never make a starting server think the home is taken.
        channel.lock(1, 1, false);
        HELD_HERE.add(home.root());
        return Optional.of(new HomeLock(home, channel));
    }

    /** Whether a server is running, or starting, on this home. */
    public static synchronized boolean isHeld(SaganHome home) throws IOException {
        if (HELD_HERE.contains(home.root())) {
            return true;
        }
        try (FileChannel channel = FileChannel.open(home.lockFile(), StandardOpenOption.READ)) {
            return channel.tryLock(1, 1, true) == null;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(home.serverUrlFile());
        channel.close();
        HELD_HERE.remove(home.root());
    }
}
