package dev.sagan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sagan.compute.BackendConfig;
import dev.sagan.platform.Json;
import dev.sagan.platform.Secrets;
import dev.sagan.testing.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class BackendCommandsTest {
    private static final String KEY = "made-up-key-of-the-team";

    @TempDir
    Path folder;

    private TestShell shell;

    @BeforeEach
    void openShell() {
        shell = TestShell.onSharedServer(folder);
    }

    @Test
    void aBackEndIsAddedChangedFieldByFieldAndRemoved() {
        shell.run(
                        "backend",
                        "add",
                        "setup-hpc",
                        "--kind",
                        "slurm",
                        "--host",
                        "me@login.invalid",
                        "--folder",
                        "~/my jobs/",
                        "--partition",
                        "gpu",
                        "--sbatch=--mem=32G",
                        "--setup",
                        "module load a\r\nmodule load b")
                .succeeded();
        try {
            JsonNode changed = shell.run(
                            "backend", "set", "setup-hpc", "--partition", "", "--max-parallel", "3", "--json")
                    .succeeded()
                    .json()
                    .get("backend");

            assertThat(changed.get("maxParallelJobs").asInt()).isEqualTo(3);
            assertThat(Json.MAPPER.treeToValue(changed.get("config"), BackendConfig.class))
                    .isEqualTo(new BackendConfig.Slurm(
                            "me@login.invalid",
                            "my jobs",
                            null,
                            null,
                            null,
                            List.of("--mem=32G"),
                            "module load a\nmodule load b"));
            assertThat(shell.run("backend", "list").out())
                    .contains("setup-hpc: Slurm, me@login.invalid, 3 jobs at a time");
            assertThat(shell.run("backend", "add", "setup-hpc", "--kind", "slurm")
                            .oneLine(1))
                    .contains("already");
            assertThat(shell.run("backend", "set", "setup-hpc").exitCode()).isEqualTo(2);
        } finally {
            shell.run("backend", "remove", "setup-hpc").succeeded();
        }
        assertThat(shell.run("backend", "list").out()).doesNotContain("setup-hpc");
        assertThat(shell.run("backend", "check", "setup-hpc").oneLine(1)).contains("no back end");
        assertThat(shell.run("backend", "remove", "local").oneLine(1)).contains("cannot be removed");
        assertThat(shell.run("backend", "check", "local").succeeded().out()).contains("This machine");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bad --kind ssh --host=-v                            | cannot be a host
            bad --kind ssh --host=me@-v                         | cannot be a host
            bad --kind ssh --host lab:2222                      | belongs in that config
            bad --kind ssh                                      | needs a host
            bad --kind ssh --host lab --folder=-rf              | no hyphen first
            bad --kind ssh --host lab --folder=~/-rf            | no hyphen first
            bad --kind ssh --host lab --folder /                | for Sagan alone
            bad --kind ssh --host lab --folder $SCRATCH/jobs    | write the path out
            bad --kind ssh --host lab --ssh-config missing      | cannot read
            bad --kind ssh --host lab --gpus all                | index or UUID
            bad --kind ssh --host lab --partition gpu           | has no `partition`
            bad --kind ssh --host lab --max-parallel 0          | from 1
            bad --kind slurm --sbatch=job.sh                    | long form
            bad --kind slurm --sbatch=--array=1-9               | Leave it out
            bad --kind kubernetes --namespace My_Space          | small letters
            bad --kind runpod                                   | needs an account
            bad --kind runpod --account team                    | needs its API key
            bad --kind runpod --account team --api-url http://a.invalid | https://
            bad --kind local                                    | already
            Bad/Name --kind slurm                               | name of a back end
            runpod --kind slurm                                 | kept for
            """)
    void whatCannotWorkIsRefusedAndNothingIsStored(String arguments, String advice) {
        assertThat(shell.run(("backend add " + arguments).split(" ")).oneLine(1))
                .contains(advice);
        assertThat(shell.run("backend", "list").out()).doesNotContain("bad:");
    }

    @Test
    void keysAreStoredAsSecretsShownNowhereAndForgottenWithTheirAccount() throws IOException {
        HttpServer provider = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        provider.start();
        String address = "http://127.0.0.1:" + provider.getAddress().getPort();
        Secrets secrets = TestServer.service(Secrets.class);
        String team = "backends/setup-pods/team/api-key";
        String personal = "backends/setup-pods/personal/api-key";
        TestShell.Result added = shell.piping(KEY + "\r\n")
                .run(
                        "backend",
                        "add",
                        "setup-pods",
                        "--kind",
                        "runpod",
                        "--account",
                        "team",
                        "--api-url",
                        address,
                        "--json")
                .succeeded();
        try {
            shell.with("MINE", "made-up-key-of-my-own")
                    .run("backend", "set", "setup-pods", "--account", "personal", "--key-env", "MINE")
                    .succeeded();

            assertThat(secrets.find(team)).hasValue(KEY);
            assertThat(added.out() + shell.run("backend", "list", "--json").out())
                    .contains("personal")
                    .doesNotContain("made-up-key");
            assertThat(shell.run("backend", "set", "setup-pods", "--api-url", address + "/other")
                            .oneLine(1))
                    .contains("Give the key of `team` again");

            shell.run("backend", "set", "setup-pods", "--accounts", "personal").succeeded();
            assertThat(secrets.find(team)).isEmpty();
            assertThat(secrets.find(personal)).hasValue("made-up-key-of-my-own");
        } finally {
            shell.run("backend", "remove", "setup-pods").succeeded();
            provider.stop(0);
        }
        assertThat(secrets.find(personal)).isEmpty();
    }
}
