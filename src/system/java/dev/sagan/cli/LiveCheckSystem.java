package dev.sagan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.Provider;
import dev.sagan.testing.ScriptedModel;
import dev.sagan.testing.ScriptedTrouble;
import dev.sagan.testing.TestServer;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveCheckSystem {
    @Test
    void theDoctorCallsEachProgramsModelOnlyWhenAskedAndNamesWhatFails(@TempDir Path folder) {
        TestShell shell = TestShell.onSharedServer(folder);
        try (ScriptedModel model = ScriptedModel.start()) {
            model.enableIn(TestServer.shared(), Provider.CLAUDE_CODE, Provider.CODEX);
            model.nextCheck().answer(Map.of("ok", true));
            model.nextCheck().answer(Map.of("ok", true));
            model.nextCheck().troubleFromNowOn(ScriptedTrouble.NO_CREDIT);
            model.nextCheck().troubleFromNowOn(ScriptedTrouble.USAGE_LIMIT);

            assertThat(shell.run("doctor").succeeded().out()).contains("Not called", "sagan doctor --live");
            assertThat(shell.run("doctor", "--live").succeeded().out())
                    .containsPattern("ok +claude live .* answered in [\\d.]+ s, with 1,100 tokens")
                    .containsPattern("ok +codex live .* answered in [\\d.]+ s, with 1,100 tokens");

            TestShell.Result broken = shell.run("doctor", "--live");
            assertThat(broken.exitCode()).isEqualTo(1);
            assertThat(broken.out())
                    .containsPattern("failed +claude live +no_credit: .*Add credit")
                    .containsPattern("failed +codex live +rate_limit: ");
        }
    }
}
