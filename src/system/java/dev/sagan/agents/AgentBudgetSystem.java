package dev.sagan.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.spend.Budget;
import dev.sagan.spend.Budgets;
import dev.sagan.testing.ScriptedModelConversation;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Entity;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Limits in dollars, with the real programs. The scripted model bills 1,000 tokens in and 100 out for each reply. */
class AgentBudgetSystem {
    private static final int RUNS = 20;

    @TempDir
    Path folder;

    private static void neverStops(ScriptedModelConversation conversation) {
        IntStream.range(0, 30).forEach(step -> conversation.bash("true"));
    }

    @Test
    void twentyRunsOnOneBudgetPassItByLessThanOneReplyEach() {
        try (var bench = new AgentBench(TestServer.shared(), folder, Provider.CLAUDE_CODE, Provider.CODEX)) {
            Entity scope = Entity.experiment(bench.experimentId);
            BigDecimal limit = new BigDecimal("0.05");
            TestServer.service(Budgets.class).open(scope, Budget.Phase.APPROVED, null, limit);
            // The worst case: every run has a reply under way when the money runs out.
            List<ScriptedModelConversation> conversations = IntStream.range(0, RUNS)
                    .mapToObj(run -> bench.model.next(Role.CRITIC).hold())
                    .toList();
            conversations.forEach(AgentBudgetSystem::neverStops);
            List<UUID> runs = IntStream.range(0, RUNS)
                    .mapToObj(run -> {
                        bench.provider = run % 2 == 0 ? Provider.CLAUDE_CODE : Provider.CODEX;
                        return bench.request(Role.CRITIC);
                    })
                    .toList();
            conversations.forEach(ScriptedModelConversation::awaitHeld);
            conversations.forEach(ScriptedModelConversation::release);

            runs.forEach(run -> assertThat(bench.failure(run)).contains("was stopped", "of a limit of $0.05"));

            List<AgentRun> ended = runs.stream().map(bench.runs()::get).toList();
            BigDecimal spent = TestServer.service(Budgets.class)
                    .inForce(scope)
                    .orElseThrow()
                    .spentUsd();
            BigDecimal oneReplyEach = ended.stream()
                    .map(run ->
                            run.costUsd().divide(BigDecimal.valueOf(run.tokens().output() / 100)))
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
            assertThat(spent).isBetween(limit, limit.add(oneReplyEach));
            assertThat(ended.stream().map(AgentRun::costUsd).reduce(BigDecimal.ZERO, BigDecimal::add))
                    .isEqualByComparingTo(spent);
        }
    }

    @ParameterizedTest
    @EnumSource(Provider.class)
    void aRunIsStoppedAtItsRolesLimit(Provider provider) {
        try (var bench = new AgentBench(TestServer.shared(), folder, provider)) {
            bench.repository
                    .write(".sagan/roles/implementer.md", "---\nmaxUsd: 0.01\n---\n")
                    .commit();
            neverStops(bench.model.next(Role.IMPLEMENTER));

            UUID run = bench.request(Role.IMPLEMENTER);

            assertThat(bench.failure(run)).contains("its limit is $0.01", "raise maxUsd");
            assertThat(bench.bodies(run, "log")).noneMatch(line -> line.contains("no price"));
        }
    }
}
