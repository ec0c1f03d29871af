package dev.sagan.notifications;

import static dev.sagan.platform.schema.Tables.OUTBOX;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.access.Caller;
import dev.sagan.access.Memberships;
import dev.sagan.cli.TestShell;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.testing.Guests;
import dev.sagan.testing.Guests.Guest;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Entity;
import jakarta.mail.internet.MimeMessage;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jooq.DSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class MailTest {
    private static final String SETUP = "/api/notifications/channels/email";
    private static final String PASSWORD = "a hidden password";
    private static final GreenMail SMTP =
            new GreenMail(new ServerSetup(0, "127.0.0.1", ServerSetup.PROTOCOL_SMTP).dynamicPort());

    private static Entity record;
    private static Guest guest;

    @BeforeAll
    static void start() {
        SMTP.start();
        SMTP.setUser("sagan@example.org", "sagan", PASSWORD);
        record = Entity.experiment(UUID.fromString(owner().post("/api/experiments", Map.of("title", "Shared"))
                .ok()
                .at("/experiment/id")
                .asString()));
        guest = Guests.of(record, Account.Role.COLLABORATOR);
    }

    @BeforeEach
    void setUp() {
        assertThat(setMail(Map.of()).ok().toString()).doesNotContain(PASSWORD);
    }

    @AfterAll
    static void stop() {
        owner().send("DELETE", SETUP, "").ok();
        SMTP.stop();
    }

    @Test
    void aBurstIsOneInertMailAndARollbackSendsNothing() throws Exception {
        Transactions transactions = service(Transactions.class);
        assertThatThrownBy(() -> transactions.run(() -> {
                    tell(guest, NotificationKind.COMMENT, "Rolled back");
                    throw Refusal.invalid("No");
                }))
                .isInstanceOf(Refusal.class);
        guest.client()
                .patch("/api/notifications/preferences", Map.of("emailClaudeReplies", false))
                .ok();
        transactions.run(() -> {
            tell(guest, NotificationKind.MENTION, "<b>Größe</b>\r\nBcc: thief@example.org =?UTF-8?Q?=0A?=");
            tell(guest, NotificationKind.COMMENT, "Second");
            tell(guest, NotificationKind.COMMENT, "Second");
            tell(guest, NotificationKind.CLAUDE_FINISHED, "Switched off");
            tell(guest, NotificationKind.CLAUDE_STARTED, "In the app only");
        });

        until(() -> guest.client()
                .get("/api/notifications")
                .ok()
                .findValuesAsString("emailStatus")
                .equals(List.of("not_requested", "disabled", "sent", "sent")));
        assertThat(mailTo(guest.email())).hasSize(1);
        MimeMessage mail = mailTo(guest.email()).getFirst();
        assertThat(mail.getSubject()).isEqualTo("<b>Größe</b> Bcc: thief@example.org = ?UTF-8?Q?=0A?= (and 1 more)");
        assertThat(mail.getAllRecipients()).hasSize(1);
        assertThat(mail.getContentType()).startsWith("text/plain");
        assertThat((String) mail.getContent())
                .contains("Second", "> One\r\n> Two", TestServer.shared().url() + "/a-page")
                .doesNotContain("Rolled back", "Switched off");
        String page =
                guest.client().with("Accept", "text/html").get("/notifications").text();
        assertThat(page).contains("&lt;b&gt;Größe").doesNotContain("Inbox");
        guest.client().patch("/api/notifications", Map.of("markAllRead", true)).ok();
        assertThat(guest.client().get("/api/notifications?unread=true").ok().path("notifications"))
                .isEmpty();
    }

    @Test
    void aGuestWhoLosesAccessWhileMailWaitsIsToldNothing() {
        Guest leaving = Guests.of(record, Account.Role.MENTOR);
        Caller owner = new Caller(service(Accounts.class).owner().id(), UUID.randomUUID(), true);
        service(Transactions.class).run(() -> {
            tell(leaving, NotificationKind.COMMENT, "Private by now");
            service(Memberships.class)
                    .of(leaving.id())
                    .forEach(held -> service(Memberships.class).revoke(owner, held.id()));
        });

        until(() -> entryTo(leaving.email()).state() == SendState.WITHDRAWN);
        assertThat(mailTo(leaving.email())).isEmpty();
        assertThat(leaving.client().get("/api/notifications").ok().path("notifications"))
                .isEmpty();
    }

    @Test
    void anInvitationArrivesAsPlainTextWithItsLink() throws Exception {
        String address = UUID.randomUUID() + "@example.org";
        JsonNode invited = invite(address);

        until(() -> !mailTo(address).isEmpty());
        MimeMessage mail = mailTo(address).getFirst();
        assertThat(mail.getContentType()).startsWith("text/plain");
        assertThat((String) mail.getContent())
                .contains("as a mentor", ": Shared", invited.path("inviteUrl").asString());
    }

    @Test
    void aLetterWaitsForTheRightPasswordUnlessWithdrawnAndIsThenForgotten() {
        setMail(Map.of("password", "a wrong password")).ok();
        invite("new@example.org");
        String mistyped = invite("mistyped@example.org").at("/invite/id").asString();
        until(() -> entryTo("new@example.org").error() != null
                && entryTo("mistyped@example.org").error() != null);
        owner().send("DELETE", "/api/collaborators/invites/" + mistyped, "").ok();
        assertThat(entryTo("new@example.org").error()).contains("refused the user name or password");

        setMail(Map.of()).ok();

        until(() -> entryTo("new@example.org").state() == SendState.SENT);
        until(() -> entryTo("mistyped@example.org").state() == SendState.WITHDRAWN);
        assertThat(mailTo("new@example.org")).hasSize(1);
        assertThat(mailTo("mistyped@example.org")).isEmpty();
        assertThat(service(DSLContext.class)
                        .fetchSingle(OUTBOX, OUTBOX.RECIPIENT.eq("new@example.org"))
                        .getSealedLetter())
                .isNull();
    }

    @Test
    void aMistakeInTheSetUpNamesItsFix(@TempDir Path folder) {
        assertThat(setMail(Map.of("host", "smtp://127.0.0.1:25")).text()).contains("name alone");
        assertThat(setMail(Map.of("from", "sagan")).text()).contains("Write the sender as");
        assertThat(setMail(Map.of("host", "localhost", "password", "")).text()).contains("Enter the password");
        assertThat(TestClient.withoutApproveScope().send("DELETE", SETUP, "").refusal())
                .isEqualTo("403 approve_scope_required");
        setMail(Map.of("security", "starttls", "password", "")).ok();
        assertThatThrownBy(() -> service(Couriers.class).sendTest(Medium.EMAIL, guest.id()))
                .hasMessageContaining("gave no secure connection");

        TestShell shell = TestShell.onSharedServer(folder);
        String port = String.valueOf(SMTP.getSmtp().getPort());
        assertThat(shell.run(
                                "notify",
                                "mail",
                                "127.0.0.1",
                                "--port",
                                port,
                                "--security",
                                "none",
                                "--from",
                                "a@example.org")
                        .succeeded()
                        .out())
                .contains("127.0.0.1:" + port + " (none), from a@example.org");
        assertThat(shell.run("notify", "off", "webhook", "comments").succeeded().out())
                .contains("Webhook is off for: comments");
        assertThat(owner().get("/api/notifications/preferences")
                        .ok()
                        .at("/preferences/channels/webhook")
                        .toString())
                .contains("\"comments\":false", "\"inbox\":true");
        shell.run("notify", "on", "webhook").succeeded();
        assertThat(shell.run("notify", "test", "webhook").err()).contains("No webhook is set up");
        assertThat(shell.run("notify", "test", "fax").exitCode()).isEqualTo(2);
        shell.run("notify", "log").succeeded();
        shell.run("notify", "list").succeeded();
    }

    @Test
    void aGuestsPushEndpointCannotBeOnThisNetwork() throws Exception {
        try (ServerSocketChannel inside = ServerSocketChannel.open().bind(new InetSocketAddress("127.0.0.1", 0))) {
            inside.configureBlocking(false);
            String place = "://localhost:" + inside.socket().getLocalPort() + "/push";
            StandInPhone phone = new StandInPhone();
            assertThat(guest.client()
                            .post("/api/push/register", phone.subscription("http" + place))
                            .refusal())
                    .isEqualTo("400 invalid_input");
            guest.client()
                    .post("/api/push/register", phone.subscription("https" + place))
                    .ok();

            assertThat(guest.client().post("/api/push/test", Map.of()).text()).contains("private address");
            assertThat(inside.accept()).isNull();
            guest.client()
                    .post("/api/push/unregister", Map.of("endpoint", "https" + place))
                    .ok();
        }
    }

    @Test
    void aDevicesPushesEndWithItsSession() throws Exception {
        Guest losing = Guests.of(record, Account.Role.MENTOR);
        PushDevices devices = service(PushDevices.class);
        UUID device = UUID.fromString(losing.client()
                .post("/api/push/register", new StandInPhone().subscription("https://localhost/" + losing.id()))
                .ok()
                .at("/device/id")
                .asString());
        assertThat(devices.target(device)).isPresent();

        losing.client().post("/api/auth/logout", Map.of()).ok();

        assertThat(devices.of(losing.id())).isEmpty();
        assertThat(devices.target(device)).as("for what was queued before").isEmpty();
    }

    private static JsonNode invite(String address) {
        return owner().post(
                        "/api/collaborators/invite",
                        Map.of("email", address, "role", "mentor", "entityKind", "experiment", "entityId", record.id()))
                .ok();
    }

    private static TestClient.Reply setMail(Map<String, Object> changes) {
        Map<String, Object> server = new HashMap<>(Map.of(
                "host",
                "127.0.0.1",
                "port",
                SMTP.getSmtp().getPort(),
                "security",
                "none",
                "username",
                "sagan",
                "password",
                PASSWORD,
                "from",
                "Sagan <sagan@example.org>"));
        server.putAll(changes);
        return owner().send("PUT", SETUP, server);
    }

    private static void tell(Guest whom, NotificationKind kind, String title) {
        service(Notifier.class)
                .send(
                        Notice.of(kind, title, "One\nTwo", "/a-page")
                                .about(record)
                                .once(title),
                        List.of(whom.id()));
    }

    private static Outbox.Entry entryTo(String address) {
        return service(Outbox.class).recent(200, 0).stream()
                .filter(entry -> entry.recipient().equals(address))
                .findFirst()
                .orElseThrow();
    }

    private static List<MimeMessage> mailTo(String address) {
        return List.of(SMTP.getReceivedMessagesForDomain(address));
    }

    private static void until(Callable<Boolean> condition) {
        Hurry.until(TestServer.shared(), condition);
    }
}
