package dev.sagan.experiments;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.Json;
import dev.sagan.platform.Sha256;
import dev.sagan.testing.TestRepository;
import dev.sagan.workflow.Lab;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

class SealsTest {
    @Test
    void aSealCoversTheServersFoldersYetCanBeCheckedWithoutThem(@TempDir Path folder) {
        Experiment experiment = Lab.propose(Lab.plan("command: make"), TestRepository.create(folder));
        Seals seals = service(Seals.class);
        Seal plain = Lab.seal(experiment);
        ObjectNode plan = Json.MAPPER.valueToTree(plain.plan());
        plan.putArray("readOnlyFolders").add("/srv/a \"private\" corpus");

        Seal seal = seals.add(experiment.id(), 1, Json.MAPPER.treeToValue(plan, SealedPlan.class), List.of(), null);

        assertThat(seal.plan().readOnlyFolders()).containsExactly("/srv/a \"private\" corpus");
        assertThat(seals.document(seal)).doesNotContain("corpus");
        assertThat(seal.hash()).isEqualTo(Sha256.of(seals.document(seal))).isNotEqualTo(plain.hash());
    }
}
