package dev.sagan.access;

import dev.sagan.platform.Refusal;
import java.util.UUID;
import org.springframework.security.core.context.SecurityContextHolder;

/**
 * Who is behind a request. A controller gets it with {@code @AuthenticationPrincipal}.
 *
 * @param credentialId the session or API token that was shown
 * @param mayApprove true for the owner's session, and for a token with the {@code approve} scope
 */
public record Caller(UUID userId, UUID credentialId, Account.Role role, boolean mayApprove) {
    static final String OWNER_REQUIRED = "owner_required";
    static final String OWNER_ADVICE = "Only the owner can do this. What is shared with you is at /shared.";
    static final String SCOPE_REQUIRED = "approve_scope_required";
    static final String SCOPE_ADVICE =
            "This needs a token with the approve scope. Make one with: sagan token create NAME --approve";

    /** The owner, by a credential with or without the {@code approve} scope. */
    public Caller(UUID ownerId, UUID credentialId, boolean mayApprove) {
        this(ownerId, credentialId, Account.Role.OWNER, mayApprove);
    }

    /** Of the request that this thread serves, on a route that needs a credential. */
    public static Caller current() {
        if (SecurityContextHolder.getContext().getAuthentication() instanceof CallerAuthentication authentication) {
            return authentication.getPrincipal();
        }
        throw new IllegalStateException("This thread serves no signed-in caller");
    }

    /** Everybody else is a guest. */
    public boolean isOwner() {
        return role == Account.Role.OWNER;
    }

    public void requireOwner() {
        if (!isOwner()) {
            throw new Refusal(Refusal.Kind.FORBIDDEN, OWNER_REQUIRED, OWNER_ADVICE);
        }
    }

    /** Guards approving, and whatever else would let a weaker token gain the scope or have code run. */
    public void requireApproveScope() {
        requireOwner();
        if (!mayApprove) {
            throw new Refusal(Refusal.Kind.FORBIDDEN, SCOPE_REQUIRED, SCOPE_ADVICE);
        }
    }
}
