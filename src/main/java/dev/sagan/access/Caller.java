package dev.sagan.access;

import dev.sagan.platform.Refusal;
import java.util.UUID;

/**
 * Who is behind a request. A controller gets it with {@code @AuthenticationPrincipal}.
 *
 * @param credentialId the session or API token that was shown
 * @param mayApprove true for a session, and for a token with the {@code approve} scope
 */
public record Caller(UUID userId, UUID credentialId, boolean mayApprove) {
    static final String SCOPE_REQUIRED = "approve_scope_required";
    static final String SCOPE_ADVICE =
            "This needs a token with the approve scope. Make one with: sagan token create NAME --approve";

    /** Guards approving, and whatever else would let a weaker token gain the scope or have code run. */
    public void requireApproveScope() {
        if (!mayApprove) {
            throw new Refusal(Refusal.Kind.FORBIDDEN, SCOPE_REQUIRED, SCOPE_ADVICE);
        }
    }
}
