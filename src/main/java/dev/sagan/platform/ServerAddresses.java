package dev.sagan.platform;

import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.Optional;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Where this server answers. No address ends in a slash. */
@Component
public class ServerAddresses {
    private static final String PUBLIC_URL = "SAGAN_PUBLIC_URL";

    private final Environment settings;

    ServerAddresses(Environment settings) {
        this.settings = settings;
        // A mistake stops the server now, not a job tonight.
        publicUrl();
    }

    public static URI onThisMachine(String listeningOn, int port) throws UnknownHostException {
        String host = InetAddress.getByName(listeningOn).isAnyLocalAddress() ? "127.0.0.1" : listeningOn;
        return URI.create(
                "http://" + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port);
    }

    /** Empty only in the moment before a server that asked for any free port has one. */
    public Optional<URI> localUrl() throws UnknownHostException {
        int port = settings.getProperty(
                "local.server.port", Integer.class, settings.getProperty("server.port", Integer.class, 0));
        return port == 0
                ? Optional.empty()
                : Optional.of(onThisMachine(settings.getRequiredProperty("server.address"), port));
    }

    /** Where the owner says that other machines reach it. */
    public final Optional<URI> publicUrl() {
        return Optional.ofNullable(Texts.blankToNull(settings.getProperty(PUBLIC_URL)))
                .map(ServerAddresses::parse);
    }

    private static URI parse(String text) {
        // The text is not repeated, as it may hold a password.
        String fix = PUBLIC_URL + " must look like https://sagan.example.org or http://host:3100. Correct or unset it.";
        try {
            URI url = new URI(text.strip().replaceFirst("/+$", ""));
            if (url.getHost() == null
                    || !("https".equals(url.getScheme()) || "http".equals(url.getScheme()))
                    || url.getUserInfo() != null
                    || url.getQuery() != null
                    || url.getFragment() != null) {
                throw new StartupException(fix);
            }
            return url;
        } catch (URISyntaxException e) {
            throw new StartupException(fix, e);
        }
    }
}
