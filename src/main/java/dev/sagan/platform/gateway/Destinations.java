package dev.sagan.platform.gateway;

import dev.sagan.platform.PublicAddresses;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/** Decides where a sandbox may connect. */
record Destinations(OwnServices own) {
    private static final int LONGEST_NAME = 253;

    /** The address to connect to. A {@link Refusal} names the host and the fix. */
    InetAddress check(String host, int port, List<String> allowedHosts) throws UnknownHostException {
        AllowList allowed = new AllowList(allowedHosts);
        String refused = "Sagan refused a connection to " + Texts.cut(host, LONGEST_NAME) + ":" + port + ": ";
        // Before any look-up, as a name can carry data out too.
        if (!allowed.hasName(host, port)) {
            throw Refusal.invalid(refused + "the project does not allow it. " + fix(host, port));
        }
        List<InetAddress> addresses = List.of(InetAddress.getAllByName(host));
        if (addresses.stream().anyMatch(address -> own.include(address, port))) {
            throw Refusal.invalid(refused + "that is Sagan's own server or database, which no project can allow.");
        }
        String first = addresses.getFirst().getHostAddress();
        return addresses.stream()
                .filter(address -> PublicAddresses.includes(address) || allowed.hasAddress(address, port))
                .findFirst()
                .orElseThrow(() -> Refusal.invalid(
                        refused + "it leads to the private address " + first + ". " + fix(first, port)));
    }

    private static String fix(String host, int port) {
        String entry = Texts.cut(host, LONGEST_NAME) + (AllowList.DEFAULT_PORTS.contains(port) ? "" : ":" + port);
        return "To allow it, add " + entry
                + " to the project's allowed hosts in Settings. An approved plan keeps the hosts that it was"
                + " approved with.";
    }
}
