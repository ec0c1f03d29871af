package dev.sagan.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Texts;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a command is given by whoever started it.
 *
 * @param isTerminal whether a person can see a question and answer it
 */
record Shell(
        Map<String, String> environment,
        Path workingFolder,
        BufferedReader in,
        PrintWriter out,
        PrintWriter err,
        boolean isTerminal) {
    @SuppressWarnings("SystemConsoleNull") // The property below keeps the null meaningful.
    static Shell ofThisProcess() {
        // JDKs 22 to 24 otherwise hand out a console even when there is no terminal.
        System.setProperty("jdk.console", "java.base");
        return new Shell(
                System.getenv(),
                Path.of("").toAbsolutePath(),
                new BufferedReader(new InputStreamReader(System.in, UTF_8)),
                new PrintWriter(System.out, true, UTF_8),
                new PrintWriter(System.err, true, UTF_8),
                System.console() != null);
    }

    SaganHome home() {
        return SaganHome.from(environment);
    }

    /** Empty if the variable is unset or blank. */
    Optional<String> variable(String name) {
        return Optional.ofNullable(Texts.blankToNull(environment.get(name)));
    }

    /** From the named variable, or else standard input; never from an argument, which other users could see. */
    @Nullable
    String secret(String label, @Nullable String variableName) throws IOException {
        if (variableName != null) {
            // The name is not repeated, in case it is the key itself.
            return variable(variableName)
                    .orElseThrow(() -> Refusal.invalid(
                            "The variable that --key-env names is not set. Give its name, without a $."));
        }
        Console console = isTerminal ? System.console() : null;
        if (console == null) {
            return in.readLine();
        }
        char[] typed = console.readPassword("%s (not shown): ", label);
        return typed == null ? null : new String(typed);
    }
}
