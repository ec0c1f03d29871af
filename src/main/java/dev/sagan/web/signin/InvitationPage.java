package dev.sagan.web.signin;

import dev.sagan.access.Invitation;
import dev.sagan.sharing.GuestView;
import org.jspecify.annotations.Nullable;

/** {@code provider} names the OpenID provider, if there is one. */
public record InvitationPage(
        Invitation invitation,
        GuestView view,
        String inviter,
        Standing standing,
        String csrfToken,
        @Nullable String provider) {
    public enum Standing {
        NEWCOMER,
        HAS_ACCOUNT,
        SIGNED_IN,
        /** Such as the owner, trying the link. Accepting would sign them out. */
        SOMEBODY_ELSE
    }
}
