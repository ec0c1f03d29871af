package dev.sagan.agents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputLinesTest {
    @TempDir
    Path folder;

    @Test
    void aLineThatIsCutInsideACharacterWaitsForItsRest() throws IOException {
        byte[] whole = "één\ntwéé\n".getBytes(UTF_8);
        Path file = Files.write(folder.resolve("output"), Arrays.copyOf(whole, whole.length - 2));

        OutputLines first = OutputLines.read(file, 0);
        Files.write(file, whole);

        assertThat(first.lines()).containsExactly("één");
        assertThat(OutputLines.read(file, first.end())).isEqualTo(new OutputLines(List.of("twéé"), whole.length));
    }

    @Test
    void anEnormousLineIsPassedOver() throws IOException {
        Path file = Files.writeString(folder.resolve("output"), "x".repeat(17 << 20) + "\nnext\n");

        OutputLines first = OutputLines.read(file, 0);

        assertThat(first.lines()).containsExactly(OutputLines.TOO_LONG);
        assertThat(OutputLines.read(file, first.end()).lines()).containsExactly("next");
    }
}
