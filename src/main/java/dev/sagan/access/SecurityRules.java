package dev.sagan.access;

import dev.sagan.platform.Json;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CsrfFilter;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.security.web.header.writers.StaticHeadersWriter;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** What each request needs before it reaches a controller. */
@Configuration(proxyBeanMethods = false)
class SecurityRules {
    private static final String CONTENT_SECURITY_POLICY =
            "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    // These bring a secret of their own, and must work whatever cookie the browser still has.
    private static final String[] WAYS_IN = {"/login", "/sign-in/*", "/api/auth/login", "/api/collaborators/accept"};

    /** MCP takes the owner's bearer token and never the cookie, so no page in the owner's browser can call it. */
    @Bean
    @Order(1)
    SecurityFilterChain mcpFilterChain(HttpSecurity http, Sessions sessions, ApiTokens tokens) {
        return http.securityMatcher("/mcp")
                .addFilterBefore(new CredentialsFilter(sessions, tokens), CsrfFilter.class)
                .authorizeHttpRequests(requests -> requests.anyRequest()
                        .access((authentication, request) ->
                                new AuthorizationDecision(authentication.get() instanceof CallerAuthentication caller
                                        && caller.getPrincipal().isOwner()
                                        && caller.carrier() == CallerAuthentication.Carrier.BEARER)))
                .exceptionHandling(handling -> handling.authenticationEntryPoint(
                                (request, response, cause) -> askForToken(response))
                        .accessDeniedHandler((request, response, cause) -> askForToken(response)))
                .sessionManagement(management -> management.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .headers(headers ->
                        headers.contentSecurityPolicy(policy -> policy.policyDirectives("default-src 'none'; sandbox")))
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .build();
    }

    @Bean
    SecurityFilterChain filterChain(
            HttpSecurity http,
            Sessions sessions,
            ApiTokens tokens,
            @Qualifier("requestMappingHandlerMapping") ObjectProvider<RequestMappingHandlerMapping> routes) {
        Denials denials = new Denials();
        http.authorizeHttpRequests(requests -> {
            requests.dispatcherTypeMatchers(DispatcherType.ASYNC, DispatcherType.ERROR)
                    .permitAll();
            requests.requestMatchers("/static/**", "/webjars/**").permitAll();
            requests.anyRequest().access(new RouteGuard(routes::getObject));
        });
        return http.addFilterBefore(new CredentialsFilter(sessions, tokens), CsrfFilter.class)
                .sessionManagement(management -> management.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .csrf(csrf -> csrf.csrfTokenRepository(new SessionCsrfTokens())
                        .requireCsrfProtectionMatcher(SecurityRules::isWriteByCookie)
                        .ignoringRequestMatchers(WAYS_IN))
                .exceptionHandling(
                        handling -> handling.authenticationEntryPoint(denials).accessDeniedHandler(denials))
                .headers(headers -> headers.contentSecurityPolicy(
                                policy -> policy.policyDirectives(CONTENT_SECURITY_POLICY))
                        .addHeaderWriter(new StaticHeadersWriter("X-Robots-Tag", "noindex, nofollow, noarchive"))
                        .referrerPolicy(policy -> policy.policy(ReferrerPolicy.SAME_ORIGIN)))
                .logout(AbstractHttpConfigurer::disable)
                .build();
    }

    private static void askForToken(HttpServletResponse response) throws IOException {
        response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
        response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        Json.MAPPER.writeValue(
                response.getOutputStream(),
                Json.object()
                        .put("error", "unauthorized")
                        .put("message", "MCP needs a valid bearer token. Make one with: sagan token create NAME"));
    }

    private static boolean isWriteByCookie(HttpServletRequest request) {
        return CsrfFilter.DEFAULT_CSRF_MATCHER.matches(request)
                && SecurityContextHolder.getContext().getAuthentication() instanceof CallerAuthentication authentication
                && authentication.carrier() == CallerAuthentication.Carrier.COOKIE;
    }
}
