package dev.sagan.mlflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.access.ApiTokens;
import dev.sagan.compute.JobTokens;
import dev.sagan.platform.Json;
import dev.sagan.tracking.Reach;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.security.web.csrf.CsrfFilter;
import org.springframework.security.web.firewall.HttpStatusRequestRejectedHandler;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.web.filter.OncePerRequestFilter;

/** Takes an owner's token or a job's, as a bearer token or as the password of basic auth. Never the cookie. */
@Configuration(proxyBeanMethods = false)
class MlflowSecurity {
    private static final Pattern BEARER = Pattern.compile("Bearer +(\\S+) *", Pattern.CASE_INSENSITIVE);
    private static final Pattern BASIC = Pattern.compile("Basic +(\\S+) *", Pattern.CASE_INSENSITIVE);
    private static final String ADVICE =
            "Set MLFLOW_TRACKING_TOKEN to a valid token. Make one with: sagan token create NAME. A job's own token ends with the job.";

    @Bean
    @Order(2)
    SecurityFilterChain mlflowFilterChain(HttpSecurity http, ApiTokens owners, JobTokens jobs) {
        return http.securityMatcher(Wire.ANY_TRACKING_ROUTE, Wire.ANY_ARTIFACT_ROUTE)
                .addFilterBefore(new TokenFilter(owners, jobs), CsrfFilter.class)
                .headers(headers ->
                        headers.contentSecurityPolicy(policy -> policy.policyDirectives("default-src 'none'; sandbox")))
                .sessionManagement(management -> management.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .build();
    }

    /** Spring Security's firewall refuses a path that could be read in two ways, before any chain is chosen. */
    @Bean
    RequestRejectedHandler rejectedRequests() {
        RequestRejectedHandler usual = new HttpStatusRequestRejectedHandler();
        return (request, response, rejection) -> {
            if (request.getRequestURI().startsWith(MlflowArtifactsController.PROXY + "/")) {
                send(
                        response,
                        HttpServletResponse.SC_BAD_REQUEST,
                        MlflowErrors.Code.INVALID_PARAMETER_VALUE,
                        "An artifact's path cannot hold %, ; or \\, nor a part that is empty, . or .. alone. Rename the file.");
            } else {
                usual.handle(request, response, rejection);
            }
        };
    }

    private static void send(HttpServletResponse response, int status, MlflowErrors.Code code, String message)
            throws IOException {
        response.setStatus(status);
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        Json.MAPPER.writeValue(response.getOutputStream(), new MlflowErrors.Failure(code, message));
    }

    private static Optional<String> token(String header) {
        Matcher bearer = BEARER.matcher(header);
        Matcher basic = BASIC.matcher(header);
        if (!basic.matches()) {
            return bearer.matches() ? Optional.of(bearer.group(1)) : Optional.empty();
        }
        try {
            String pair = new String(Base64.getDecoder().decode(basic.group(1)), UTF_8);
            return Optional.of(pair.substring(pair.indexOf(':') + 1));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Lets a request pass only with a {@link Reach} as its principal. */
    private static final class TokenFilter extends OncePerRequestFilter {
        private final ApiTokens owners;
        private final JobTokens jobs;

        TokenFilter(ApiTokens owners, JobTokens jobs) {
            this.owners = owners;
            this.jobs = jobs;
        }

        @Override
        protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
                throws ServletException, IOException {
            Optional<Reach> reach = Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                    .flatMap(MlflowSecurity::token)
                    .flatMap(this::reach);
            if (reach.isEmpty()) {
                response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
                send(response, HttpServletResponse.SC_UNAUTHORIZED, MlflowErrors.Code.UNAUTHENTICATED, ADVICE);
                return;
            }
            SecurityContextHolder.setContext(
                    new SecurityContextImpl(new PreAuthenticatedAuthenticationToken(reach.get(), null, List.of())));
            chain.doFilter(request, response);
        }

        private Optional<Reach> reach(String token) {
            // An owner's token is random after its own prefix, and so may begin as a job's does.
            Optional<Reach> ofJob =
                    token.startsWith(JobTokens.PREFIX) ? jobs.jobOf(token).map(Reach::new) : Optional.empty();
            return ofJob.or(() -> owners.authenticate(token).map(owner -> Reach.OWNER));
        }
    }
}
