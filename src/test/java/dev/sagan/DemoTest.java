package dev.sagan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.testing.SaganProcess;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The light path from end to end, as the README has it: one command, on a home that does not exist yet. */
class DemoTest {
    @Test
    void trainsTheExampleAndPrintsItsVerdictsAndALink(@TempDir Path folder) throws IOException {
        Path home = folder.resolve("a new home");
        try (SaganProcess demo = SaganProcess.start(home, "demo", "--port", "0")) {
            assertThat(demo.awaitExit()).as(demo.errors()).isZero();

            assertThat(demo.output())
                    .containsPattern("H1 +supported +Contrastive")
                    .contains("estimate -0.291")
                    .containsPattern("H3 +refuted")
                    .containsPattern("http://127\\.0\\.0\\.1:\\d+/sign-in/\\S+");
            assertThat(demo.errors()).contains("running").doesNotContain("Exception");
            assertThat(home.resolve("postgres/data/postmaster.pid")).doesNotExist();
        }
    }
}
