package dev.sagan.platform.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.PublicAddresses;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllowListTest {
    private final AllowList list =
            new AllowList(List.of("Files.example", "*.data.example", "api.example:8443", "10.0.0.7:9000", "[fd00::1]"));

    @ParameterizedTest
    @CsvSource({
        "files.example, 443, true",
        "FILES.example., 80, true",
        "files.example, 22, false",
        "a.files.example, 443, false",
        "a.b.data.example, 443, true",
        "data.example, 443, false",
        "otherdata.example, 443, false",
        "api.example, 8443, true",
        "api.example, 443, false"
    })
    void aHostMustMatchAnEntryAndItsPort(String host, int port, boolean allowed) {
        assertThat(list.hasName(host, port)).isEqualTo(allowed);
    }

    @ParameterizedTest
    @CsvSource({"10.0.0.7, 9000, true", "10.0.0.7, 443, false", "10.0.0.8, 9000, false", "fd00:0:0::1, 443, true"})
    void anAddressIsListedOnlyAsItself(String address, int port, boolean listed) throws UnknownHostException {
        assertThat(list.hasAddress(InetAddress.getByName(address), port)).isEqualTo(listed);
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.9, false",
        "0.0.0.0, false",
        "10.1.2.3, false",
        "172.20.0.1, false",
        "192.168.1.1, false",
        "169.254.1.1, false",
        "100.64.0.1, false",
        "::1, false",
        "fd00::1, false",
        "fe80::1, false",
        "::ffff:10.0.0.1, false",
        "192.0.0.8, false",
        "2002:a00:1::1, false",
        "2001:0:a00:1::1, false",
        "203.0.113.5, true",
        "2001:db8::1, true"
    })
    void privateAddressesAreToldFromPublicOnes(String address, boolean isPublic) throws UnknownHostException {
        assertThat(PublicAddresses.includes(InetAddress.getByName(address))).isEqualTo(isPublic);
    }
}
