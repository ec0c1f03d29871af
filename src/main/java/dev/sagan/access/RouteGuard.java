package dev.sagan.access;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.RequestPath;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.authorization.AuthorizationManager;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerExecutionChain;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.util.ServletRequestPathUtils;

/** Lets the owner in, and others only where the method that would answer has an {@link Allow}. */
final class RouteGuard implements AuthorizationManager<RequestAuthorizationContext> {
    private static final Logger LOG = LoggerFactory.getLogger(RouteGuard.class);

    private final Supplier<? extends HandlerMapping> routes;

    RouteGuard(Supplier<? extends HandlerMapping> routes) {
        this.routes = routes;
    }

    @Override
    public AuthorizationDecision authorize(
            Supplier<? extends @Nullable Authentication> authentication, RequestAuthorizationContext context) {
        HttpServletRequest request = context.getRequest();
        if (!(authentication.get() instanceof CallerAuthentication signedIn)) {
            return new AuthorizationDecision(
                    ruleOf(request).filter(Allow.Who.ANYONE::equals).isPresent());
        }
        return new AuthorizationDecision(
                asOwner(signedIn.getPrincipal(), request) || ruleOf(request).isPresent());
    }

    /** The pages' forms need the {@code approve} scope, so that none of them is a way round it. */
    private static boolean asOwner(Caller caller, HttpServletRequest request) {
        return caller.isOwner()
                && (caller.mayApprove() || Denials.API.matches(request) || HttpMethod.GET.matches(request.getMethod()));
    }

    /** Asks Spring MVC itself, so that no spelling of a path can get one route's rule and another's method. */
    private Optional<Allow.Who> ruleOf(HttpServletRequest request) {
        RequestPath earlier = (RequestPath) request.getAttribute(ServletRequestPathUtils.PATH_ATTRIBUTE);
        try {
            ServletRequestPathUtils.parseAndCache(request);
            HandlerExecutionChain chain = routes.get().getHandler(request);
            return chain != null && chain.getHandler() instanceof HandlerMethod method
                    ? Optional.ofNullable(method.getMethodAnnotation(Allow.class))
                            .map(Allow::value)
                    : Optional.empty();
        } catch (Exception e) {
            LOG.debug("No route takes this request", e);
            return Optional.empty();
        } finally {
            ServletRequestPathUtils.setParsedRequestPath(earlier, request);
        }
    }
}
