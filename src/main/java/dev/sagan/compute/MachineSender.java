package dev.sagan.compute;

import dev.sagan.artifacts.Blob;
import dev.sagan.artifacts.Outgoing;
import dev.sagan.compute.backend.Channel;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has a job's machine send a file. If it has no curl or cannot get through, the server passes the bytes on instead. */
final class MachineSender implements Outgoing.Sender {
    private static final Logger LOG = LoggerFactory.getLogger(MachineSender.class);
    private static final int MOST_SENDS = 2;

    private final Channel channel;
    private final String path;
    private final Outgoing relayed;
    private boolean isRelaying;

    private MachineSender(Channel channel, String path, Outgoing relayed) {
        this.channel = channel;
        this.path = path;
        this.relayed = relayed;
    }

    static Outgoing outgoing(Channel channel, String path, Blob blob) {
        Outgoing relayed = Outgoing.relayed(
                blob,
                offset -> channel.read(path, offset)
                        .orElseThrow(() -> new IOException(path + " vanished while it was copied")));
        return new Outgoing(blob, relayed.source(), new MachineSender(channel, path, relayed));
    }

    @Override
    public String send(URI address, long offset, long length) throws IOException {
        for (int sends = 0; !isRelaying && sends < MOST_SENDS; sends++) {
            try {
                Optional<String> tag = channel.send(path, address, offset, length);
                if (tag.isPresent()) {
                    return tag.get();
                }
                isRelaying = true;
            } catch (IOException e) {
                LOG.warn("{} could not send {} itself: {}", channel.location(), path, e.getMessage());
            }
        }
        isRelaying = true;
        return relayed.sender().send(address, offset, length);
    }
}
