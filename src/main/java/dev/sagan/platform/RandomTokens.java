package dev.sagan.platform;

import java.security.SecureRandom;
import java.util.Base64;

/** Unguessable text for passwords, keys and tokens. */
public final class RandomTokens {
    private static final SecureRandom RANDOM = new SecureRandom();

    private RandomTokens() {}

    /** 32 random bytes in base64url. */
    public static String next() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
