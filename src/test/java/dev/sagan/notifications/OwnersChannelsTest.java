package dev.sagan.notifications;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.SaganServer;
import dev.sagan.access.Accounts;
import dev.sagan.access.LocalToken;
import dev.sagan.experiments.Experiment;
import dev.sagan.platform.Json;
import dev.sagan.platform.SaganHome;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.workflow.Lab;
import dev.sagan.workflow.Proposals;
import jakarta.mail.internet.MimeUtility;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Has a server of its own, as the shared one's inbox holds every other test's experiments. */
class OwnersChannelsTest {
    @TempDir
    Path folder;

    private SaganServer server;

    @Test
    void whatEntersTheInboxIsSentOnceAcrossARestartAndNeverAfterItIsSettled() throws Exception {
        StandInPhone phone = new StandInPhone();
        server = TestServer.start(folder.resolve("home"));
        try (StandInReceiver pushService = new StandInReceiver();
                StandInReceiver slack = new StandInReceiver()) {
            String key = owner().get("/api/push").ok().path("publicKey").asString();
            owner().post("/api/push/register", phone.subscription(pushService.origin() + "/a-phone"))
                    .ok();
            owner().send(
                            "PUT",
                            "/api/notifications/channels/webhook",
                            Map.of("format", "slack", "url", slack.origin() + "/T0/hidden"))
                    .ok();
            slack.status = 503;
            TestRepository repository = TestRepository.create(folder.resolve("repository"));
            Experiment first = propose("Tell <!channel> & <http://a.example|b>", repository);

            until(() -> pushService.taken.size() == 1 && states("webhook").contains("pending after a failure"));
            JsonNode push = phone.decrypt(pushService.taken.getFirst());
            assertThat(push.path("title").asString()).startsWith("Approve plan: #1 Tell <!channel>");
            assertThat(push.path("href").asString()).isEqualTo(first.href() + "#decision");
            JsonNode claims = phone.vapidClaims(pushService.taken.getFirst(), key);
            assertThat(claims.path("aud").asString()).isEqualTo(pushService.origin());
            assertThat(Instant.ofEpochSecond(claims.path("exp").asLong()))
                    .isBetween(Instant.now(), Instant.now().plus(Duration.ofDays(1)));
            JsonNode health = owner().get("/api/admin/health").ok();
            assertThat(health.path("ok").asBoolean()).isFalse();
            assertThat(health.toString()).contains("The webhook answered 503").doesNotContain("hidden");

            Experiment second = propose("Settled while Slack is down", repository);
            until(() -> pushService.taken.size() == 2 && !states("webhook").contains("pending"));
            owner().post("/api/experiments/" + second.id() + "/cancel", Map.of())
                    .ok();
            server.close();
            slack.status = 200;
            server = TestServer.start(folder.resolve("home"));
            server.service(Outbox.class).retryNow(Medium.WEBHOOK);

            until(() -> states("webhook").equals(List.of("withdrawn", "sent")));
            server.service(InboxWatcher.class).catchUp();
            assertThat(states("push")).containsExactly("sent", "sent");
            assertThat(slack.taken).hasSize(1);
            assertThat(Json.MAPPER
                            .readTree(slack.taken.getFirst().body())
                            .path("text")
                            .asString())
                    .startsWith("Approve plan: #1 Tell &lt;!channel&gt; &amp; ")
                    .doesNotContain("<")
                    .endsWith(first.href() + "#decision");
            assertThat(owner().get("/api/notifications?unread=true").ok().findValuesAsString("entityId"))
                    .containsExactly(first.id().toString());

            aGoneDeviceIsForgotten(pushService);
            ntfyGetsItsTitleInOneHeader(slack);
        } finally {
            server.close();
        }
    }

    private void aGoneDeviceIsForgotten(StandInReceiver pushService) throws IOException {
        pushService.status = 410;
        assertThat(owner().post("/api/push/test", Map.of()).text()).contains("not_delivered", "/install");
        assertThat(owner().get("/api/push").ok().path("devices")).isEmpty();
    }

    private void ntfyGetsItsTitleInOneHeader(StandInReceiver ntfy) throws Exception {
        String reply = owner().send(
                        "PUT",
                        "/api/notifications/channels/webhook",
                        Map.of("format", "ntfy", "url", ntfy.origin() + "/hidden", "token", "tk_hidden"))
                .ok()
                .toString();
        assertThat(reply).doesNotContain("hidden");
        ntfy.status = 401;
        assertThat(owner().post("/api/notifications/test", Map.of("channel", "webhook"))
                        .text())
                .contains("401", "Enter its token");
        ntfy.status = 200;
        server.service(Notifier.class)
                .send(
                        Notice.of(NotificationKind.SYSTEM, "Größe\r\nActions: view", "Body", "/a"),
                        List.of(server.service(Accounts.class).owner().id()));

        until(() -> ntfy.taken.size() == 2);
        StandInReceiver.Post post = ntfy.taken.getLast();
        assertThat(MimeUtility.decodeText(post.headers().getFirst("Title"))).isEqualTo("Größe Actions: view");
        assertThat(post.headers().getFirst("Actions")).isNull();
        assertThat(post.headers().getFirst("Click")).isEqualTo(server.url() + "/a");
        assertThat(post.headers().getFirst("Authorization")).isEqualTo("Bearer tk_hidden");
        assertThat(post.text()).isEqualTo("Body");
    }

    private Experiment propose(String title, TestRepository repository) {
        return server.service(Proposals.class)
                .propose("# " + title + "\n\n" + Lab.plan("command: 'true'"), repository.folder(), Lab.OWNER);
    }

    /** Newest first. */
    private List<String> states(String channel) {
        return server.service(Outbox.class).recent(10, 0).stream()
                .filter(entry -> entry.channel().code().equals(channel))
                .map(entry -> entry.state().code() + (entry.error() == null ? "" : " after a failure"))
                .toList();
    }

    private void until(Callable<Boolean> condition) {
        Hurry.until(server, condition);
    }

    private TestClient owner() throws IOException {
        return new TestClient(server.url(), Map.of())
                .bearer(LocalToken.read(server.service(SaganHome.class)).orElseThrow());
    }
}
