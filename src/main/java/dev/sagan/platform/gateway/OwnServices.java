package dev.sagan.platform.gateway;

import static java.util.Objects.requireNonNull;

import dev.sagan.platform.ServerAddresses;
import dev.sagan.platform.postgres.DatabaseAddress;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.eclipse.jetty.util.HostPort;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.springframework.core.env.Environment;

/** Where Sagan's own server and database listen. */
record OwnServices(DatabaseAddress database, Environment settings) {
    boolean include(InetAddress address, int port) {
        // The first is what was asked for, which may be 0; the second is set once the server listens.
        boolean serversPort = Stream.of("server.port", "local.server.port")
                .map(settings::getProperty)
                .anyMatch(String.valueOf(port)::equals);
        return (serversPort && isThisMachine(address)) || isDatabase(address, port);
    }

    HostPort server() throws UnknownHostException {
        URI url = ServerAddresses.onThisMachine(
                settings.getRequiredProperty("server.address"),
                settings.getProperty(
                        "local.server.port", Integer.class, settings.getProperty("server.port", Integer.class, 0)));
        return new HostPort(url.getHost(), url.getPort());
    }

    private boolean isDatabase(InetAddress address, int port) {
        Properties url = requireNonNull(Driver.parseURL(database.jdbcUrl(), null));
        List<String> ports =
                List.of(url.getProperty(PGProperty.PG_PORT.getName()).split(",", -1));
        return ports.contains(String.valueOf(port))
                && Stream.of(url.getProperty(PGProperty.PG_HOST.getName()).split(",", -1))
                        .anyMatch(host -> mayBe(host, address));
    }

    private static boolean mayBe(String host, InetAddress address) {
        try {
            return Stream.of(InetAddress.getAllByName(host))
                    .anyMatch(known -> known.equals(address) || (isThisMachine(known) && isThisMachine(address)));
        } catch (UnknownHostException e) {
            return true;
        }
    }

    private static boolean isThisMachine(InetAddress address) {
        try {
            return address.isLoopbackAddress()
                    || address.isAnyLocalAddress()
                    || NetworkInterface.getByInetAddress(address) != null;
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
    }
}
