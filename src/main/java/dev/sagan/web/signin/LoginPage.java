package dev.sagan.web.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.access.OpenIdProvider;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/** {@code provider} names the OpenID provider, if there is one. */
public record LoginPage(
        String email,
        String next,
        @Nullable String refusal,
        @Nullable String provider) {

    public String providerHref() {
        return OpenIdProvider.START + "?next=" + URLEncoder.encode(next, UTF_8);
    }
}
