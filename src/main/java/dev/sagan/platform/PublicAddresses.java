package dev.sagan.platform;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;

/** The addresses of the open internet, as against this machine's and its network's. */
public final class PublicAddresses {
    private PublicAddresses() {}

    public static boolean includes(InetAddress address) {
        int prefix = ByteBuffer.wrap(address.getAddress()).getInt();
        return !(address instanceof Inet6Address ? isReservedInIpv6(prefix) : isReservedInIpv4(prefix))
                && !address.isLoopbackAddress()
                && !address.isLinkLocalAddress()
                && !address.isSiteLocalAddress();
    }

    /** "This network", multicast and above, the carriers' 100.64/10, and 192.0.0/24, where some clouds keep their own services. */
    private static boolean isReservedInIpv4(int bits) {
        return bits >>> 24 == 0
                || bits >>> 24 >= 224
                || (bits & 0xffc00000) == 0x64400000
                || (bits & 0xffffff00) == 0xc0000000;
    }

    /** 2000::/3 alone is global. Within it, 6to4 and Teredo are tunnels to any IPv4 address. */
    private static boolean isReservedInIpv6(int prefix) {
        return prefix >>> 29 != 1 || prefix >>> 16 == 0x2002 || prefix == 0x20010000;
    }
}
