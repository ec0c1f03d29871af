package dev.sagan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.AgentControls;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestServer;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class AgentControlCommandsTest {
    private final AgentControls controls = TestServer.service(AgentControls.class);
    private TestShell shell;

    @BeforeEach
    void open(@TempDir Path folder) {
        shell = TestShell.onSharedServer(folder);
    }

    @AfterEach
    void restore() {
        controls.unhalt();
        controls.setMaxParallelRuns(20);
    }

    @Test
    void aHaltShowsUntilItIsLifted() {
        assertThat(shell.run("agent", "halt").succeeded().out()).contains("sagan agent unhalt");
        assertThat(shell.run("doctor").out()).contains("All agents are halted");
        assertThat(TestClient.owner().get("/pipeline").text()).contains("All agents are halted");
        JsonNode first = TestClient.owner().get("/api/approvals").ok().at("/items/0");
        assertThat(first.path("key").asString()).isEqualTo("agents-halted");
        assertThat(first.path("ask").asString()).isEqualTo("lift_halt");
        assertThat(shell.run("inbox").succeeded().out())
                .containsOnlyOnce("All agents are halted")
                .contains("sagan agent unhalt");

        shell.run("agent", "unhalt").succeeded();

        assertThat(TestClient.owner().get("/pipeline").text()).doesNotContain("All agents are halted");
        assertThat(TestClient.owner().get("/api/approvals").text()).doesNotContain("agents-halted");
    }

    @Test
    void theCapIsKeptAndMistakesAreRefusedWithTheFix() {
        shell.run("agent", "cap", "3").succeeded();

        assertThat(shell.run("agent", "cap", "0").oneLine(1)).contains("from 1 to 200", "halt");
        assertThat(shell.run("agent", "cap").succeeded().out()).contains("At most 3 runs");
        assertThat(shell.run("agent", "cancel", "latest").oneLine(1)).contains("sagan agent runs");
        assertThat(shell.run("agent", "end-wait", "gemini").oneLine(1)).contains("claude or codex");
        assertThat(shell.run("agent", "clones", "--discard", UUID.randomUUID().toString())
                        .oneLine(1))
                .contains("no agent run");
    }
}
