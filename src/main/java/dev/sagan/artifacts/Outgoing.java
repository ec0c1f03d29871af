package dev.sagan.artifacts;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;

/** A file on its way to a bucket or the Hub. */
public record Outgoing(Blob blob, ResumingStream.Source source, Sender sender) {
    /** Puts a range of the file to a signed address, and returns the ETag of the reply. */
    public interface Sender {
        String send(URI address, long offset, long length) throws IOException;
    }

    private static final int MOST_SENDS = 3;

    /** One that this server reads and sends on, through memory. */
    public static Outgoing relayed(Blob blob, ResumingStream.Source source) {
        return new Outgoing(blob, source, new Relay(source));
    }

    String send(URI address, long offset, long length) throws IOException {
        for (int sends = 1; ; sends++) {
            try {
                return sender.send(address, offset, length);
            } catch (IOException e) {
                if (sends == MOST_SENDS || e instanceof InterruptedIOException) {
                    throw e;
                }
            }
        }
    }

    byte[] firstBytes(int most) throws IOException {
        try (var in = new ResumingStream(source, Math.min(most, blob.bytes()))) {
            return in.readAllBytes();
        }
    }
}
