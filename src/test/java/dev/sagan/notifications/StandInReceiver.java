package dev.sagan.notifications;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands in for Slack, ntfy or a push service, on loopback. */
final class StandInReceiver implements AutoCloseable {
    record Post(Headers headers, byte[] body) {
        String text() {
            return new String(body, UTF_8);
        }
    }

    final List<Post> taken = new CopyOnWriteArrayList<>();
    volatile int status = 201;

    private final HttpServer server;

    StandInReceiver() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                int answer = status;
                Post post = new Post(
                        exchange.getRequestHeaders(), exchange.getRequestBody().readAllBytes());
                if (answer / 100 == 2) {
                    taken.add(post);
                }
                exchange.sendResponseHeaders(answer, -1);
            }
        });
        server.start();
    }

    String origin() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
