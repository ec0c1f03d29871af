package dev.sagan.access;

import static org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher.pathPattern;

import dev.sagan.platform.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpMethod;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.client.registration.ClientRegistrationRepository;
import org.springframework.security.oauth2.client.web.DefaultOAuth2AuthorizationRequestResolver;
import org.springframework.security.oauth2.client.web.HttpSessionOAuth2AuthorizedClientRepository;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizationRequestResolver;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationRequest;
import org.springframework.security.oauth2.core.oidc.user.OidcUser;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.util.WebUtils;

/**
 * Spring Security's OpenID Connect client, on two routes of its own. It checks state, nonce, PKCE and the ID token; what
 * comes of that is one of Sagan's sessions. The servlet session lasts only while the browser is away at the provider.
 */
@Configuration(proxyBeanMethods = false)
class OpenIdSignIn {
    private static final Logger LOG = LoggerFactory.getLogger(OpenIdSignIn.class);
    private static final Duration TIME_AWAY = Duration.ofMinutes(10);
    private static final String NEXT = "next";

    private final OpenIdProviders providers;
    private final Invitations invitations;

    OpenIdSignIn(OpenIdProviders providers, Invitations invitations) {
        this.providers = providers;
        this.invitations = invitations;
    }

    @Bean
    @Order(3)
    SecurityFilterChain openIdFilterChain(HttpSecurity http) {
        ClientRegistrationRepository registrations = id -> providers
                .registration()
                .filter(found -> found.getRegistrationId().equals(id))
                .orElse(null);
        return http.securityMatcher(OpenIdProvider.START, OpenIdProvider.CALLBACK)
                .authorizeHttpRequests(requests -> requests.anyRequest().denyAll())
                .oauth2Login(login -> login.clientRegistrationRepository(registrations)
                        .authorizedClientRepository(new HttpSessionOAuth2AuthorizedClientRepository())
                        .loginPage("/login")
                        .loginProcessingUrl(OpenIdProvider.CALLBACK)
                        .authorizationEndpoint(
                                endpoint -> endpoint.authorizationRequestResolver(new Start(registrations)))
                        .successHandler(this::arrive)
                        .failureHandler(OpenIdSignIn::fail))
                .exceptionHandling(handling -> handling.authenticationEntryPoint(
                        (request, response, cause) -> response.sendRedirect(OpenIdRefusal.UNAVAILABLE.path())))
                .sessionManagement(management -> management.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .headers(headers ->
                        headers.contentSecurityPolicy(policy -> policy.policyDirectives("default-src 'none'")))
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .build();
    }

    private void arrive(HttpServletRequest request, HttpServletResponse response, Authentication authentication)
            throws IOException {
        String next = LocalPath.orHome((String) WebUtils.getSessionAttribute(request, NEXT));
        forget(request);
        if (!(authentication.getPrincipal() instanceof OidcUser user)
                || user.getEmail() == null
                || !Boolean.TRUE.equals(user.getEmailVerified())) {
            response.sendRedirect(OpenIdRefusal.UNVERIFIED.path());
            return;
        }
        Optional<Session> session =
                invitations.admit(user.getEmail(), StringUtils.left(user.getFullName(), Accounts.LONGEST_NAME));
        session.ifPresent(begun -> SessionCookie.set(begun, request, response));
        response.sendRedirect(session.isPresent() ? next : OpenIdRefusal.UNINVITED.path());
    }

    private static void fail(HttpServletRequest request, HttpServletResponse response, AuthenticationException cause)
            throws IOException {
        LOG.warn("An OpenID sign-in failed: {}", StringUtils.normalizeSpace(cause.getMessage()));
        forget(request);
        response.sendRedirect(OpenIdRefusal.FAILED.path());
    }

    private static void forget(HttpServletRequest request) {
        Optional.ofNullable(request.getSession(false)).ifPresent(HttpSession::invalidate);
    }

    /** Null leaves the request to the entry point. */
    private final class Start implements OAuth2AuthorizationRequestResolver {
        private final DefaultOAuth2AuthorizationRequestResolver standard;

        Start(ClientRegistrationRepository registrations) {
            standard = new DefaultOAuth2AuthorizationRequestResolver(registrations, OpenIdProvider.START);
        }

        @Override
        public @Nullable OAuth2AuthorizationRequest resolve(HttpServletRequest request) {
            if (!pathPattern(HttpMethod.GET, OpenIdProvider.START).matches(request)) {
                return null;
            }
            try {
                return providers
                        .registration()
                        .map(found -> resolve(request, found.getRegistrationId()))
                        .orElse(null);
            } catch (Refusal unreachable) {
                return null;
            }
        }

        @Override
        public @Nullable OAuth2AuthorizationRequest resolve(HttpServletRequest request, String registrationId) {
            HttpSession away = request.getSession();
            away.setMaxInactiveInterval((int) TIME_AWAY.toSeconds());
            away.setAttribute(NEXT, LocalPath.orHome(request.getParameter(NEXT)));
            return standard.resolve(request, registrationId);
        }
    }
}
