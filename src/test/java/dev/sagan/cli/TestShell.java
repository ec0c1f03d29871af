package dev.sagan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.Json;
import dev.sagan.platform.SaganHome;
import dev.sagan.testing.TestServer;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Runs commands in this JVM. What is typed is standard input; with a terminal, the commands may ask. */
public record TestShell(Path folder, Map<String, String> environment, String typed, boolean isTerminal) {
    public record Result(int exitCode, String out, String err) {
        /** Fails unless standard output is one JSON value and nothing else. */
        JsonNode json() {
            return Json.MAPPER.readValue(out, JsonNode.class);
        }

        public Result succeeded() {
            assertThat(exitCode).as("%s%s", out, err).isZero();
            return this;
        }

        /** All that a failure printed, which must be one line. */
        String oneLine(int expectedCode) {
            assertThat(exitCode).as("%s%s", out, err).isEqualTo(expectedCode);
            assertThat(out).isEmpty();
            assertThat(err).hasLineCount(1).startsWith("sagan: ");
            return err;
        }
    }

    public static TestShell onSharedServer(Path folder) {
        return onHome(folder, TestServer.service(SaganHome.class).root());
    }

    public static TestShell onHome(Path folder, Path home) {
        return new TestShell(folder, Map.of("SAGAN_HOME", home.toString(), "PATH", System.getenv("PATH")), "", false);
    }

    TestShell with(String variable, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value);
        return new TestShell(folder, more, typed, isTerminal);
    }

    public TestShell piping(String text) {
        return new TestShell(folder, environment, text, false);
    }

    TestShell answering(String text) {
        return new TestShell(folder, environment, text, true);
    }

    public Result run(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        var in = new BufferedReader(new StringReader(typed));
        int exitCode = Main.run(
                new Shell(environment, folder, in, new PrintWriter(out), new PrintWriter(err), isTerminal), arguments);
        return new Result(exitCode, out.toString(), err.toString());
    }
}
