package dev.sagan.projects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectTest {
    @Test
    void anAgentsBranchDoesNotBecomeTheBaseByBeingTriedOut(@TempDir Path folder) {
        TestRepository repository = TestRepository.create(folder);
        Project project = TestServer.service(Projects.class).forRepository(GitRepository.at(folder));
        repository.git("switch", "--quiet", "--create", "mine");
        String owners = repository.commit();
        assertThat(project.baseCommit()).isEqualTo(owners);

        repository.git("switch", "--quiet", "--create", "sagan/task-1");

        assertThatThrownBy(project::baseCommit).hasMessageContainingAll("sagan/task-1", "name a base branch");
    }
}
