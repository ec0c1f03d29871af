package dev.sagan.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.platform.Texts;
import dev.sagan.testing.MadeUpLogin;
import dev.sagan.testing.Programs;
import dev.sagan.testing.ScriptedSubscription;
import dev.sagan.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;

@EveryProgram
class CredentialsSystem {
    private static final Instant LATER = Instant.parse("2999-01-01T00:00:00Z");

    @Parameter
    Provider provider;

    private AgentBench bench;
    private ScriptedSubscription subscription;
    private MadeUpLogin login;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        bench = new AgentBench(TestServer.shared(), folder, provider);
        subscription = new ScriptedSubscription(bench.model);
        login = new MadeUpLogin(provider, folder.resolve("the owner's login"));
    }

    @AfterEach
    void close() {
        TestServer.service(AgentProviders.class).disable();
        subscription.close();
        bench.close();
    }

    @Test
    void aSubscriptionTokenIsAddedOutsideTheSandboxAndItsCallsAreMetered() throws IOException {
        String token = (provider == Provider.CODEX ? "at-" : "sk-ant-oat01-") + "made-up";
        enable(SignIn.Kind.SUBSCRIPTION_TOKEN, token);
        var conversation =
                bench.model.next(Role.IMPLEMENTER).bash("env > seen.txt").hold().answer(AgentBench.DONE);

        UUID runId = bench.request(Role.IMPLEMENTER);
        conversation.awaitHeld();
        assertThat(WithinReach.of(bench, runId)).contains("HTTPS_PROXY=").doesNotContain(token);
        conversation.release();

        assertThat(bench.completed(runId).tokens().total()).isEqualTo(2200);
        assertThat(subscription.calls()).hasSize(2).allSatisfy(call -> {
            assertThat(call.headers().get("Authorization")).containsExactly("Bearer " + token);
            assertThat(call.headers().get("x-api-key")).isNull();
            if (provider == Provider.CODEX) {
                assertThat(call.headers().getFirst("ChatGPT-Account-ID")).isEqualTo(ScriptedSubscription.ACCOUNT);
            } else {
                assertThat(call.headers().getFirst("anthropic-beta")).contains("oauth-");
            }
        });
        if (provider == Provider.CODEX) {
            assertThatThrownBy(() -> enable(SignIn.Kind.SUBSCRIPTION_TOKEN, "at-revoked"))
                    .hasMessageContaining("did not accept that token (HTTP 401)");
        }
    }

    @Test
    void aLoginStaysOutsideIsNeverWrittenAndIsFollowedWhenTheOwnerRenewsIt() throws IOException {
        String first = login.renew(LATER);
        enable(SignIn.Kind.EXISTING_LOGIN, login.folder().toString());
        var conversation = bench.model
                .next(Role.IMPLEMENTER)
                .hold()
                .bash("test -e " + Texts.shellWord(login.file().toString()) + " || echo hidden")
                .answer(AgentBench.DONE);

        UUID runId = bench.request(Role.IMPLEMENTER);
        conversation.awaitHeld();
        assertThat(WithinReach.of(bench, runId)).doesNotContain(first, MadeUpLogin.REFRESH_TOKEN);
        String renewed = login.renew(LATER);
        String written = Files.readString(login.file());
        conversation.release();

        assertThat(bench.completed(runId).tokens().total()).isEqualTo(2200);
        assertThat(bench.bodies(runId, "tool_result").getFirst().lines()).containsExactly("hidden");
        assertThat(subscription.calls())
                .extracting(call -> call.headers().getFirst("Authorization"))
                .containsExactly("Bearer " + first, "Bearer " + renewed);
        assertThat(subscription.calls().getLast().headers().getFirst("ChatGPT-Account-ID"))
                .isEqualTo(provider == Provider.CODEX ? MadeUpLogin.ACCOUNT : null);
        assertThat(login.file()).hasContent(written);

        bench.readOnlyFolders.add(login.folder().getParent().toString());
        assertThat(bench.failure(bench.request(Role.CLARIFIER))).contains("holds the login");
    }

    @Test
    void aLoginThatExpiresStopsTheRunAndSaysWhatToDo() throws IOException {
        login.renew(LATER);
        enable(SignIn.Kind.EXISTING_LOGIN, login.file().toString());
        var conversation =
                bench.model.next(Role.IMPLEMENTER).hold().bash("true").answer(AgentBench.DONE);

        UUID runId = bench.request(Role.IMPLEMENTER);
        conversation.awaitHeld();
        login.renew(Instant.EPOCH);
        conversation.release();

        assertThat(bench.failure(runId)).contains("has expired, and Sagan does not renew it");
        assertThat(subscription.calls()).hasSize(1);
    }

    private void enable(SignIn.Kind kind, String credential) {
        TestServer.service(AgentProviders.class)
                .enable(
                        provider,
                        new ProviderSetup(
                                Programs.of(provider),
                                kind,
                                credential,
                                subscription.baseUrl(provider),
                                null,
                                List.of()));
    }
}
