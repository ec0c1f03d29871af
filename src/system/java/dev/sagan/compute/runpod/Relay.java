package dev.sagan.compute.runpod;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** Carries connections between a loopback port and a Unix socket, which is the only way in or out of a stand-in pod. */
final class Relay implements AutoCloseable {
    private final ServerSocketChannel listener;

    Relay(SocketAddress from, SocketAddress to) throws IOException {
        listener = ServerSocketChannel.open(
                from instanceof UnixDomainSocketAddress ? StandardProtocolFamily.UNIX : StandardProtocolFamily.INET);
        listener.bind(from);
        Thread.startVirtualThread(() -> {
            try {
                while (true) {
                    SocketChannel near = listener.accept();
                    Thread.startVirtualThread(() -> join(near, to));
                }
            } catch (IOException closed) {
                // The relay's work is over.
            }
        });
    }

    int port() throws IOException {
        return ((InetSocketAddress) listener.getLocalAddress()).getPort();
    }

    private static void join(SocketChannel near, SocketAddress to) {
        try (near;
                SocketChannel far = SocketChannel.open(to)) {
            if (near.supportedOptions().contains(StandardSocketOptions.TCP_NODELAY)) {
                near.setOption(StandardSocketOptions.TCP_NODELAY, true);
            }
            Thread.startVirtualThread(() -> copy(near, far));
            copy(far, near);
        } catch (IOException nobodyThere) {
            // The caller sees its connection close.
        }
    }

    private static void copy(SocketChannel from, SocketChannel to) {
        ByteBuffer bytes = ByteBuffer.allocate(1 << 16);
        try (to) {
            while (from.read(bytes.clear()) >= 0) {
                bytes.flip();
                // On a virtual thread, even a blocking channel may write only a part.
                while (bytes.hasRemaining()) {
                    to.write(bytes);
                }
            }
        } catch (IOException hungUp) {
            // As at the end of the stream.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
