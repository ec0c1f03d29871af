package dev.sagan.testing;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Passes connections on to a server of the test's, and can damage or cut what is sent to it. */
public final class FaultyLink implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final int port;
    private final AtomicLong sent = new AtomicLong();
    private final Set<Long> flips = ConcurrentHashMap.newKeySet();
    private volatile long cutAt = Long.MAX_VALUE;

    public FaultyLink(String endpoint) throws IOException {
        port = URI.create(endpoint).getPort();
        Thread.startVirtualThread(this::accept);
    }

    public String endpoint() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    public long bytesSent() {
        return sent.get();
    }

    public void flipByteAfter(long bytes) {
        flips.add(sent.get() + bytes);
    }

    /** From then on every connection is dropped, until it is mended. */
    public void cutAfter(long bytes) {
        cutAt = sent.get() + bytes;
    }

    public void mend() {
        cutAt = Long.MAX_VALUE;
    }

    private void accept() {
        try {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                Thread.startVirtualThread(() -> pass(client));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void pass(Socket client) {
        try (client;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), port)) {
            Thread.startVirtualThread(() -> answer(server, client));
            byte[] buffer = new byte[1 << 16];
            InputStream in = client.getInputStream();
            for (int count = in.read(buffer); count >= 0 && sent.get() < cutAt; count = in.read(buffer)) {
                long start = sent.getAndAdd(count);
                for (long flip : flips) {
                    if (flip >= start && flip < start + count) {
                        buffer[(int) (flip - start)] ^= 1;
                    }
                }
                server.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException broken) {
            // Both ends see it.
        }
    }

    private static void answer(Socket server, Socket client) {
        try (client) {
            server.getInputStream().transferTo(client.getOutputStream());
        } catch (IOException broken) {
            // Both ends see it.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
