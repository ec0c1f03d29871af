package dev.sagan.compute.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.ssl.pem.PemSslStoreDetails;

/** The kubelet's exec endpoint, in as much of SPDY/3.1 as the API server uses. */
final class KubeletExec {
    interface Containers {
        Process exec(String pod, List<String> command) throws IOException;
    }

    private static final Logger LOG = LoggerFactory.getLogger(KubeletExec.class);

    // The API server opens the streams in this order, which spares us reading their compressed headers.
    private static final int STATUS = 1;
    private static final int STDIN = 3;
    private static final int STDOUT = 5;
    private static final int STDERR = 7;

    private static final int SYN_STREAM = 0x8003_0001;
    private static final int SYN_REPLY = 0x8003_0002;
    private static final int PING = 0x8003_0006;
    private static final int FIN = 1 << 24;

    private final ServerSocket server;
    private final Containers containers;

    KubeletExec(Path certificate, Path key, Containers containers) throws IOException {
        this.containers = containers;
        PemSslStoreDetails identity =
                PemSslStoreDetails.forCertificate(Files.readString(certificate)).withPrivateKey(Files.readString(key));
        server = SslBundle.of(new PemSslStoreBundle(identity, null))
                .createSslContext()
                .getServerSocketFactory()
                .createServerSocket(0, 0, InetAddress.getLoopbackAddress());
        inBackground(() -> {
            while (true) {
                Socket socket = server.accept();
                inBackground(() -> new Session(socket).serve());
            }
        });
    }

    int port() {
        return server.getLocalPort();
    }

    void stop() throws IOException {
        server.close();
    }

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    private static Thread inBackground(Work work) {
        return Thread.ofPlatform().daemon().start(() -> {
            try {
                work.run();
            } catch (IOException | InterruptedException e) {
                LOG.debug("An exec ended early", e);
            }
        });
    }

    private final class Session {
        private final Socket socket;
        private final DataInputStream in;
        private final DataOutputStream out;
        private final Deflater headers = new Deflater();

        Session(Socket socket) throws IOException {
            this.socket = socket;
            socket.setTcpNoDelay(true);
            in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
            out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream(), 1 << 16));
        }

        void serve() throws IOException {
            try (socket) {
                URI request = readRequest();
                List<String> command = Stream.of(request.getRawQuery().split("&"))
                        .filter(parameter -> parameter.startsWith("command="))
                        .map(parameter -> URLDecoder.decode(parameter.substring("command=".length()), UTF_8))
                        .toList();
                // The path is /exec/namespace/pod/container.
                Process process = containers.exec(request.getPath().split("/")[3], command);
                out.writeBytes("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: SPDY/3.1\r\n"
                        + "X-Stream-Protocol-Version: v4.channel.k8s.io\r\n\r\n");
                out.flush();
                try {
                    readFrames(process);
                } finally {
                    process.destroy();
                }
            }
        }

        private URI readRequest() throws IOException {
            StringBuilder head = new StringBuilder();
            while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
                head.append((char) in.readUnsignedByte());
            }
            return URI.create(head.toString().split(" ")[1]);
        }

        private void readFrames(Process process) throws IOException {
            while (true) {
                int kind = in.readInt();
                int flagsAndLength = in.readInt();
                byte[] body = in.readNBytes(flagsAndLength & (FIN - 1));
                if (kind == SYN_STREAM) {
                    int stream = ByteBuffer.wrap(body).getInt();
                    accept(stream);
                    if (stream == STDERR) {
                        inBackground(() -> relay(process));
                    }
                } else if (kind == PING) {
                    send(PING, 0, body);
                } else if (kind == STDIN) {
                    feed(process.getOutputStream(), body, (flagsAndLength & FIN) != 0);
                }
            }
        }

        private void accept(int stream) throws IOException {
            byte[] noHeaders = new byte[64];
            headers.setInput(new byte[4]);
            int length = headers.deflate(noHeaders, 0, noHeaders.length, Deflater.SYNC_FLUSH);
            send(
                    SYN_REPLY,
                    0,
                    ByteBuffer.allocate(4 + length)
                            .putInt(stream)
                            .put(noHeaders, 0, length)
                            .array());
        }

        private void feed(OutputStream stdin, byte[] bytes, boolean last) {
            try {
                stdin.write(bytes);
                stdin.flush();
                if (last) {
                    stdin.close();
                }
            } catch (IOException e) {
                LOG.debug("A command left input unread", e);
            }
        }

        private void relay(Process process) throws IOException, InterruptedException {
            Thread errors = inBackground(() -> copy(process.getErrorStream(), STDERR));
            copy(process.getInputStream(), STDOUT);
            errors.join();
            int code = process.waitFor();
            String status = code == 0 ? "{\"status\": \"Success\"}" : """
                    {"status": "Failure", "reason": "NonZeroExitCode", "details": {"causes": [{"reason": "ExitCode", "message": "%d"}]}}
                    """.formatted(code);
            send(STATUS, FIN, status.getBytes(UTF_8));
        }

        private void copy(InputStream from, int stream) throws IOException {
            byte[] buffer = new byte[32 * 1024];
            for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
                send(stream, 0, Arrays.copyOf(buffer, count));
            }
            send(stream, FIN, new byte[0]);
        }

        private synchronized void send(int kind, int flags, byte[] body) throws IOException {
            out.writeInt(kind);
            out.writeInt(flags | body.length);
            out.write(body);
            out.flush();
        }
    }
}
