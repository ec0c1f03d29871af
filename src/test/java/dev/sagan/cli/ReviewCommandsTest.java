package dev.sagan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.Texts;
import dev.sagan.testing.TestClient;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewCommandsTest {
    @Test
    void commentsAndFollowUpsAreNamedByTheStartOfTheirIds(@TempDir Path folder) {
        TestShell shell = TestShell.onSharedServer(folder);
        String number = TestClient.owner()
                .post("/api/experiments", Map.of("title", "Is it high?", "status", "reviewing"))
                .ok()
                .at("/experiment/number")
                .asString();
        String remark = posted(shell.run("review", "comment", number, "Too bold.", "--quote", "proves", "--json"));
        String followUp = posted(shell.run("review", "comment", number, "More seeds", "--follow-up", "--json"));
        shell.run("review", "comment", number, "Softened.", "--reply-to", remark)
                .succeeded();
        shell.run("review", "resolve", number, remark).succeeded();

        assertThat(shell.run("review", "show", number).succeeded().out())
                .containsSubsequence(
                        remark + " Owner, on \"proves\" (resolved)",
                        "      Softened.",
                        followUp + " Owner proposes a follow-up");
        assertThat(shell.run("review", "queue", number, remark).oneLine(1)).contains("is not an open follow-up");
        assertThat(shell.run("review", "resolve", number, "zz").oneLine(1)).contains("No comment of #" + number);
        assertThat(shell.run("review", "queue", number, followUp).succeeded().out())
                .contains("is followups running");
    }

    private static String posted(TestShell.Result result) {
        return Texts.shortHash(result.succeeded().json().at("/comment/id").asString());
    }
}
