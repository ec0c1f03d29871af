package dev.sagan.sharing;

import dev.sagan.platform.ServerAddresses;
import java.net.URI;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** Whole addresses, for the owner to hand on. */
@Component
public class Links {
    private static final Pattern LOOPBACK = Pattern.compile("https?://(localhost|127[.\\d]+|\\[::1])[:/]");

    private final ServerAddresses addresses;

    Links(ServerAddresses addresses) {
        this.addresses = addresses;
    }

    /** On the public address or, with none, on that of the request being served. */
    public String to(String path) {
        return addresses
                        .publicUrl()
                        .map(URI::toString)
                        .orElseGet(() -> ServletUriComponentsBuilder.fromCurrentContextPath()
                                .toUriString())
                + path;
    }

    /** Whether they name this machine as only it knows itself, and so are of no use to anybody else. */
    public boolean areLocal() {
        return LOOPBACK.matcher(to("/")).lookingAt();
    }
}
