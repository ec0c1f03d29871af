package dev.sagan.access;

import static dev.sagan.testing.TestClient.anonymous;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.testing.Guests;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestClient.Reply;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Signs in through mock-oauth2-server, on loopback. */
class OpenIdTest {
    private static final String SETUP = "/api/auth/openid";
    private static final String SECRET = "the client's secret";
    private static final MockOAuth2Server PROVIDER = new MockOAuth2Server();

    /** A browser that has been to the provider, and is about to return. */
    private record Away(TestClient browser, String callback) {
        Reply comeBack() {
            return browser.get(callback);
        }
    }

    private final String email = "k" + UUID.randomUUID() + "@example.org";

    @BeforeAll
    static void setUp() {
        PROVIDER.start(InetAddress.getLoopbackAddress(), 0);
        assertThat(owner().send("PUT", SETUP, settings(PROVIDER.issuerUrl("lab").toString()))
                        .ok()
                        .toString())
                .doesNotContain(SECRET);
    }

    @AfterAll
    static void turnOff() {
        owner().send("DELETE", SETUP, "").ok();
        PROVIDER.shutdown();
        assertThat(anonymous().get(OpenIdProvider.START).header("Location")).endsWith("/login?refused=unavailable");
        assertThat(anonymous().get("/login").text()).doesNotContain("Continue with");
    }

    @Test
    void anInvitedAddressGetsItsRecordUntilItIsRemoved() {
        Entity record = invite();
        assertThat(anonymous().get("/login?next=/shared").text()).contains(OpenIdProvider.START + "?next=%2Fshared");

        Away away = leave("/shared");
        vouch(Map.of("email", email.toUpperCase(Locale.ROOT), "email_verified", true, "name", "A mentor"));
        Reply back = away.comeBack();

        assertThat(back.header("Location")).endsWith("/shared");
        TestClient guest = anonymous().with("Cookie", session(back).orElseThrow());
        JsonNode user = guest.get("/api/auth/me").ok().path("user");
        assertThat(user.path("role").asString()).isEqualTo("mentor");
        assertThat(user.path("displayName").asString()).isEqualTo("A mentor");
        guest.get("/api/shared/experiment/" + record.id()).ok();
        assertRefused(away.comeBack(), "failed");

        Reply again = signIn(Map.of("email", email, "email_verified", true));
        assertThat(session(again)).isPresent();
        assertThat(URI.create(again.header("Location")).getPath()).isEqualTo("/");

        owner().send("DELETE", "/api/collaborators/" + user.path("id").asString(), "")
                .ok();
        assertRefused(signIn(Map.of("email", email, "email_verified", true)), "uninvited");
    }

    @Test
    void onlyAVerifiedTokenForThisClientAndThisBrowserCounts() {
        invite();

        assertRefused(signIn(Map.of("email", email, "email_verified", false)), "unverified");
        assertRefused(signIn(Map.of("email", email)), "unverified");
        assertRefused(signIn(Map.of("email", "x" + email, "email_verified", true)), "uninvited");
        assertRefused(signIn(Map.of("email", email.replace('k', '\u212A'), "email_verified", true)), "uninvited");
        assertRefused(signIn(Map.of("email", email, "email_verified", true, "aud", "another-client")), "failed");
        assertRefused(signIn(Map.of("email", email, "email_verified", true, "nonce", "another")), "failed");
        assertRefused(leave("/").browser().get(leave("/").callback()), "failed");
        assertThat(service(Accounts.class).withAddress(email)).isEmpty();
        assertThat(anonymous().get("/login?refused=uninvited").text()).contains("no account or invitation here");
    }

    @Test
    void aWrongIssuerIsRefusedAndChangesNothing() {
        String issuer = PROVIDER.issuerUrl("lab").toString();

        assertThat(owner().send("PUT", SETUP, settings("accounts")).text()).contains("must be an https address");
        assertThat(owner().send("PUT", SETUP, settings(issuer + "/")).text()).contains("to its last slash");
        assertThat(TestClient.withoutApproveScope()
                        .send("PUT", SETUP, settings(issuer))
                        .refusal())
                .isEqualTo("403 approve_scope_required");
        assertThat(owner().get(SETUP).ok().at("/provider/issuer").asString()).isEqualTo(issuer);
    }

    private Entity invite() {
        Entity record = Entity.experiment(service(Experiments.class)
                .create(Details.of("For a mentor", null, null, null), Status.PROPOSED, Actor.SYSTEM)
                .id());
        service(Invitations.class).create(Guests.theOwner(), email, Account.Role.MENTOR, record, 1);
        return record;
    }

    private static Map<String, String> settings(String issuer) {
        return Map.of("issuer", issuer, "clientId", "sagan", "clientSecret", SECRET);
    }

    private static Reply signIn(Map<String, Object> claims) {
        Away away = leave("//example.org/elsewhere");
        vouch(claims);
        return away.comeBack();
    }

    private static void vouch(Map<String, Object> claims) {
        PROVIDER.enqueueCallback(
                new DefaultOAuth2TokenCallback("lab", "a-subject", "JWT", List.of("sagan"), claims, 3600));
    }

    private static Away leave(String next) {
        Reply start = anonymous().get(OpenIdProvider.START + "?next=" + next);
        assertThat(start.header("Location")).contains("state=", "nonce=", "code_challenge_method=S256");
        return new Away(
                anonymous().with("Cookie", start.header("Set-Cookie").split(";", 2)[0]),
                anonymous().get(start.header("Location")).header("Location"));
    }

    private static Optional<String> session(Reply reply) {
        return reply.headers().allValues("Set-Cookie").stream()
                .filter(cookie -> cookie.startsWith(SessionCookie.NAME))
                .map(cookie -> cookie.split(";", 2)[0])
                .findFirst();
    }

    private static void assertRefused(Reply reply, String why) {
        assertThat(reply.header("Location")).endsWith("/login?refused=" + why);
        assertThat(session(reply)).isEmpty();
    }
}
