package dev.sagan.platform;

import java.net.Inet6Address;
import java.net.InetAddress;

/** The addresses of the open internet, as against this machine's and its network's. */
public final class PublicAddresses {
    private PublicAddresses() {}

    public static boolean includes(InetAddress address) {
        int first = Byte.toUnsignedInt(address.getAddress()[0]);
        int second = Byte.toUnsignedInt(address.getAddress()[1]);
        // Of IPv6, 2000::/3 alone is global. Of IPv4: "this network", multicast and above, and the carriers' 100.64/10.
        boolean reserved = address instanceof Inet6Address
                ? (first & 0xe0) != 0x20
                : first == 0 || first >= 224 || (first == 100 && (second & 0xc0) == 64);
        return !reserved
                && !address.isLoopbackAddress()
                && !address.isLinkLocalAddress()
                && !address.isSiteLocalAddress();
    }
}
