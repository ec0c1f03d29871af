package dev.sagan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.AgentProviders;
import dev.sagan.agents.Provider;
import dev.sagan.agents.SignIn;
import dev.sagan.platform.Secrets;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.Projects;
import dev.sagan.testing.MadeUpLogin;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentCommandsTest {
    @TempDir
    Path folder;

    @AfterEach
    void disable() {
        TestServer.service(AgentProviders.class).disable();
    }

    @Test
    void eachKindOfCredentialReplacesTheLastAndALoginIsLabelled() throws IOException {
        TestShell shell = TestShell.onSharedServer(folder);
        Path program = Files.writeString(folder.resolve("program"), "#!/bin/sh\necho '1.2.3 (Claude Code)'\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        String token = "sk-ant-oat01-made-up";

        assertThat(enable(shell.piping(token)).err()).contains("a subscription token, not an API key");
        assertThat(enable(shell.piping("a-made-up-key"), "--subscription").err())
                .contains("claude setup-token");
        assertThat(enable(shell.piping(token), "--subscription").out())
                .contains("on a subscription token")
                .doesNotContain(token);
        assertThat(enable(shell, "--model", "opus").out()).contains("on a subscription token", "opus");

        MadeUpLogin login = new MadeUpLogin(Provider.CLAUDE_CODE, folder.resolve("login"));
        assertThat(enable(shell, "--login", "login").err()).contains("no subscription login");
        login.renew(Instant.parse("2999-01-01T00:00:00Z"));
        assertThat(enable(shell, "--login", "login").out())
                .contains("on your own login in " + login.file(), "until 2999-01-01", SignIn.LOGIN_CAUTION);
        assertThat(TestServer.service(Secrets.class).redactor().redact(token))
                .as("the token, which is forgotten")
                .isEqualTo(token);
        assertThat(enable(shell, "--subscription").err()).contains("needs a subscription token, and none is stored");

        login.renew(Instant.EPOCH);
        assertThat(shell.run("agent", "status").out()).contains("cannot run", "has expired");
    }

    @Test
    void aProjectsRolesAreListedWithTheirMistakes() {
        TestRepository repository = TestRepository.create(folder.resolve("with roles"));
        repository
                .write(".sagan/roles/leakage.md", "---\nextends: critic\neffort: high\nmaxUsd: 2.50\n---")
                .write(".sagan/roles/planner.md", "---\nskills: [plots]\n---")
                .commit();
        String slug = TestServer.service(Projects.class)
                .forRepository(GitRepository.at(repository.folder()))
                .slug();

        assertThat(TestShell.onSharedServer(folder)
                        .run("project", "roles", slug)
                        .succeeded()
                        .out())
                .containsPattern("clarifier +built in +15 min, \\$25\n")
                .containsPattern("leakage +extends critic +20 min, \\$2.5, high effort\n")
                .containsPattern("planner +the project's +cannot be used")
                .contains(
                        ".sagan/roles/planner.md cannot be used: it names a skill, but the base branch has no plots/SKILL.md");
    }

    private static TestShell.Result enable(TestShell shell, String... options) {
        return shell.run(
                Stream.concat(Stream.of("agent", "enable", "claude", "--program", "program"), Stream.of(options))
                        .toArray(String[]::new));
    }
}
