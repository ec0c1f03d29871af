package dev.sagan.platform.gateway;

import dev.sagan.platform.postgres.DatabaseAddress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/**
 * Serves each running sandbox on a socket of its own, so that the socket says who is asking and no token is needed. It
 * stores nothing: whoever watches a sandbox opens its socket again after a restart.
 */
@Component
public class Gateway implements AutoCloseable {
    // Each sandbox holds one, and so does each model call.
    private static final int MOST_THREADS = 2_000;

    private final ModelRelay models = new ModelRelay();
    private final Map<Path, Door> doors = new HashMap<>();
    private final Server server;
    private boolean closed;

    Gateway(DatabaseAddress database, Environment settings) {
        QueuedThreadPool threads = new QueuedThreadPool(MOST_THREADS, 2);
        threads.setName("gateway");
        threads.setStopTimeout(500);
        server = new Server(threads);
        server.setHandler(new Router(new OwnServices(database, settings), models));
    }

    /** Does nothing if the socket in this folder is open. The permit is asked for only if it is not. */
    public synchronized void open(Path folder, Supplier<Permit> permit) throws IOException {
        if (closed || doors.containsKey(folder)) {
            return;
        }
        LifeCycle.start(server);
        Door door = new Door(server, permit.get());
        door.listen();
        server.addConnector(door);
        doors.put(folder, door);
    }

    /** Ends the connections that came through the socket in this folder, and takes no more. */
    public synchronized void shut(Path folder) {
        Door door = doors.remove(folder);
        if (door != null) {
            LifeCycle.stop(door);
            server.removeConnector(door);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        List.copyOf(doors.keySet()).forEach(this::shut);
        models.close();
        LifeCycle.stop(server);
    }
}
