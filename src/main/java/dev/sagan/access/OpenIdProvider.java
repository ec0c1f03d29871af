package dev.sagan.access;

import java.net.URI;

/** Who vouches for people's addresses, and what Sagan is called there. */
public record OpenIdProvider(String issuer, String clientId) {
    public static final String GOOGLE = "https://accounts.google.com";

    /** The routes keep Google's name, whichever provider is behind them. */
    public static final String START = "/api/auth/google/start";

    public static final String CALLBACK = "/api/auth/google/callback";

    public String name() {
        return issuer.equals(GOOGLE) ? "Google" : URI.create(issuer).getHost();
    }
}
