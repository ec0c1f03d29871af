package dev.sagan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.experiments.Runs;
import dev.sagan.spend.Ledger;
import dev.sagan.spend.Source;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class TableCommandTest {
    private static final String TITLE = "=SUM(1,2) \"größer\"";

    @Test
    void aProjectsTablesComeOutWholeAndInert(@TempDir Path folder) throws IOException {
        TestShell shell = TestShell.onSharedServer(folder);
        TestClient owner = TestClient.owner();
        JsonNode project =
                owner.post("/api/projects", Map.of("title", "Tabled")).ok().path("project");
        String slug = project.path("slug").asString();
        assertThat(shell.run("table", "runs", "--project", slug).succeeded().out())
                .startsWith("\uFEFFexperiment,title,")
                .hasLineCount(1);

        shell.run("new", TITLE, "--project", slug, "--tags", "+a,b", "--hypothesis", "Up;@x\n -1, or a-b")
                .succeeded();
        JsonNode experiment = shell.run("table", "experiments", "--project", slug, "--json")
                .json()
                .path(0);
        UUID id = UUID.fromString(experiment.path("id").asString());
        TestServer.service(Runs.class).ensurePending(id);
        Ledger ledger = TestServer.service(Ledger.class);
        ledger.chargeOutsideBudget(Source.AGENT, UUID.randomUUID(), Entity.experiment(id), new BigDecimal("1E-7"));
        ledger.chargeOutsideBudget(Source.JOB_API, UUID.randomUUID(), Entity.experiment(id), BigDecimal.TEN);
        Entity whole = new Entity(
                EntityKind.PROJECT, UUID.fromString(project.path("id").asString()));
        ledger.chargeOutsideBudget(Source.AGENT, UUID.randomUUID(), whole, BigDecimal.TWO);

        assertThat(experiment.path("title").asString()).isEqualTo(TITLE);
        assertThat(experiment.at("/tags/0").asString()).isEqualTo("+a");
        assertThat(experiment.path("parent").isNull()).isTrue();
        assertThat(rows(shell, "experiments", slug))
                .singleElement()
                .satisfies(row -> assertThat(row.toMap())
                        .containsOnlyKeys(experiment.propertyNames())
                        .containsEntry("title", "'" + TITLE)
                        .containsEntry("tags", "'+a, b")
                        .containsEntry("hypothesis", "Up;'@x\n' -1, or a-b")
                        .containsEntry("spentUsd", "10.0000001")
                        .containsEntry("createdAt", experiment.path("createdAt").asString()));
        assertThat(rows(shell, "runs", slug))
                .extracting(row -> row.get("classification"))
                .containsExactly("pending");
        assertThat(rows(shell, "spend", slug))
                .extracting(row -> row.get("usd") + " " + row.get("recordKind"))
                .containsExactly("0.0000001 experiment", "10 experiment", "2 project");

        TestClient.Reply all = owner.get("/api/tables/spend.csv");
        assertThat(all.header("Content-Disposition")).contains("attachment", "sagan-spend.csv");
        assertThat(all.text()).contains(id.toString());
        assertThat(owner.get("/projects").text()).contains("/api/tables/experiments.csv");
        assertThat(owner.get("/api/tables/users.csv").text()).contains("Choose experiments, runs or spend");
        assertThat(shell.run("table", "users").oneLine(2)).contains("Choose experiments, runs or spend");
        assertThat(shell.run("table", "runs", "--project", "no such").oneLine(1))
                .contains("no such");
    }

    private static List<CSVRecord> rows(TestShell shell, String table, String project) throws IOException {
        String csv = shell.run("table", table, "--project", project).succeeded().out();
        try (CSVParser parser = CSVParser.parse(
                csv.substring(1), CSVFormat.RFC4180.builder().setHeader().get())) {
            return parser.getRecords();
        }
    }
}
