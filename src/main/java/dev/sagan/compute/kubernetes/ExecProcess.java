package dev.sagan.compute.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.compute.backend.Shell;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.http.WebSocket;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * A command in a Pod, over a WebSocket on which each message starts with the number of its stream. The client library's
 * own exec speaks version 4 of this protocol, which cannot end a command's input.
 */
final class ExecProcess extends Process implements WebSocket.Listener {
    static final String PROTOCOL = "v5.channel.k8s.io";

    private static final byte STDIN = 0;
    private static final byte STDOUT = 1;
    private static final byte STDERR = 2;
    private static final byte STATUS = 3;
    private static final byte CLOSE = (byte) 255;
    private static final int MESSAGE_BYTES = 128 * 1024;
    private static final int NORMAL_CLOSURE = 1000;
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    private final CompletableFuture<WebSocket> socket = new CompletableFuture<>();
    private final OutputStream stdin = new BufferedOutputStream(new Outflow(), MESSAGE_BYTES);
    private final Inflow stdout = new Inflow();
    private final Inflow stderr = new Inflow();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile int exitCode;

    @Override
    public void onOpen(WebSocket opened) {
        socket.complete(opened);
        if (!isAlive()) {
            opened.sendClose(NORMAL_CLOSURE, "");
        }
    }

    @Override
    public void onMessage(WebSocket from, ByteBuffer message) {
        byte stream = message.hasRemaining() ? message.get() : CLOSE;
        if (stream == STDOUT) {
            stdout.add(message, from::request);
            return;
        }
        if (stream == STDERR) {
            stderr.addOrDrop(message);
        } else if (stream == STATUS && message.hasRemaining()) {
            end(JSON.unmarshal(UTF_8.decode(message).toString(), Status.class));
        }
        from.request();
    }

    @Override
    public void onClose(WebSocket from, int code, String reason) {
        end(Shell.UNREACHABLE, "The connection to the Pod closed before the command ended.");
    }

    @Override
    public void onError(WebSocket from, Throwable failure) {
        end(Shell.UNREACHABLE, "The connection to the Pod broke: " + Cluster.rootMessage(failure));
    }

    private void end(Status status) {
        if ("Success".equals(status.getStatus())) {
            end(0, "");
            return;
        }
        Stream.ofNullable(status.getDetails())
                .flatMap(details -> details.getCauses().stream())
                .filter(cause -> "ExitCode".equals(cause.getReason()))
                .findFirst()
                .ifPresentOrElse(
                        cause -> end(Integer.parseInt(cause.getMessage()), ""),
                        () -> end(Shell.UNREACHABLE, String.valueOf(status.getMessage())));
    }

    /** The first ending counts. */
    private void end(int code, String complaint) {
        synchronized (ended) {
            if (!isAlive()) {
                return;
            }
            exitCode = code;
            stderr.addOrDrop(UTF_8.encode(complaint));
            stderr.end();
            stdout.end();
            ended.countDown();
        }
        if (socket.isDone()) {
            socket.join().sendClose(NORMAL_CLOSURE, "");
        }
    }

    @Override
    public OutputStream getOutputStream() {
        return stdin;
    }

    @Override
    public InputStream getInputStream() {
        return stdout;
    }

    @Override
    public InputStream getErrorStream() {
        return stderr;
    }

    @Override
    public boolean isAlive() {
        return ended.getCount() > 0;
    }

    @Override
    public int waitFor() throws InterruptedException {
        ended.await();
        return exitCode;
    }

    @Override
    public boolean waitFor(long timeout, TimeUnit unit) throws InterruptedException {
        return ended.await(timeout, unit);
    }

    @Override
    public int exitValue() {
        if (isAlive()) {
            throw new IllegalThreadStateException("The command has not ended");
        }
        return exitCode;
    }

    /** Hangs up, as ending ssh would. */
    @Override
    public void destroy() {
        end(Shell.UNREACHABLE, "Sagan hung up before the command ended.");
        stdout.close();
    }

    private final class Outflow extends OutputStream {
        private boolean closed;

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int sent = 0; sent < length; sent += MESSAGE_BYTES) {
                int count = Math.min(MESSAGE_BYTES, length - sent);
                if (closed
                        || !send(ByteBuffer.allocate(1 + count)
                                .put(STDIN)
                                .put(bytes, offset + sent, count)
                                .flip())) {
                    throw new IOException("The command in the Pod no longer reads its input.");
                }
            }
        }

        /** If this cannot be sent the command has ended, and its exit code says how. */
        @Override
        public void close() throws IOException {
            if (!closed) {
                closed = true;
                send(ByteBuffer.wrap(new byte[] {CLOSE, STDIN}));
            }
        }

        /** The socket takes one message at a time, and has no callback for when it has sent it. */
        private boolean send(ByteBuffer message) throws InterruptedIOException {
            WebSocket to = socket.join();
            for (long nanos = 50_000; isAlive() && to.queueSize() > 0; nanos = Math.min(2 * nanos, 20_000_000)) {
                LockSupport.parkNanos(nanos);
                if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException("Interrupted while writing to a Pod");
                }
            }
            return isAlive() && to.send(message);
        }
    }
}
