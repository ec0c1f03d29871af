package dev.sagan.api.http;

import static org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher.pathPattern;

import dev.sagan.access.Caller;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.util.matcher.RequestMatcher;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Reads the body of each write to the API, up to a limit, and honours its {@code Idempotency-Key}. */
@Component
class WriteFilter extends OncePerRequestFilter {
    private static final Set<String> WRITES = Set.of("POST", "PUT", "PATCH", "DELETE");
    private static final RequestMatcher API = pathPattern("/api/**");
    private static final RequestMatcher RUN_EVENTS = pathPattern("/api/agent-runs/{id}/events");
    private static final RequestMatcher STREAMED = pathPattern("/api/2.0/mlflow-artifacts/**");
    private static final RequestMatcher TASK_FILES = pathPattern("/api/task-folders/files/*");
    private static final RequestMatcher TASK_FOLDERS = pathPattern("/api/task-folders/**");
    private static final RequestMatcher LOGIN = pathPattern("/api/auth/login");
    private static final int LARGEST_BODY_KIB = 8 * 1024;
    private static final int LARGEST_TASK_FOLDER_KIB = 64 * 1024;
    private static final int LARGEST_RUN_EVENTS_KIB = 256;

    private final IdempotentWrites idempotentWrites;

    WriteFilter(IdempotentWrites idempotentWrites) {
        this.idempotentWrites = idempotentWrites;
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return !WRITES.contains(request.getMethod())
                || !API.matches(request)
                || STREAMED.matches(request)
                || TASK_FILES.matches(request);
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        int limitKib = RUN_EVENTS.matches(request)
                ? LARGEST_RUN_EVENTS_KIB
                : TASK_FOLDERS.matches(request) ? LARGEST_TASK_FOLDER_KIB : LARGEST_BODY_KIB;
        byte[] body = request.getInputStream().readNBytes(limitKib * 1024 + 1);
        if (body.length > limitKib * 1024) {
            new ErrorBody("payload_too_large", "This route takes at most " + limitKib + " KiB. Send less at a time.")
                    .send(HttpStatus.CONTENT_TOO_LARGE, response);
            return;
        }
        JsonRequest json = new JsonRequest(request, body);
        String key = request.getHeader(IdempotentWrites.HEADER);
        // The fingerprint of a log-in would be a fast hash of the password.
        if (key != null
                && !LOGIN.matches(request)
                && request.getUserPrincipal() instanceof Authentication authentication
                && authentication.getPrincipal() instanceof Caller caller) {
            idempotentWrites.once(caller, key, json, response, chain);
        } else {
            chain.doFilter(json, response);
        }
    }
}
