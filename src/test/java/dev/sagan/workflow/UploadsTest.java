package dev.sagan.workflow;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.ArtifactStatus;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.MachineTerms;
import dev.sagan.platform.Sha256;
import dev.sagan.projects.NamedSecrets;
import dev.sagan.projects.Project;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.results.Lineages;
import dev.sagan.testing.StandInHub;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class UploadsTest {
    private static final int LARGE = 11 << 20;

    @TempDir
    Path folder;

    private final String text = UUID.randomUUID().toString();
    private final String weights = text + "w".repeat(LARGE);
    private TestRepository repository;
    private Project project;
    private StandInHub hub;

    @BeforeEach
    void createProject() throws IOException {
        hub = new StandInHub();
        // Never cleared, so that no later test can reach the real one.
        System.setProperty("SAGAN_HUB_URL", hub.url());
        repository = TestRepository.create(folder.resolve("repo"));
        project = service(Projects.class)
                .create(
                        "Uploads " + text,
                        null,
                        null,
                        ProjectSettings.of(repository.folder().toString(), null, null));
        service(NamedSecrets.class).set("HF_TOKEN", StandInHub.TOKEN);
        service(NamedSecrets.class).allow("HF_TOKEN", project.id());
    }

    @AfterEach
    void stopHub() {
        hub.close();
    }

    @Test
    void anOutputOnTheHubIsNotOnTheServerAndServesAsAnyOther() throws IOException {
        Experiment proposed = Lab.propose(Lab.plan(train("true") + """
                - {name: use, needs: [train], command: 'wc -c < "$SAGAN_INPUTS/train/model/w.bin" > seen.txt', outputs: [seen.txt]}
                """), repository);
        assertThat(MachineTerms.of(Lab.seal(proposed).plan().jobs().getFirst()))
                .containsExactly("Uploads model to hf://datasets/lab/data/v1, for all who can read there");
        Experiment done = Lab.settled(Lab.approve(proposed));

        assertThat(hub.paths()).containsExactlyInAnyOrder("v1/model/w.bin", "v1/model/config.json");
        assertThat(Lab.output(done, "seen.txt").strip()).isEqualTo(String.valueOf(weights.length()));
        assertThat(service(BlobStore.class).isAtHand(Sha256.of(weights))).isFalse();
        String commit = hub.head();
        hub.commit("v1/model/w.bin", "a later one");
        String route = "/api/artifacts/" + weightsOf(done).id();
        assertThat(Sha256.of(TestClient.owner().get(route + "/content").text())).isEqualTo(Sha256.of(weights));
        assertThat(TestClient.owner()
                        .get(route + "/lineage")
                        .ok()
                        .path("uploadedTo")
                        .asString())
                .isEqualTo("hf://datasets/lab/data@" + commit + "/v1/model/w.bin");
        JsonNode run = TestClient.owner()
                .get("/api/experiments/" + done.id() + "/runs")
                .ok()
                .at("/runs/0");
        assertThat(run.path("hfUrl").asString()).isEqualTo(hub.url() + "/datasets/lab/data/tree/" + commit);
        assertThat(run.path("wandbUrl").asString()).isEqualTo("https://wandb.ai/lab/screen/runs/r1");

        String input = "#" + done.number() + "/train/model/w.bin";
        String later = Lab.plan("command: 'true'\ninputs: {w: '" + input + "'}");
        service(NamedSecrets.class).disallow("HF_TOKEN", project.id());
        assertThat(TestClient.owner().get(route + "/content").status()).isEqualTo(503);
        service(NamedSecrets.class).allow("HF_TOKEN", project.id());
        assertThat(Lab.seal(Lab.propose(later, repository))
                        .plan()
                        .inputs()
                        .get(input)
                        .sha256())
                .isEqualTo(Sha256.of(weights));
    }

    @Test
    void whatTheHubGivesBackWrongIsCollectedInstead() {
        hub.corruptLargeFiles();

        Experiment done = Lab.run(Lab.plan(train("true")), repository);

        assertThat(weightsOf(done).status()).isEqualTo(ArtifactStatus.VERIFIED);
        assertThat(service(BlobStore.class).findIntact(Sha256.of(weights))).isPresent();
        assertThat(service(Lineages.class).of(weightsOf(done).id()).uploadedTo())
                .isNull();
    }

    @Test
    void aLargeUploadMustParseAsAnyOutputMust() {
        Experiment failed = Lab.run(Lab.plan(train("mv model/w.bin model/rows.json")), repository);

        assertThat(failed.progress().blocker().cause()).contains("model/rows.json is unusable");
    }

    @Test
    void whatAFailedCommandLeftIsKeptAndNotPublished() {
        Experiment failed = Lab.run(Lab.plan(train("false")), repository);

        assertThat(weightsOf(failed).status()).isEqualTo(ArtifactStatus.PARTIAL);
        assertThat(hub.paths()).isEmpty();
    }

    @Test
    void aPlaceThatCannotBeWrittenIsRefusedBeforeApproval() {
        Map.of(
                        "{a: 'hf://lab/other'}", "must exist",
                        "{a: store}", "store is a folder",
                        "{a: 'https://example.org'}", "no place to upload to",
                        "{a: 'hf://lab/data/../b'}", "no place to upload to",
                        "{b: store}", "not in this job's `outputs`")
                .forEach((upload, cause) -> assertThatThrownBy(() ->
                                Lab.propose(Lab.plan("command: make\noutputs: [a]\nupload: " + upload), repository))
                        .hasMessageContaining(cause));
    }

    private String train(String lastCommand) {
        return """
                - name: train
                  command: |
                    mkdir model; echo '{}' > model/config.json
                    { printf %s; head -c %d /dev/zero | tr '\\0' w; } > model/w.bin
                    echo "View run at https://wandb.ai/$WANDB_ENTITY/$WANDB_PROJECT/runs/r1"
                    %s
                  wandbProject: lab/screen
                  outputs: [model]
                  upload: {model: 'hf://datasets/lab/data/v1'}
                """.formatted(text, LARGE, lastCommand);
    }

    private static Artifact weightsOf(Experiment experiment) {
        return Lab.artifacts(experiment).stream()
                .filter(artifact -> artifact.path().endsWith(".bin"))
                .findFirst()
                .orElseThrow();
    }
}
