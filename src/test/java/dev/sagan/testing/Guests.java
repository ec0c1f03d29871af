package dev.sagan.testing;

import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.access.Caller;
import dev.sagan.access.Invitations;
import dev.sagan.access.Session;
import dev.sagan.timeline.Entity;
import java.util.UUID;

/** Makes guests on the shared server, as an invitation does. */
public final class Guests {
    public static final String PASSWORD = "a guest's password";

    /** The token is a session's: good as a bearer token, and as the cookie. */
    public record Guest(UUID id, String email, String token) {
        public TestClient client() {
            return TestClient.anonymous().bearer(token);
        }
    }

    private Guests() {}

    /** For calling a service as the owner. */
    public static Caller theOwner() {
        return new Caller(TestServer.service(Accounts.class).owner().id(), UUID.randomUUID(), true);
    }

    /** A new person, who is a member of this one record. */
    public static Guest of(Entity entity, Account.Role role) {
        Invitations invitations = TestServer.service(Invitations.class);
        String email = role.code() + "-" + UUID.randomUUID() + "@example.org";
        Session session = invitations
                .accept(invitations.create(theOwner(), email, role, entity, 1).token(), PASSWORD, "A " + role.code())
                .session();
        return new Guest(session.userId(), email, session.token());
    }
}
