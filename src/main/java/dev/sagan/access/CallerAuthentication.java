package dev.sagan.access;

import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AbstractAuthenticationToken;
import org.springframework.security.core.authority.AuthorityUtils;

/** A {@link Caller}, in the form that Spring Security keeps. */
final class CallerAuthentication extends AbstractAuthenticationToken {
    static final String APPROVE = "approve";

    /** How the credential came. A browser adds a cookie by itself, so only then can a request be forged. */
    enum Carrier {
        BEARER,
        COOKIE
    }

    private final transient Caller caller;
    private final Carrier carrier;

    CallerAuthentication(Caller caller, Carrier carrier) {
        super(caller.mayApprove() ? AuthorityUtils.createAuthorityList(APPROVE) : AuthorityUtils.NO_AUTHORITIES);
        this.caller = caller;
        this.carrier = carrier;
        setAuthenticated(true);
    }

    Carrier carrier() {
        return carrier;
    }

    @Override
    public Caller getPrincipal() {
        return caller;
    }

    @Override
    public @Nullable Object getCredentials() {
        return null;
    }
}
