package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.API_TOKENS;
import static dev.sagan.platform.schema.Tables.SESSIONS;
import static dev.sagan.platform.schema.Tables.SIGN_IN_LINKS;
import static dev.sagan.platform.schema.Tables.USERS;
import static dev.sagan.testing.TestClient.anonymous;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestClient.withoutApproveScope;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Sha256;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestClient.Reply;
import dev.sagan.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jooq.DSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class AccessTest {
    private static final String TOKENS = "/api/account/api-tokens";
    private static final String PASSWORD = "a long pass phrase, naïvely chosen";

    private final Accounts accounts = TestServer.service(Accounts.class);
    private final SignInLinks links = TestServer.service(SignInLinks.class);
    private final DSLContext db = TestServer.service(DSLContext.class);
    private final Caller theOwner = new Caller(accounts.owner().id(), UUID.randomUUID(), true);

    @Test
    void onlyTheHealthCheckAnswersAStranger() {
        assertThat(anonymous().get("/healthz").ok().path("ok").asBoolean()).isTrue();
        assertThat(anonymous().get("/api/approvals/count").refusal()).isEqualTo("401 unauthorized");
        assertThat(anonymous().get("/api/openapi.json").refusal()).isEqualTo("401 unauthorized");
        assertThat(anonymous().post("/api/experiments", "{}").refusal()).isEqualTo("401 unauthorized");
        assertThat(anonymous().get("/api/experiments").refusal()).isEqualTo("403 owner_required");
        assertThat(anonymous()
                        .bearer("sk_wrong")
                        .get("/api/experiments/by-number/1")
                        .refusal())
                .isEqualTo("403 owner_required");
        Reply me = anonymous().get("/api/auth/me");
        assertThat(me.status()).isEqualTo(401);
        assertThat(me.json().get("user").isNull()).isTrue();
    }

    @Test
    void aPageSendsAStrangerToLogInAndRemembersWhereTo() {
        Reply reply = anonymous().get("/pipeline?project=a%20b");

        assertThat(reply.status()).isEqualTo(302);
        assertThat(reply.header("Location")).isEqualTo("/login?next=%2Fpipeline%3Fproject%3Da%2520b");
        assertThat(reply.header("Set-Cookie")).isNull();
        assertThat(reply.header("Content-Security-Policy"))
                .contains("default-src 'self'")
                .doesNotContain("unsafe");
    }

    @Test
    void aSignInLinkWorksOnceAndLandsWhereItWasToldTo() {
        String token = tokenOf(links.create(theOwner, "/pipeline"));

        assertThat(links.redeem(token)).map(SignInLinks.Redeemed::landingPath).contains("/pipeline");
        assertThat(links.redeem(token)).isEmpty();
    }

    @Test
    void aLinkThatIsOpenedWhileSignedInLeavesNoSpareSession() {
        TestClient browser = browser(newSession());
        SignInLinks.Link link = links.create(theOwner, "/pipeline");
        int sessions = db.fetchCount(SESSIONS, SESSIONS.USER_ID.eq(theOwner.userId()));

        assertThat(browser.get(link.path()).header("Location")).endsWith("/pipeline");

        assertThat(db.fetchCount(SESSIONS, SESSIONS.USER_ID.eq(theOwner.userId())))
                .isEqualTo(sessions);
        assertThat(links.redeem(tokenOf(link))).isEmpty();
    }

    @Test
    void expiredLinksSessionsAndTokensDoNotWork() {
        Instant past = Instant.now().minusSeconds(1);
        String link = tokenOf(links.create(theOwner, null));
        String session = newSession();
        ApiToken.Created token = TestServer.service(ApiTokens.class).create(theOwner, "brief", false, null);
        db.update(SIGN_IN_LINKS)
                .set(SIGN_IN_LINKS.EXPIRES_AT, past)
                .where(SIGN_IN_LINKS.TOKEN_HASH.eq(Sha256.of(link)))
                .execute();
        db.update(SESSIONS)
                .set(SESSIONS.EXPIRES_AT, past)
                .where(SESSIONS.TOKEN_HASH.eq(Sha256.of(session)))
                .execute();
        db.update(API_TOKENS)
                .set(API_TOKENS.EXPIRES_AT, past)
                .where(API_TOKENS.ID.eq(token.token().id()))
                .execute();

        assertThat(links.redeem(link)).isEmpty();
        assertThat(browser(session).get(TOKENS).status()).isEqualTo(401);
        assertThat(anonymous().bearer(token.plaintext()).get(TOKENS).status()).isEqualTo(401);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"//example.org", "/\\example.org", "https://example.org", "/\t/example.org", "pipeline", ""})
    void aRedirectNeverLeavesTheServer(String target) {
        assertThat(LocalPath.orHome(target)).isEqualTo("/");
        assertThat(owner().post("/api/auth/sign-in-links", Map.of("next", target))
                        .refusal())
                .isEqualTo("400 invalid_input");
    }

    @Test
    void aWriteByCookieNeedsItsOwnSessionsCsrfTokenWhichStaysGood() {
        TestClient browser = browser(newSession());
        String csrf = csrfToken(browser);
        Map<String, String> body = Map.of("name", "from a page");

        assertThat(browser.post(TOKENS, body).refusal()).isEqualTo("403 invalid_csrf_token");
        assertThat(browser.with("X-CSRF-TOKEN", csrfToken(browser(newSession())))
                        .post(TOKENS, body)
                        .status())
                .isEqualTo(403);
        assertThat(browser.with("X-CSRF-TOKEN", csrf).post(TOKENS, body).status())
                .isEqualTo(200);
        assertThat(browser.with("X-CSRF-TOKEN", csrf).post(TOKENS, body).status())
                .isEqualTo(200);
    }

    @Test
    void loggingOutByFormEndsTheSession() {
        TestClient browser = browser(newSession());

        Reply reply = browser.with("Content-Type", "application/x-www-form-urlencoded")
                .post("/api/auth/logout", "_csrf=" + csrfToken(browser));

        assertThat(reply.header("Set-Cookie")).startsWith("eps_session=;").contains("Max-Age=0");
        assertThat(browser.get("/api/auth/me").status()).isEqualTo(401);
    }

    @Test
    void aPasswordIsStoredAsArgon2idAndGivesACookieOrABearerToken() {
        String earlierSession = newSession();
        String earlierLink = tokenOf(links.create(theOwner, null));
        accounts.setLogin(theOwner, "Owner@example.org", PASSWORD);
        Map<String, String> login = Map.of("email", " owner@EXAMPLE.org", "password", PASSWORD);

        assertThat(db.fetchSingle(USERS, USERS.ID.eq(theOwner.userId())).getPasswordHash())
                .startsWith("$argon2id$");
        assertThat(links.redeem(earlierLink)).isEmpty();
        assertThat(browser(earlierSession).get("/api/auth/me").status()).isEqualTo(401);
        assertThat(anonymous().post("/api/auth/login", login).header("Set-Cookie"))
                .startsWith("eps_session=")
                .contains("HttpOnly", "SameSite=Lax")
                .doesNotContain("Secure");
        assertThat(anonymous()
                        .with("X-Forwarded-Proto", "https")
                        .post("/api/auth/login", login)
                        .header("Set-Cookie"))
                .contains("Secure");
        Reply bearer = anonymous().with("x-client-mode", "bearer").post("/api/auth/login", login);
        assertThat(bearer.header("Set-Cookie")).isNull();
        assertThat(anonymous()
                        .bearer(bearer.ok().path("sessionToken").asString())
                        .post(TOKENS, Map.of("name", "no CSRF token"))
                        .status())
                .isEqualTo(200);
    }

    @Test
    void afterFiveFailuresEvenTheRightPasswordWaitsButALinkStillWorks() {
        String email = UUID.randomUUID() + "@example.org";
        accounts.setLogin(theOwner, email, PASSWORD);
        for (int guess = 0; guess < 5; guess++) {
            assertThat(anonymous()
                            .post("/api/auth/login", Map.of("email", email, "password", "guess number " + guess))
                            .refusal())
                    .isEqualTo("401 invalid_credentials");
        }

        Reply reply = anonymous().post("/api/auth/login", Map.of("email", email, "password", PASSWORD));

        assertThat(reply.refusal()).isEqualTo("429 too_many_attempts");
        assertThat(reply.header("Retry-After")).containsOnlyDigits();
        assertThat(browser(newSession()).get("/api/auth/me").status()).isEqualTo(200);
    }

    @Test
    void aMalformedLoginIsAnInvalidBody() {
        assertThat(anonymous().post("/api/auth/login", "{").refusal()).isEqualTo("400 invalid_body");
        assertThat(anonymous()
                        .post("/api/auth/login", Map.of("email", "a@example.org"))
                        .refusal())
                .isEqualTo("400 invalid_body");
    }

    @Test
    void aTokenIsShownOnceStoredHashedAndStopsWorkingWhenRevoked() {
        JsonNode token = owner().post(TOKENS, Map.of("name", "laptop")).ok().path("token");
        String plaintext = token.path("plaintext").asString();
        TestClient laptop = anonymous().bearer(plaintext);

        assertThat(plaintext).matches("sk_[\\w-]{43}");
        assertThat(laptop.get(TOKENS).text())
                .contains(plaintext.substring(0, 12))
                .doesNotContain(plaintext);
        assertThat(db.fetch(API_TOKENS).formatCSV()).doesNotContain(plaintext);
        owner().send("DELETE", TOKENS + "/" + token.path("id").asString(), "").ok();
        assertThat(laptop.get(TOKENS).status()).isEqualTo(401);
    }

    @Test
    void aTokenWithoutTheApproveScopeCannotGainIt() {
        TestClient script = withoutApproveScope();

        assertThat(script.post(TOKENS, Map.of("name", "more", "scopes", List.of("approve")))
                        .refusal())
                .isEqualTo("403 approve_scope_required");
        assertThat(script.post("/api/auth/sign-in-links", "{}").refusal()).isEqualTo("403 approve_scope_required");
        assertThat(script.post("/settings", "").refusal()).isEqualTo("403 approve_scope_required");
    }

    @Test
    void theHomesTokenIsPrivateAndNotListed() throws IOException {
        SaganHome home = TestServer.service(SaganHome.class);

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(LocalToken.file(home))))
                .isEqualTo("rw-------");
        assertThat(owner().get(TOKENS).text())
                .doesNotContain(LocalToken.read(home).orElseThrow().substring(0, 12));
    }

    private String newSession() {
        return links.redeem(tokenOf(links.create(theOwner, null)))
                .orElseThrow()
                .session()
                .token();
    }

    private static String tokenOf(SignInLinks.Link link) {
        return link.path().substring("/sign-in/".length());
    }

    private static TestClient browser(String session) {
        return anonymous().with("Cookie", SessionCookie.NAME + "=" + session);
    }

    private static String csrfToken(TestClient browser) {
        return browser.get("/api/auth/me").ok().path("csrfToken").asString();
    }
}
