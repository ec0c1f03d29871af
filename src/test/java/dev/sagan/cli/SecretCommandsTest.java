package dev.sagan.cli;

import static dev.sagan.testing.TestServer.service;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.compute.Job;
import dev.sagan.compute.JobLogs;
import dev.sagan.experiments.Experiment;
import dev.sagan.platform.Json;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.process.Command;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretCommandsTest {
    private static final String VALUE = "it's $(a) secret\nof two lines é";

    @TempDir
    Path folder;

    private final String name = "KEY_" + UUID.randomUUID().toString().substring(0, 8);
    private TestShell shell;
    private TestRepository repository;
    private String slug;

    @BeforeEach
    void createProject() {
        shell = TestShell.onSharedServer(folder);
        repository = TestRepository.create(folder.resolve("repo"));
        slug = service(Projects.class)
                .create(name, null, null, ProjectSettings.of(repository.folder().toString(), null, null))
                .slug();
    }

    @Test
    void reachesOnlyTheJobThatNamesItAndShowsNowhere() throws IOException {
        Path go = folder.resolve("go");
        String plan = Lab.plan("""
                - name: told
                  secrets: [KEY]
                  command: |
                    printf %s "$KEY" | cksum > sum.txt; echo "<$KEY>"
                    until [ -e 'GO' ]; do sleep 0.1; done
                  outputs: [sum.txt]
                - name: untold
                  command: echo "${KEY-unset}" > other.txt
                  outputs: [other.txt]
                - {name: kept, secrets: [KEY], command: "false"}
                """.replace("KEY", name).replace("GO", go.toString()));
        assertThatThrownBy(() -> Lab.propose(plan, repository)).hasMessageContaining(name + " is not set");
        assertThat(shell.piping(VALUE + "\r\n")
                        .run("secret", "set", name)
                        .succeeded()
                        .out())
                .contains("secret allow");
        assertThatThrownBy(() -> Lab.propose(plan, repository)).hasMessageContaining("does not allow the secret");
        shell.run("secret", "allow", name, slug).succeeded();
        assertThat(shell.run("secret", "list").out()).containsPattern(name + " +" + slug);
        assertThat(shell.run("secret", "list", "--json").out()).contains(name).doesNotContain("two lines");

        Experiment experiment = Lab.approve(Lab.propose(plan, repository));
        Lab.until(() -> Lab.jobs(experiment).size() == 3
                && log(job(experiment, "told"), 0).contains(">"));
        String stars = "*".repeat(VALUE.getBytes(UTF_8).length);
        assertThat(log(job(experiment, "told"), 3)).isEqualTo(stars.substring(2) + ">\n");
        shell.piping("another value").run("secret", "set", name).succeeded();
        Files.createFile(go);
        Lab.settled(experiment);

        Path expected = Files.writeString(folder.resolve("value"), VALUE);
        assertThat(Command.run(List.of("cksum", expected.toString())).output())
                .startsWith(Lab.output(experiment, "sum.txt").strip() + " ");
        assertThat(Lab.output(experiment, "other.txt")).isEqualTo("unset\n");
        assertThat(log(job(experiment, "told"), 0)).isEqualTo("<" + stars + ">\n");
        assertThat(Json.MAPPER.writeValueAsString(
                        List.of(Lab.jobs(experiment), Lab.seal(experiment).plan())))
                .doesNotContain("two lines");
        try (Stream<Path> kept =
                Files.walk(service(SaganHome.class).job(job(experiment, "kept").id()))) {
            assertThat(kept.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(
                            file -> assertThat(file).content(ISO_8859_1).doesNotContain("two lines", "another value"));
        }
        shell.run("secret", "remove", name).succeeded();
        assertThat(shell.run("secret", "list").out()).doesNotContain(name);
    }

    @Test
    void isCheckedAgainAtLaunch() {
        shell.piping("a long enough value")
                .run("secret", "set", name, "--project", slug)
                .succeeded();
        Experiment proposed = Lab.propose(Lab.plan("command: echo ran\nsecrets: " + name), repository);
        shell.run("secret", "disallow", name, slug).succeeded();

        Experiment blocked = Lab.settled(Lab.approve(proposed));

        assertThat(blocked.progress().blocker().cause()).contains("sagan secret allow " + name + " " + slug);
        assertThat(Lab.jobs(blocked).getFirst().startedAt()).isNull();
    }

    @Test
    void refusesWhatCouldNotBeAVariableOrBeMasked() {
        assertThat(shell.piping("short").run("secret", "set", name).oneLine(1)).contains("at least 8");
        assertThat(shell.piping("x".repeat(9000)).run("secret", "set", name).oneLine(1))
                .contains("at most 8192");
        assertThat(shell.piping(VALUE).run("secret", "set", "SAGAN_X").oneLine(1))
                .contains("named like a variable");
        assertThat(shell.run("secret", "remove", name).oneLine(1)).contains("no secret of that name");
    }

    @Test
    void aTokenThatMayNotApproveChangesNone() {
        TestClient weak = TestClient.withoutApproveScope();
        String secret = "/api/secrets/" + name;

        for (String route : List.of(secret, secret + "/projects/" + UUID.randomUUID())) {
            assertThat(weak.send("PUT", route, Map.of("value", VALUE)).status()).isEqualTo(403);
            assertThat(weak.send("DELETE", route, Map.of()).status()).isEqualTo(403);
        }
    }

    private static Job job(Experiment experiment, String label) {
        return Lab.jobs(experiment).stream()
                .filter(job -> job.label().equals(label))
                .findFirst()
                .orElseThrow();
    }

    private static String log(Job job, long offset) {
        return service(JobLogs.class).read(job.id(), offset).text();
    }
}
