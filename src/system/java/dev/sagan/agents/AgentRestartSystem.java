package dev.sagan.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.SaganServer;
import dev.sagan.platform.process.Supervised;
import dev.sagan.testing.TestServer;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentRestartSystem {
    @Test
    void aRunGoesOnWhileTheServerIsDownAndNoEventIsLostOrDoubled(@TempDir Path folder) {
        Path home = folder.resolve("home");
        try (SaganServer first = TestServer.start(home);
                AgentBench bench = new AgentBench(first, folder)) {
            var conversation = bench.model
                    .next(Role.IMPLEMENTER)
                    .say("Before.")
                    .bash("echo one | tee -a steps.txt")
                    .hold()
                    .say("Meanwhile.")
                    .bash("echo two | tee -a steps.txt")
                    .answer(AgentBench.DONE);
            UUID runId = bench.request(Role.IMPLEMENTER);
            Supervised agent = bench.folder(runId).process(Step.AGENT);
            await().atMost(AgentBench.PATIENCE)
                    .until(() -> bench.bodies(runId, "tool_result").contains("one"));

            first.close();
            conversation.release();
            await().atMost(AgentBench.PATIENCE).until(() -> agent.state().equals(new Supervised.State.Exited(0)));

            try (SaganServer second = TestServer.start(home)) {
                bench.moveTo(second);
                bench.completed(runId);

                assertThat(bench.bodies(runId, "assistant_text")).containsExactly("Before.", "Meanwhile.");
                assertThat(bench.bodies(runId, "tool_call"))
                        .containsExactly(
                                "Bash echo one | tee -a steps.txt",
                                "Bash echo two | tee -a steps.txt",
                                "StructuredOutput");
                assertThat(bench.bodies(runId, "tool_result")).hasSize(3).startsWith("one", "two");
                assertThat(bench.bodies(runId, "started")).hasSize(1);
                assertThat(bench.model.prompts(Role.IMPLEMENTER)).hasSize(1);
                assertThat(bench.repository.git("show", AgentBench.BRANCH + ":steps.txt"))
                        .isEqualTo("one\ntwo");
            }
        }
    }
}
