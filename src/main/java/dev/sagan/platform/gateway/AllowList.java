package dev.sagan.platform.gateway;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Entries are {@code host} or {@code *.domain}, with an optional {@code :port}. */
public record AllowList(List<String> entries) {
    static final Set<Integer> DEFAULT_PORTS = Set.of(80, 443);

    private static final Pattern ENTRY = Pattern.compile("(?<host>\\[[^]]+]|[^:]+)(?::(?<port>\\d{1,5}))?");
    private static final Pattern IPV6 = Pattern.compile("\\[[\\p{XDigit}:.]+]");

    public boolean hasName(String host, int port) {
        String name = plain(host);
        return hostsOn(port)
                .anyMatch(listed -> listed.startsWith("*.") ? name.endsWith(listed.substring(1)) : name.equals(listed));
    }

    /** Whether the address itself is listed, rather than a name for it. */
    boolean hasAddress(InetAddress address, int port) {
        return hostsOn(port).anyMatch(listed -> listed.equals(address.getHostAddress()) || isSameIpv6(listed, address));
    }

    private static boolean isSameIpv6(String listed, InetAddress address) {
        try {
            return IPV6.matcher(listed).matches()
                    && InetAddress.getByName(listed).equals(address);
        } catch (UnknownHostException e) {
            return false;
        }
    }

    private Stream<String> hostsOn(int port) {
        return entries.stream()
                .map(ENTRY::matcher)
                .filter(Matcher::matches)
                .filter(entry -> entry.group("port") == null
                        ? DEFAULT_PORTS.contains(port)
                        : Integer.parseInt(entry.group("port")) == port)
                .map(entry -> plain(entry.group("host")));
    }

    private static String plain(String host) {
        return host.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
    }
}
