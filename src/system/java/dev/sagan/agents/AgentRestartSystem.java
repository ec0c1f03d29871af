package dev.sagan.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.SaganServer;
import dev.sagan.testing.ScriptedTrouble;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Timeline;
import dev.sagan.timeline.WorkflowEvent;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;

@EveryProgram
class AgentRestartSystem {
    @Parameter
    Provider provider;

    @Test
    void aRunWaitsForTheNextServerAndNoEventIsLostOrDoubled(@TempDir Path folder) {
        Path home = folder.resolve("a home whose path is far longer than a socket may have "
                .repeat(3)
                .strip());
        try (SaganServer first = TestServer.start(home);
                AgentBench bench = new AgentBench(first, folder, provider)) {
            var conversation = bench.model
                    .next(Role.IMPLEMENTER)
                    .say("Before.")
                    .bash("echo one | tee -a steps.txt")
                    .hold()
                    .say("Meanwhile.")
                    .bash("echo two | tee -a steps.txt")
                    .call("mcp__sagan__log_note", Map.of("note", "My token outlasted the server."))
                    .trouble(ScriptedTrouble.USAGE_LIMIT)
                    .answer(AgentBench.DONE);
            UUID runId = bench.request(Role.IMPLEMENTER);

            await().atMost(AgentBench.PATIENCE)
                    .until(() -> bench.bodies(runId, "tool_result").contains("one"));

            conversation.awaitHeld();
            first.close();
            conversation.release();

            try (SaganServer second = TestServer.start(home)) {
                bench.moveTo(second);
                bench.waiting(runId, RunWait.Reason.RATE_LIMIT);
            }
            try (SaganServer third = TestServer.start(home)) {
                bench.moveTo(third);
                AgentControls controls = third.service(AgentControls.class);
                assertThat(controls.state().rateLimits()).hasSize(1);
                controls.endWait(provider);
                bench.completed(runId);

                assertThat(bench.bodies(runId, "assistant_text")).containsExactly("Before.", "Meanwhile.");
                assertThat(bench.bodies(runId, "tool_call"))
                        .hasSize(4)
                        .filteredOn(call -> call.contains("steps.txt"))
                        .hasSize(2);
                assertThat(bench.bodies(runId, "tool_result"))
                        .startsWith("one", "two")
                        .doesNotHaveDuplicates();
                assertThat(third.service(Timeline.class).latest(bench.experimentId, 10, 0))
                        .extracting(WorkflowEvent::note)
                        .contains("The implementer notes: My token outlasted the server.");
                assertThat(bench.bodies(runId, "started")).hasSize(2);
                assertThat(bench.model.prompts(Role.IMPLEMENTER)).hasSize(1);
                assertThat(bench.repository.git("show", AgentBench.BRANCH + ":steps.txt"))
                        .isEqualTo("one\ntwo");
            }
        }
    }
}
