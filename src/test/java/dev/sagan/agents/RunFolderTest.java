package dev.sagan.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.platform.process.Supervised;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunFolderTest {
    @Test
    void onlyTheTimeThatEarlierStartsRanCountsAgainstTheLimit(@TempDir Path root) throws IOException {
        Supervised first = new RunFolder(root, 0).process(Step.AGENT);
        first.start(List.of("true"), Map.of("PATH", System.getenv("PATH")));
        await().atMost(Duration.ofMinutes(1)).until(() -> first.state().equals(new Supervised.State.Exited(0)));
        Instant began = Files.getLastModifiedTime(first.output().resolveSibling("lock"), LinkOption.NOFOLLOW_LINKS)
                .toInstant();
        Files.setLastModifiedTime(
                first.output().resolveSibling("exit"), FileTime.from(began.plus(Duration.ofMinutes(20))));

        // The second start was stopped before it began.
        RunFolder third = new RunFolder(root, 2);

        assertThat(third.timeLeft(Duration.ofMinutes(30))).isEqualTo(Duration.ofMinutes(10));
        assertThat(third.timeLeft(Duration.ofMinutes(15))).isZero();
    }
}
