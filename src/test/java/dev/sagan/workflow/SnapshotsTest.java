package dev.sagan.workflow;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.experiments.Route;
import dev.sagan.projects.Project;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.projects.ReviewDepth;
import dev.sagan.testing.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotsTest {
    private final Snapshots snapshots = service(Snapshots.class);

    @Test
    void anAgentsInputsMustLieInTheRepositoryOrASharedFolder(@TempDir Path folder) throws IOException {
        TestRepository repository =
                TestRepository.create(folder.resolve("repo")).write("data/a.txt", "fine");
        Path shared = Files.createDirectory(folder.resolve("shared")).toRealPath();
        Path secret = Files.writeString(folder.resolve("private.txt"), "not for agents");
        Project project = service(Projects.class)
                .create(
                        "Shares",
                        null,
                        null,
                        new ProjectSettings(
                                repository.folder().toString(),
                                null,
                                null,
                                null,
                                List.of(shared.toString()),
                                List.of(),
                                ReviewDepth.QUICK));

        assertThat(snapshots.locate("data", project, Route.AGENT)).isDirectory();
        assertThat(snapshots.locate(shared.toString(), project, Route.AGENT)).isEqualTo(shared);
        assertThat(snapshots.locate("../private.txt", project, Route.LIGHT)).isRegularFile();
        assertThatThrownBy(() -> snapshots.locate("../private.txt", project, Route.AGENT))
                .hasMessageContaining("may not read");
        Files.createSymbolicLink(repository.folder().resolve("data/link"), secret);
        assertThatThrownBy(() -> snapshots.locate("data", project, Route.AGENT)).hasMessageContaining("may not read");
    }
}
