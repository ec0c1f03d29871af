package dev.sagan.workflow;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.plans.Requirements;
import dev.sagan.platform.Sha256;
import dev.sagan.projects.NamedSecrets;
import dev.sagan.projects.Project;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.testing.StandInHub;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class DistantInputsTest {
    @TempDir
    Path folder;

    private TestRepository repository;
    private Project project;

    @BeforeEach
    void createProject() {
        repository = TestRepository.create(folder.resolve("repo"));
        project = service(Projects.class)
                .create(
                        "Inputs " + UUID.randomUUID(),
                        null,
                        null,
                        ProjectSettings.of(repository.folder().toString(), null, null));
    }

    @Test
    void anEarlierExperimentsVerifiedOutputsAreInputs() throws IOException {
        Experiment earlier = Lab.run(Lab.plan("""
                - name: train
                  matrix: {N: [a, b]}
                  command: mkdir out; echo "model $N" > out/model.txt
                  outputs: [out]
                - {name: broken, command: "echo half > half.txt; false", outputs: [half.txt]}
                """), TestRepository.create(folder.resolve("other")));
        String reference = "#" + earlier.number();

        Experiment later = Lab.run(Lab.plan("""
                command: cat "$SAGAN_INPUTS/one" "$SAGAN_INPUTS"/all/*/out/model.txt > seen.txt
                inputs:
                  one: REF/train/1/out/model.txt
                  all: "REF/train/"
                outputs: [seen.txt]
                """.replace("REF", reference)), repository);

        assertThat(Lab.output(later, "seen.txt")).isEqualTo("model b\nmodel a\nmodel b\n");
        assertThat(Lab.seal(later)
                        .plan()
                        .inputs()
                        .get(reference + "/train/1/out/model.txt")
                        .sha256())
                .isEqualTo(Sha256.of("model b\n"));
        JsonNode lineage = TestClient.owner()
                .get("/api/artifacts/" + Lab.artifacts(later).getFirst().id() + "/lineage")
                .ok();
        assertThat(lineage.path("commit").asString())
                .isEqualTo(Lab.report(later).commit());
        assertThat(lineage.at("/inputs/0/source").asString()).isEqualTo(reference + "/train/");
        JsonNode before = TestClient.owner()
                .get("/api/artifacts/" + lineage.at("/inputs/1/artifactId").asString() + "/lineage")
                .ok();
        assertThat(before.at("/artifact/job").asString()).isEqualTo("train/1");
        assertThatThrownBy(() -> pin(reference + "/broken/half.txt", Route.LIGHT))
                .hasMessageContaining("no such verified output");
        assertThatThrownBy(() -> pin(reference + "/train", Route.AGENT)).hasMessageContaining("its own project only");
    }

    @Test
    void aHubRevisionIsPinnedToTheCommitThatItWasWhenProposed() throws IOException {
        try (StandInHub hub = new StandInHub()) {
            // Never cleared, so that no later test can reach the real one.
            System.setProperty("SAGAN_HUB_URL", hub.url());
            hub.commit("notes/read me.txt", "first\n");
            hub.commit("weights.bin", "0123456789");
            String address = "hf://datasets/lab/data@main";
            assertThatThrownBy(() -> pin(address, Route.LIGHT)).hasMessageContainingAll("401", "HF_TOKEN");
            service(NamedSecrets.class).set("HF_TOKEN", StandInHub.TOKEN);
            service(NamedSecrets.class).allow("HF_TOKEN", project.id());

            Experiment proposed = Lab.propose(Lab.plan("""
                    command: cd "$SAGAN_INPUTS/data"; cat "notes/read me.txt" weights.bin > "$OLDPWD/seen.txt"
                    inputs: {data: "%s"}
                    outputs: [seen.txt]
                    """.formatted(address)), repository);
            SealedPlan.SealedInput pinned = Lab.seal(proposed).plan().inputs().get(address);
            assertThat(pinned.commit()).isEqualTo(hub.head());
            assertThat(pin(address, Route.LIGHT)).isEqualTo(pinned);
            assertThat(hub.largeRequests())
                    .as("resumed, fetched once, and with no token")
                    .containsExactly("null null", "bytes=5- null");
            hub.commit("notes/read me.txt", "second\n");

            assertThat(Lab.output(Lab.settled(Lab.approve(proposed)), "seen.txt"))
                    .isEqualTo("first\n0123456789");
            assertThat(pin(address + "/notes/read me.txt", Route.LIGHT).sha256())
                    .isEqualTo(Sha256.of("second\n"));
            assertThatThrownBy(() -> pin(address + "/note", Route.LIGHT))
                    .hasMessageContaining("no such file or folder");
            assertThatThrownBy(() -> pin(address, Route.AGENT)).hasMessageContaining("allowed hosts");
            hub.corruptLargeFiles();
            assertThatThrownBy(() -> pin(address, Route.LIGHT))
                    .hasMessageContaining("weights.bin does not have the hash");
        }
    }

    private SealedPlan.SealedInput pin(String input, Route route) {
        return service(DistantInputs.class)
                .pin(List.of(new Requirements.Mention(input, 1)), project, route)
                .get(input);
    }
}
