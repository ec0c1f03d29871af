package dev.sagan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpendCommandsTest {
    private Path folder;
    private TestShell shell;
    private String slug;

    @BeforeEach
    void addAProject(@TempDir Path scratch) {
        folder = scratch;
        shell = TestShell.onSharedServer(folder);
        TestRepository.create(folder.resolve("repo"));
        slug = shell.run("project", "add", "Thrift", "--repo", "repo", "--json")
                .succeeded()
                .json()
                .at("/project/slug")
                .asString();
    }

    @Test
    void aSpentBudgetAsksForAHigherLimitAndNotForARetry() throws IOException {
        Files.writeString(folder.resolve("plan.md"), """
                ## Goal
                Spend.
                ```compute
                command: |
                  if mkdir "$SAGAN_CACHE/once"; then echo '{"costUsd": 6}' >> "$SAGAN_PROGRESS_FILE"; fi
                  sleep 600
                ```
                ```budget
                {warnUsd: 2, maxUsd: 5}
                ```
                """);
        TestShell.Result stopped = shell.run("run", "plan.md", "--repo", "repo", "--yes", "--json");
        String number = stopped.json().path("number").asString();
        String raise = "sagan budget " + number + " --max-usd";
        String id = shell.run("view", number).json().at("/experiment/id").asString();

        assertThat(stopped.err()).contains(raise).doesNotContain("sagan retry");
        assertThat(shell.run("inbox").out()).contains(raise).doesNotContain("sagan retry " + number + "\n");
        assertThat(TestClient.owner().get("/").text()).contains(id + "/budget");
        assertThat(shell.run("budget", number, "--max-usd", "lots").oneLine(1)).contains("such as 20");

        assertThat(shell.run("budget", number, "--max-usd", "$10").succeeded().out())
                .contains("$6.00 of $10.00, past the warning at $2.00", "#" + number + " goes on");
        assertThat(TestClient.owner().get("/").text()).contains("past its warning at $2.00");
        assertThat(shell.run("machines", "--json")
                        .json()
                        .at("/spending/byProject")
                        .valueStream()
                        .filter(share -> share.path("name").asString().equals("Thrift")))
                .singleElement()
                .satisfies(share ->
                        assertThat(share.path("jobApiUsd").decimalValue()).isEqualByComparingTo("6"));
        shell.run("cancel", number).succeeded();
    }

    @Test
    void aPolicyChangesOnlyInTheLimitsThatAreNamed() {
        shell.run("project", "policy", slug, "--plan-usd", "20", "--day-usd", "100")
                .succeeded();

        assertThat(shell.run("project", "policy", slug, "--plan-usd", "").oneLine(1))
                .contains("limit for one plan");
        assertThat(shell.run("project", "policy", slug, "--day-usd", "none")
                        .succeeded()
                        .out())
                .contains("$20.00 a plan", "$50.00 an experiment")
                .doesNotContain("a day");
    }

    @Test
    void aPriceIsShownAsItWasSetUntilItIsRemoved() {
        assertThat(shell.run("price", "set", "thrifty", "0.075", "0.3")
                        .succeeded()
                        .out())
                .containsPattern("thrifty +0.075 +0.075 +0.3 +yours");
        assertThat(TestClient.owner().get("/settings/prices").text()).contains("$0.075", "$0.30");

        assertThat(shell.run("price", "remove", "thrifty").succeeded().out()).doesNotContain("thrifty");
        assertThat(shell.run("price", "remove", "thrifty").oneLine(1)).contains("no price");
    }
}
