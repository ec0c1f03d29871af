package dev.sagan.literature;

import static dev.sagan.testing.StandInCatalogs.ARXIV;
import static dev.sagan.testing.StandInCatalogs.SCHOLAR;
import static dev.sagan.testing.StandInCatalogs.arxivEntry;
import static dev.sagan.testing.StandInCatalogs.arxivPage;
import static dev.sagan.testing.StandInCatalogs.status;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.AgentProviders;
import dev.sagan.cli.TestShell;
import dev.sagan.platform.Json;
import dev.sagan.workflow.Lab;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ProjectReviewTest {
    private static final LocalDate DAY = LocalDate.parse("2024-01-02");

    private final LibraryBench bench = new LibraryBench();

    @AfterEach
    void restore() {
        bench.close();
    }

    @Test
    void withNoAgentItListsTheNearestPapersAndMarksOneThatIsInvented(@TempDir Path folder) {
        service(AgentProviders.class).disable();
        owner().post("/api/lit-items", Map.of("title", "Axolotl regrowth needs [nerves](x)", "arxivId", "2401.90001"))
                .ok();
        owner().post("/api/lit-items", Map.of("title", "Tariffs on Baltic amber", "arxivId", "2401.90002"))
                .ok();
        bench.apart(Catalog.ARXIV)
                .on(
                        ARXIV,
                        arxivPage(
                                2,
                                arxivEntry("2401.90001v2", DAY, "An older title", "S"),
                                arxivEntry("2401.90003v1", DAY, "Newts too", "S")));
        bench.apart(Catalog.SEMANTIC_SCHOLAR).on(SCHOLAR, status(403));
        Stream.of("arxiv", "semantic_scholar")
                .forEach(kind -> owner().post("/api/lit-sources", Map.of("kind", kind, "query", "limbs"))
                        .ok());
        TestShell shell = TestShell.onSharedServer(folder);

        JsonNode project = Json.MAPPER
                .readTree(shell.run(
                                "project",
                                "add",
                                "Axolotl regrowth",
                                "--summary",
                                "How does a limb grow back?",
                                "--literature-review",
                                "--json")
                        .out())
                .path("project");

        String review = "/api/projects/" + project.path("id").asString() + "/literature-review";
        Lab.until(() -> !owner().get(review).ok().at("/review/completedAt").isNull());
        String id = owner().get(review).ok().at("/review/narrativeId").asString();
        assertThat(shell.run("narrative", "list", project.path("slug").asString())
                        .out())
                .contains(id, "draft", "Literature review: Axolotl regrowth");
        assertThat(shell.run("narrative", "show", id).out())
                .containsSubsequence(
                        "[Axolotl regrowth needs \\[nerves\\](x)](<https://arxiv.org/abs/2401.90001>)",
                        "Newts too",
                        "## Not searched",
                        "Semantic Scholar failed")
                .doesNotContain("amber", "An older title");

        service(LibrarySettings.class).setCheckCited(true);
        owner().patch("/api/project-narratives/" + id, Map.of("bodyMd", "See doi:10.1234/no-such-axolotl for more."))
                .ok();
        Lab.until(() -> owner().get("/e/project_narrative/" + id).text().contains("1 not found"));
    }
}
