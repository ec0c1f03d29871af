package dev.sagan.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class ServerAddressesTest {
    private static ServerAddresses with(String publicUrl) {
        var settings = new StandardEnvironment();
        settings.getPropertySources().addFirst(new MapPropertySource("test", Map.of("SAGAN_PUBLIC_URL", publicUrl)));
        return new ServerAddresses(settings);
    }

    @Test
    void aPastedAddressIsTidiedAndABlankOneIsNone() {
        assertThat(with(" https://example.org/sagan/ ").publicUrl()).contains(URI.create("https://example.org/sagan"));
        assertThat(with(" ").publicUrl()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "example.org:3100",
                "ftp://example.org",
                "https://me:hunter2@example.org",
                "https://example.org?a=b",
                "http://a b"
            })
    void aBadAddressStopsTheServerWithTheFix(String bad) {
        assertThatThrownBy(() -> with(bad))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining("SAGAN_PUBLIC_URL must look like")
                .hasMessageNotContaining("hunter2");
    }
}
