package dev.sagan.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFileTest {
    @Test
    void listsRegularFilesButNeitherLinksNorGitsOwn(@TempDir Path directory) throws IOException {
        Path results = Files.createDirectories(directory.resolve("results"));
        Path real = Files.writeString(results.resolve("a.csv"), "x\n1\n");
        Files.writeString(Files.createDirectories(directory.resolve(".git")).resolve("b.csv"), "x\n1\n");
        Files.createSymbolicLink(directory.resolve("link.csv"), real);
        Files.createSymbolicLink(directory.resolve("latest"), results);

        assertThat(DataFile.under(directory)).extracting(DataFile::path).containsExactly("results/a.csv");
    }
}
