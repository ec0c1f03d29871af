package dev.sagan.access;

import dev.sagan.access.CallerAuthentication.Carrier;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.context.RequestAttributeSecurityContextRepository;
import org.springframework.security.web.context.SecurityContextRepository;
import org.springframework.web.filter.OncePerRequestFilter;

/** Finds out who is calling: by a bearer token if there is a good one, otherwise by the session cookie. */
final class CredentialsFilter extends OncePerRequestFilter {
    private static final Pattern BEARER = Pattern.compile("Bearer +(\\S+) *", Pattern.CASE_INSENSITIVE);

    // Keeps the caller for the later dispatches of the same request: a stream's end, or an error page.
    private final SecurityContextRepository contexts = new RequestAttributeSecurityContextRepository();
    private final Sessions sessions;
    private final ApiTokens tokens;

    CredentialsFilter(Sessions sessions, ApiTokens tokens) {
        this.sessions = sessions;
        this.tokens = tokens;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        byBearer(request).or(() -> byCookie(request)).ifPresent(authentication -> {
            SecurityContext context = new SecurityContextImpl(authentication);
            SecurityContextHolder.setContext(context);
            contexts.saveContext(context, request, response);
        });
        chain.doFilter(request, response);
    }

    private Optional<CallerAuthentication> byBearer(HttpServletRequest request) {
        return Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                .map(BEARER::matcher)
                .filter(Matcher::matches)
                .map(header -> header.group(1))
                .flatMap(token -> tokens.authenticate(token)
                        .or(() -> sessions.authenticate(token, request.getHeader(HttpHeaders.USER_AGENT))))
                .map(caller -> new CallerAuthentication(caller, Carrier.BEARER));
    }

    private Optional<CallerAuthentication> byCookie(HttpServletRequest request) {
        return SessionCookie.read(request)
                .flatMap(token -> sessions.authenticate(token, request.getHeader(HttpHeaders.USER_AGENT)))
                .map(caller -> new CallerAuthentication(caller, Carrier.COOKIE));
    }
}
