package dev.sagan.compute.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.SaganServer;
import dev.sagan.agents.AgentProviders;
import dev.sagan.agents.Provider;
import dev.sagan.agents.ProviderSetup;
import dev.sagan.agents.SignIn;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobKind;
import dev.sagan.compute.JobLogs;
import dev.sagan.compute.JobName;
import dev.sagan.compute.JobOrder;
import dev.sagan.compute.Jobs;
import dev.sagan.compute.Launch;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Seals;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.process.Bridge;
import dev.sagan.projects.NamedSecrets;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.testing.MadeUpLogin;
import dev.sagan.testing.Programs;
import dev.sagan.testing.TestHost;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Actor;
import dev.sagan.workflow.Decisions;
import dev.sagan.workflow.Lab;
import dev.sagan.workflow.Proposals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobNetworkSystem {
    private static final Actor OWNER = new Actor("user", null);
    private static final String PLAN =
            "## Goal\n\nLend a launch.\n\n```compute\nbackend: local\ncommand: 'true'\nestimatedMinutes: 1\n```\n";

    @Test
    void aConfinedJobReachesAllowedHostsOnlyAndNoModelAcrossARestart(@TempDir Path folder) throws IOException {
        Path home = folder.resolve("my home");
        try (TestHost allowed = new TestHost();
                TestHost other = new TestHost()) {
            String command = """
                    curl -s http://%1$s/before
                    until [ -e restarted ]; do sleep 0.1; done
                    curl -s http://%1$s/after
                    curl -s -o /dev/null http://%2$s
                    curl -s -d '{}' %3$s/v1/messages
                    report() { curl -s --path-as-is -H "Authorization: Bearer $MLFLOW_TRACKING_TOKEN" "$@"; }
                    report -d '{"run_name": "from the sandbox"}' "$MLFLOW_TRACKING_URI/api/2.0/mlflow/runs/create"
                    for path in healthz api/2.0/mlflow/../../../healthz healthz/../api/2.0/mlflow/runs/get; do
                        report "%3$s/$path" | grep -c 'Only an agent'
                    done | xargs echo refused
                    """.formatted(allowed.address(), other.address(), Bridge.URL);
            UUID jobId;
            try (SaganServer first = TestServer.start(home)) {
                jobId = submitConfined(
                        first,
                        TestRepository.create(folder.resolve("repo")),
                        command,
                        List.of(),
                        List.of(allowed.address()));
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> first.service(JobLogs.class)
                                .read(jobId, 0)
                                .text()
                                .contains("hello"));
            }
            Files.createFile(new SaganHome(home).job(jobId).resolve("job/work/restarted"));

            try (SaganServer second = TestServer.start(home)) {
                JobLogs.Chunk log = await().atMost(Duration.ofMinutes(2))
                        .until(() -> second.service(JobLogs.class).read(jobId, 0), JobLogs.Chunk::complete);

                assertThat(log.text())
                        .startsWith("hello\nhello\n")
                        .contains(
                                "refused a connection to " + other.address(),
                                "allowed hosts",
                                "Only an agent may call a model",
                                "\"run_name\":\"from the sandbox\"",
                                "refused 1 1 1");
                assertThat(other.requests()).isEmpty();
            }
        }
    }

    @Test
    void aConfinedJobDoesNotStartWithAFolderThatHoldsALogin(@TempDir Path folder) throws IOException {
        MadeUpLogin login = new MadeUpLogin(Provider.CLAUDE_CODE, folder.resolve("tools/login"));
        login.renew(Instant.now().plus(Duration.ofDays(1)));
        AgentProviders providers = TestServer.service(AgentProviders.class);
        providers.enable(
                login.provider(),
                new ProviderSetup(
                        Programs.of(login.provider()),
                        SignIn.Kind.EXISTING_LOGIN,
                        login.file().toString(),
                        "http://127.0.0.1:1",
                        null,
                        List.of()));
        try {
            UUID jobId = submitConfined(
                    TestServer.shared(),
                    TestRepository.create(folder.resolve("repo")),
                    "true",
                    List.of(folder.resolve("tools").toString()),
                    List.of());

            Job job = await().atMost(Duration.ofMinutes(1))
                    .until(
                            () -> TestServer.service(Jobs.class).get(jobId),
                            seen -> seen.state().hasEnded());
            assertThat(String.valueOf(job.failure())).contains("holds the login");
        } finally {
            providers.disable();
        }
    }

    @Test
    void aConfinedJobGetsItsSecretsAndItsCheckpoints(@TempDir Path folder) {
        TestRepository repository = TestRepository.create(folder.resolve("repo"));
        String name = "KEY_" + UUID.randomUUID().toString().substring(0, 8);
        UUID project = TestServer.service(Projects.class)
                .create(name, null, null, ProjectSettings.of(repository.folder().toString(), null, null))
                .id();
        TestServer.service(NamedSecrets.class).set(name, "twelve bytes");
        TestServer.service(NamedSecrets.class).allow(name, project);
        String command = "if [ -e step ]; then cat step; else echo \"${#" + name + "} bytes\" > step; exit 1; fi";
        Jobs jobs = TestServer.service(Jobs.class);

        UUID firstId = submitConfined(TestServer.shared(), repository, command, List.of(), List.of(), name);
        Lab.until(() -> jobs.get(firstId).state().hasEnded());
        Job first = jobs.get(firstId);
        jobs.submit(List.of(new JobOrder(first.scopeId(), first.runId(), 2, first.name(), "local", first.launch())));
        UUID second = jobs.lastTries(first.runId()).get(first.name()).id();
        Lab.until(() -> jobs.get(second).state().hasEnded());

        assertThat(TestServer.service(JobLogs.class).read(second, 0).text())
                .contains("restored 1 checkpoint file", "12 bytes");
    }

    /** A job belongs to a run, so an owner's plan is run first. */
    private static UUID submitConfined(
            SaganServer server,
            TestRepository repository,
            String command,
            List<String> folders,
            List<String> hosts,
            String... secrets) {
        UUID experimentId = server.service(Proposals.class)
                .propose(PLAN, repository.folder(), OWNER)
                .id();
        String seal =
                server.service(Seals.class).latest(experimentId).orElseThrow().hash();
        server.service(Decisions.class).approve(experimentId, new Decisions.Seen(seal, null), OWNER, null);
        await().atMost(Duration.ofMinutes(1))
                .until(() ->
                        !server.service(Experiments.class).get(experimentId).isBeingWorkedOn());
        Jobs jobs = server.service(Jobs.class);
        Job owners = jobs.ofExperiment(experimentId).getFirst();
        Launch lent = owners.launch();
        Launch confined = new Launch(
                lent.projectId(),
                seal,
                lent.commit(),
                lent.sourceSha256(),
                null,
                command,
                Map.of(),
                Map.of(),
                List.of(),
                List.of(),
                600,
                true,
                folders,
                hosts,
                null,
                List.of("step"),
                List.of(secrets),
                List.of());
        JobName name = new JobName(JobKind.PLANNED, "confined", null);
        jobs.submit(List.of(new JobOrder(experimentId, owners.runId(), 1, name, "local", confined)));
        return jobs.lastTries(owners.runId()).get(name).id();
    }
}
