package dev.sagan.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.platform.Secrets;
import dev.sagan.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentProvidersTest {
    private static final String KEY = "a-made-up-key";

    private final AgentProviders providers = TestServer.service(AgentProviders.class);

    @TempDir
    Path folder;

    @BeforeEach
    @AfterEach
    void disable() {
        providers.disable();
    }

    @Test
    void nothingIsEnabledUntilTheOwnerSaysSo() {
        assertThat(providers.enabled()).isEmpty();
        assertThat(providers.problem().orElseThrow()).contains("sagan agent enable claude|codex --program PATH");
    }

    @Test
    void theKeyIsKeptAcrossChangesAndForgottenOnDisabling() throws IOException {
        String program = program("1.2.3 (Claude Code)");
        enable(Provider.CLAUDE_CODE, program, " " + KEY + "\r\n", null, null);

        enable(Provider.CLAUDE_CODE, program, "", "http://127.0.0.1:1/api", "opus");

        assertThat(providers.enabled())
                .contains(new ProviderSettings(
                        Provider.CLAUDE_CODE,
                        program,
                        "1.2.3",
                        new SignIn(SignIn.Kind.API_KEY, null, null),
                        "http://127.0.0.1:1/api",
                        "opus",
                        List.of()));
        assertThat(TestServer.service(Secrets.class).redactor().redact(KEY)).isEqualTo("[redacted]");
        providers.disable();
        assertThatThrownBy(() -> enable(Provider.CLAUDE_CODE, program, null, null, null))
                .hasMessageContaining("needs an API key");
    }

    @Test
    void theFirstProgramIsTheDefaultUntilTheOwnerChoosesAndEachHasItsOwnKey() throws IOException {
        enable(Provider.CODEX, program("codex-cli 4.5.6"), KEY, null, null);
        String claude = program("1.2.3 (Claude Code)");
        assertThatThrownBy(() -> enable(Provider.CLAUDE_CODE, claude, null, null, null))
                .hasMessageContaining("needs an API key");
        assertThatThrownBy(() -> enable(Provider.CODEX, claude, KEY, null, null))
                .hasMessageContaining("as Codex does");
        enable(Provider.CLAUDE_CODE, claude, KEY, null, null);
        assertThat(providers.available()).containsExactly(Provider.CODEX, Provider.CLAUDE_CODE);

        providers.makeDefault(Provider.CLAUDE_CODE);
        assertThat(providers.available()).containsExactly(Provider.CLAUDE_CODE, Provider.CODEX);

        providers.disable(Provider.CLAUDE_CODE);
        assertThat(providers.available()).containsExactly(Provider.CODEX);
    }

    @Test
    void aProgramThatIsGoneIsNamed() throws IOException {
        String program = program("1.2.3 (Claude Code)");
        enable(Provider.CLAUDE_CODE, program, KEY, null, null);

        Files.delete(Path.of(program));

        assertThat(providers.problem().orElseThrow()).contains("no longer at " + program);
    }

    @Test
    void badSettingsAreRefusedAndEnableNothing() throws IOException {
        String other = program("Some other tool 4.0");

        assertThatThrownBy(() -> enable(Provider.CLAUDE_CODE, "a-bare-name", KEY, null, null))
                .hasMessageContaining("not a full path");
        assertThatThrownBy(() -> enable(Provider.CLAUDE_CODE, folder.toString(), KEY, null, null))
                .hasMessageContaining("no program at");
        assertThatThrownBy(() -> enable(Provider.CLAUDE_CODE, other, KEY, null, null))
                .hasMessageContaining("Some other tool 4.0");
        assertThatThrownBy(() -> enable(Provider.CLAUDE_CODE, other, "two words of key", null, null))
                .hasMessageContaining("not an API key");
        assertThatThrownBy(() -> enable(Provider.CLAUDE_CODE, other, KEY, "127.0.0.1", null))
                .hasMessageContaining("base URL");
        assertThat(providers.enabled()).isEmpty();
    }

    private String program(String version) throws IOException {
        Path file = Files.writeString(folder.resolve("a program"), "#!/bin/sh\necho '" + version + "'\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file.toString();
    }

    private void enable(
            Provider provider, String program, @Nullable String key, @Nullable String baseUrl, @Nullable String model) {
        providers.enable(provider, new ProviderSetup(program, SignIn.Kind.API_KEY, key, baseUrl, model, List.of()));
    }
}
