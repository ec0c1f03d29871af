package dev.sagan.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;

/** The outside programs that system tests run. A missing one fails the test. */
public final class Programs {
    private Programs() {}

    /** The pinned release, by the link that npm makes. Never one that is installed on the machine. */
    public static String claudeCode() {
        Path program =
                Path.of("src/system/claude-code/node_modules/.bin/claude").toAbsolutePath();
        assertThat(program)
                .as("Claude Code; install it with: npm ci --prefix src/system/claude-code")
                .isExecutable();
        return program.toString();
    }
}
