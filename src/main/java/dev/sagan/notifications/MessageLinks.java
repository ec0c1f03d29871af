package dev.sagan.notifications;

import dev.sagan.platform.ServerAddresses;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.UnknownHostException;
import org.springframework.stereotype.Component;

/** Addresses of pages, for messages that are read elsewhere. */
@Component
class MessageLinks {
    private final ServerAddresses addresses;

    MessageLinks(ServerAddresses addresses) {
        this.addresses = addresses;
    }

    String to(String path) {
        return addresses.publicUrl().orElseGet(this::local) + path;
    }

    private URI local() {
        try {
            return addresses.localUrl().orElseThrow(() -> new IllegalStateException("The server has no port yet"));
        } catch (UnknownHostException e) {
            throw new UncheckedIOException(e);
        }
    }
}
