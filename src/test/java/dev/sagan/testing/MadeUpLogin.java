package dev.sagan.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.agents.Provider;
import dev.sagan.platform.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;

/** A login that was never issued, in the form that a program keeps one. */
public record MadeUpLogin(Provider provider, Path folder) {
    public static final String REFRESH_TOKEN = "a-made-up-refresh-token";
    public static final String ACCOUNT = "the-logins-workspace";

    public Path file() {
        return folder.resolve(provider == Provider.CODEX ? "auth.json" : ".credentials.json");
    }

    /** Writes it with a new access token, which is returned. */
    public String renew(Instant expiry) throws IOException {
        byte[] claims = ("{\"exp\": " + expiry.getEpochSecond() + "}").getBytes(UTF_8);
        String token =
                "e30." + Base64.getUrlEncoder().withoutPadding().encodeToString(claims) + "." + UUID.randomUUID();
        Map<String, Object> login = provider == Provider.CODEX
                ? Map.of("tokens", Map.of("access_token", token, "refresh_token", REFRESH_TOKEN, "account_id", ACCOUNT))
                : Map.of(
                        "claudeAiOauth",
                        Map.of(
                                "accessToken",
                                token,
                                "refreshToken",
                                REFRESH_TOKEN,
                                "expiresAt",
                                expiry.toEpochMilli()));
        Files.createDirectories(folder);
        Files.writeString(file(), Json.MAPPER.writeValueAsString(login));
        return token;
    }
}
