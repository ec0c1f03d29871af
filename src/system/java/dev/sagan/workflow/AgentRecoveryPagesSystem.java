package dev.sagan.workflow;

import static dev.sagan.testing.TestServer.service;
import static dev.sagan.workflow.Lab.OWNER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.agents.AgentControls;
import dev.sagan.agents.Provider;
import dev.sagan.agents.Role;
import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.Status;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.testing.Browser;
import dev.sagan.testing.ScriptedModel;
import dev.sagan.testing.ScriptedTrouble;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the owner sees and does while an experiment's agent is in trouble. */
class AgentRecoveryPagesSystem {
    private final AgentControls controls = service(AgentControls.class);

    @AfterEach
    void letAgentsGo() {
        controls.unhalt();
        controls.endWait(Provider.CLAUDE_CODE);
    }

    @Test
    void theOwnerEndsAWaitReadsAFailureRetriesHaltsAndCancels(@TempDir Path folder) {
        try (ScriptedModel model = ScriptedModel.start();
                Browser browser = Browser.signedIn(TestServer.shared())) {
            model.enableIn(TestServer.shared());
            model.next(Role.IMPLEMENTER)
                    .write("score.sh", "echo half\n")
                    .trouble(ScriptedTrouble.USAGE_LIMIT)
                    .troubleFromNowOn(ScriptedTrouble.NO_CREDIT);
            TestRepository repository = TestRepository.create(folder.resolve("repo"));
            Project project = service(Projects.class).forRepository(GitRepository.at(repository.folder()));
            Experiment idea = service(Records.class)
                    .file(Details.of("Is the score high?", null, null, project.id()), Status.PROPOSED, OWNER);
            Experiment pending = service(Proposals.class).revise(idea.id(), ScorePlan.TEXT, Route.AGENT, OWNER);

            repository.git("branch", "sagan");
            assertThatThrownBy(() -> Lab.approve(pending)).hasMessageContaining("Rename it");
            repository.git("branch", "--delete", "sagan");
            Lab.approve(pending);

            browser.open(idea.href());
            browser.awaitText("The implementer waits for Claude Code's rate limit to reset");
            browser.photograph("agent-rate-limit");
            browser.press("Try now");

            Blocker blocker = Lab.settled(idea).progress().blocker();
            assertThat(blocker.fix()).startsWith("Add credit");
            assertThat(blocker.evidence()).contains("credit balance");
            String failed = "/api/agent-runs/" + blocker.agentRunId();
            assertThat(TestClient.owner()
                            .get(failed)
                            .ok()
                            .at("/run/failure/kind")
                            .asString())
                    .isEqualTo("no_credit");
            browser.open("/agent/" + blocker.agentRunId());
            browser.awaitText("No credit.");
            browser.photograph("agent-failed");

            browser.open("/settings/runs");
            browser.press("Halt all agents");
            browser.awaitText("All agents are halted.");
            String next = TestClient.owner()
                    .post(failed + "/retry", "")
                    .ok()
                    .path("runId")
                    .asString();
            browser.open("/");
            browser.awaitText("The implementer waits for the halt of all agents to be lifted");
            browser.photograph("agents-halted");

            browser.open("/agent/" + next);
            browser.press("Cancel this run");
            assertThat(Lab.settled(idea).status()).isEqualTo(Status.BLOCKED);
            browser.press("Retry");
            browser.awaitText("Waits for the halt");
            var resumed = model.next(Role.IMPLEMENTER, "Earlier work").hold();
            browser.press("Lift the halt");
            resumed.awaitHeld();
            service(Controls.class).cancel(idea.id(), OWNER, null);
        }
    }
}
