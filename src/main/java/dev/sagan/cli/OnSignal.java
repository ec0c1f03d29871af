package dev.sagan.cli;

import java.util.concurrent.locks.LockSupport;

/** Something to do if the program is ended by Ctrl-C or SIGTERM before this is closed. */
final class OnSignal implements AutoCloseable {
    private final Thread hook;

    OnSignal(Runnable action) {
        hook = Thread.ofPlatform().name("on-signal").unstarted(action);
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** If a signal has come, leaves the last word to it: the program ends while this waits. */
    static void yieldIfEnding() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
        } catch (IllegalStateException ending) {
            while (true) {
                LockSupport.park();
            }
        }
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException ending) {
            yieldIfEnding();
        }
    }
}
