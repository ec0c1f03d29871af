package dev.sagan.workflow;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.cli.TestShell;
import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.Backends;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.Status;
import dev.sagan.plans.PlanAuthor;
import dev.sagan.platform.database.Transactions;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApprovalWarningsTest {
    private static final String WARNING = "code runs in no sandbox";
    private static final String BACKEND = "never-asked";

    @Test
    void theCardsWarnWhenAnAgentsCodeWouldLeaveItsSandbox(@TempDir Path folder) {
        TestRepository repository = TestRepository.create(folder.resolve("repo"));
        service(Backends.class).save(BACKEND, new BackendConfig.Ssh("lab.invalid", "jobs", null, List.of()), 1);
        Experiment away = proposeForAnAgent(repository, BACKEND);
        Experiment here = proposeForAnAgent(repository, Backends.LOCAL);
        try {
            assertThat(TestClient.owner().get(away.href()).text()).contains(WARNING);
            assertThat(TestShell.onSharedServer(folder)
                            .run("approve", String.valueOf(away.number()))
                            .err())
                    .contains(WARNING);
            assertThat(TestClient.owner().get(here.href()).text())
                    .contains("Approve")
                    .doesNotContain(WARNING);
        } finally {
            service(Controls.class).cancel(away.id(), Lab.OWNER, null);
            service(Controls.class).cancel(here.id(), Lab.OWNER, null);
            service(Backends.class).retire(BACKEND);
        }
    }

    private static Experiment proposeForAnAgent(TestRepository repository, String backend) {
        Project project = service(Projects.class).forRepository(GitRepository.at(repository.folder()));
        Sealer.Sealable proposal = service(Sealer.class)
                .prepare(project, Lab.plan("command: 'true'\nbackend: " + backend), PlanAuthor.OWNER, Route.AGENT);
        return service(Transactions.class)
                .call(() -> service(ApprovalDesk.class)
                        .propose(
                                service(Experiments.class)
                                        .create(
                                                Details.of("Elsewhere", null, null, project.id()),
                                                Status.PROPOSED,
                                                Lab.OWNER),
                                proposal,
                                Lab.OWNER,
                                null));
    }
}
