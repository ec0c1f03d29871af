package dev.sagan.artifacts;

import dev.sagan.platform.Texts;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;

/** Sends a range from this server. However long that takes, it gives up only when no byte moves. */
record Relay(ResumingStream.Source source, Duration longestStall) implements Outgoing.Sender {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(30))
            .build();

    Relay(ResumingStream.Source source) {
        this(source, ResumingStream.LONGEST_STALL);
    }

    @Override
    public String send(URI address, long offset, long length) throws IOException {
        AtomicLong moved = new AtomicLong();
        try (InputStream range = new ResumingStream(position -> source.open(offset + position), length)) {
            var body = HttpRequest.BodyPublishers.fromPublisher(
                    HttpRequest.BodyPublishers.ofInputStream(() -> counting(range, moved)), length);
            Future<HttpResponse<Void>> sending = HTTP.sendAsync(
                    HttpRequest.newBuilder(address).PUT(body).build(), HttpResponse.BodyHandlers.discarding());
            try {
                HttpResponse<Void> reply = awaitWhileMoving(sending, moved, address.getAuthority());
                if (reply.statusCode() / 100 != 2) {
                    throw new IOException(address.getAuthority() + " answered " + reply.statusCode());
                }
                return reply.headers().firstValue("ETag").orElse("");
            } finally {
                sending.cancel(true);
            }
        }
    }

    private <T> T awaitWhileMoving(Future<T> sending, AtomicLong moved, String host) throws IOException {
        while (true) {
            long before = moved.get();
            try {
                return sending.get(longestStall.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                if (moved.get() == before) {
                    throw new IOException(host + " took nothing for " + Texts.duration(longestStall), e);
                }
            } catch (ExecutionException e) {
                throw new IOException("the transfer to " + host + " broke off: " + e.getCause(), e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("the server is stopping");
            }
        }
    }

    private static InputStream counting(InputStream range, AtomicLong moved) {
        return new FilterInputStream(range) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                moved.addAndGet(Math.max(0, count));
                return count;
            }
        };
    }
}
