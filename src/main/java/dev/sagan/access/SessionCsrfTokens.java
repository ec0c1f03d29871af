package dev.sagan.access;

import dev.sagan.platform.RandomTokens;
import dev.sagan.platform.Sha256;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.security.web.csrf.CsrfTokenRepository;
import org.springframework.security.web.csrf.DefaultCsrfToken;

/**
 * Derives the CSRF token from the session's own token. Nothing is stored, so a form stays good in every tab and across
 * restarts; and a page on another port of this host, which shares our cookies, cannot plant a token of its own.
 */
final class SessionCsrfTokens implements CsrfTokenRepository {
    @Override
    public CsrfToken generateToken(HttpServletRequest request) {
        String secret = SessionCookie.read(request).orElseGet(RandomTokens::next);
        return new DefaultCsrfToken("X-CSRF-TOKEN", "_csrf", Sha256.of("csrf:" + secret));
    }

    @Override
    public CsrfToken loadToken(HttpServletRequest request) {
        return generateToken(request);
    }

    @Override
    public void saveToken(@Nullable CsrfToken token, HttpServletRequest request, HttpServletResponse response) {
        // It can be derived again.
    }
}
