package dev.sagan.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Refusal;
import java.io.IOException;
import picocli.CommandLine.Option;

/** The owner's yes to what a command has just shown. */
final class Consent {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    boolean yes;

    void require(Shell shell, String question) throws IOException {
        if (yes) {
            return;
        }
        if (!shell.isTerminal()) {
            throw Refusal.conflict("not_confirmed", "Nothing was done: there is no terminal to ask on, and no --yes.");
        }
        shell.err().print(question + " [y/N] ");
        shell.err().flush();
        if (!requireNonNullElse(shell.in().readLine(), "").strip().matches("(?i)y|yes")) {
            throw Refusal.conflict("not_confirmed", "Nothing was done.");
        }
    }
}
