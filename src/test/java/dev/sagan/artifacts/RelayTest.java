package dev.sagan.artifacts;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RelayTest {
    @Test
    void givesUpOnAServerThatTakesNothing() throws IOException {
        try (var deaf = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            var relay = new Relay(offset -> new ByteArrayInputStream(new byte[10]), Duration.ofMillis(100));

            assertThatThrownBy(() -> relay.send(URI.create("http://127.0.0.1:" + deaf.getLocalPort()), 0, 10))
                    .hasMessageContaining("took nothing");
        }
    }
}
